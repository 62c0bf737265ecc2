// Everything that the GM has changed and that still stands, each one click from restored.

import { h, region } from "../dom.js";
import { command } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";
import { beatenText, spoken } from "../words.js";
import { standingTraits } from "./traits.js";
import { ruleName, ruleText } from "./wording.js";

/** @import { Message, RuleSection, TableState } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/** @typedef {{text: string, undo: Message}} Change */

/** @param {Table} table */
export function changesPanel(table) {
  /** @type {RuleSection[]} */
  let sections = [];
  const list = h("ul", "stack");
  const show = keyedList(
    list,
    (/** @type {Change} */ change) => JSON.stringify(change),
    ({ text, undo }) => {
      const restore = command("Restore", () => table.set(undo, `Restore: ${text}`), "quiet");
      return { element: h("li", "item change", h("span", "", text), restore) };
    },
  );
  table.on("rules", (rules) => {
    sections = rules.sections;
  });
  table.on("state", (state) =>
    show([...changedRules(state, sections), ...silencedHolds(state), ...standingTraits(state)]),
  );
  const empty = h("p", "empty", "None. The pack applies as written.");
  return region("Your changes", "panel", list, empty);
}

/**
 * @param {TableState} state
 * @param {RuleSection[]} sections
 * @returns {Change[]}
 */
function changedRules({ options }, sections) {
  return Object.entries(options).map(([path, value]) => {
    const [sectionName, keyName, onlyFor] = path.split(".");
    const section = sections.find(({ name }) => name === sectionName);
    const own = section?.keys.find((key) => key.path === path); // a table's own has three parts
    const key = own ?? section?.keys.find((key) => key.path === `${sectionName}.${keyName}`);
    const name =
      section && key
        ? ruleName(section.title, key, own ? null : onlyFor)
        : path.split(".").map(spoken).join(" › "); // an effect's key, or a table's
    const row = key?.values.find((row) => row.path === path);
    const words = [ruleText(value, key), row && beatenText(row)].filter(Boolean).join(", ");
    return {
      text: `${name}: ${words}`,
      undo: { options: { [path]: null } },
    };
  });
}

/**
 * @param {TableState} state
 * @returns {Change[]}
 */
function silencedHolds({ settings: { never_ask }, holds }) {
  return never_ask.map((kind) => ({
    text: `Don’t ask about ${holds[kind]}`,
    undo: { settings: { never_ask: { remove: [kind] } } },
  }));
}
