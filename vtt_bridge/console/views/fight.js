import { h } from "../dom.js";
import { actorPanel } from "../fight/actor.js";
import { feedPanel } from "../fight/feed.js";
import { keyboard } from "../fight/keys.js";
import { orderPanel } from "../fight/order.js";
import { Plan } from "../fight/plan.js";
import { showReceipts } from "../fight/receipt.js";
import { waitingPanel } from "../fight/waiting.js";

/** @type {import("./index.js").View} */
export const fight = {
  title: "Fight",
  isLive: true,
  badge: ({ waiting }) => (waiting.length ? `${waiting.length} waiting` : ""),
  build(table) {
    const [plan, feed] = [new Plan(table), feedPanel(table)];
    const cards = h("div", "cards", waitingPanel(table), feed);
    const page = h("div", "fight", orderPanel(table, plan), actorPanel(table, plan), cards);
    keyboard(page, plan);
    showReceipts(table, feed);
    return page;
  },
};
