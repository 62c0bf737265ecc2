import { h } from "../dom.js";
import { changesPanel } from "../rules/changes.js";
import { ruleSections } from "../rules/sections.js";
import { settingsPanel } from "../rules/settings.js";

/** @type {import("./index.js").View} */
export const rules = {
  title: "Rules",
  badge({ options }) {
    const count = Object.keys(options).length;
    return count ? `${count} changed` : "";
  },
  build(table) {
    const side = h("div", "side", settingsPanel(table), changesPanel(table));
    const page = h("div", "rules", side, ruleSections(table));
    page.addEventListener("open", () => table.refreshRules());
    return page;
  },
};
