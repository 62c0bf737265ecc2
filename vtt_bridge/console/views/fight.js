import { h } from "../dom.js";
import { attackPanel } from "../fight/attack.js";
import { creaturesPanel } from "../fight/creatures.js";
import { feedPanel } from "../fight/feed.js";
import { nextAttackPanel } from "../fight/next-attack.js";
import { waitingPanel } from "../fight/waiting.js";

/** @type {import("./index.js").View} */
export const fight = {
  title: "Fight",
  badge: ({ waiting }) => (waiting.length ? `${waiting.length} waiting` : ""),
  build: (table) =>
    h(
      "div",
      "fight",
      waitingPanel(table),
      h("div", "side", creaturesPanel(table), nextAttackPanel(table), attackPanel(table)),
      feedPanel(table),
    ),
};
