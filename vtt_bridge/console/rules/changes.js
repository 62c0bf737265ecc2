// Everything that the GM has changed and that still stands, each one click from restored.

import { FIELDS, textOf } from "../creatures/fields.js";
import { h, region } from "../dom.js";
import { nameOf } from "../table.js";
import { command } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";
import { beatenText, holdName, spoken, valueText } from "../words.js";

/** @import { Message, RuleSection, TableState, Value } from "../protocol.js" */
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
      const restore = command("Restore", () => table.set(undo), "quiet");
      return { element: h("li", "item change", h("span", "", text), restore) };
    },
  );
  table.on("rules", (rules) => {
    sections = rules.sections;
  });
  table.on("state", (state) =>
    show([...changedRules(state, sections), ...silencedHolds(state), ...standingTraits(table)]),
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
    const key = section?.keys.find((key) => key.path === `${sectionName}.${keyName}`);
    const titles = new Set([section?.title, key?.title ?? path, onlyFor && spoken(onlyFor)]);
    const row = key?.values.find((row) => row.path === path);
    const words = [valueText(value), row && beatenText(row)].filter(Boolean).join(", ");
    return {
      text: `${[...titles].filter(Boolean).join(" › ")}: ${words}`,
      undo: { options: { [path]: null } },
    };
  });
}

/**
 * @param {TableState} state
 * @returns {Change[]}
 */
function silencedHolds({ settings: { never_ask } }) {
  return never_ask.map((kind) => ({
    text: `Don’t ask about ${holdName(kind)}`,
    undo: { settings: { never_ask: never_ask.filter((other) => other !== kind) } },
  }));
}

/**
 * @param {Table} table
 * @returns {Change[]}
 */
function standingTraits(table) {
  return Object.entries(table.state?.traits ?? {}).flatMap(([id, traits]) =>
    Object.entries(traits).map(([key, value]) => ({
      text: `${nameOf(table.creature(id))}: ${traitText(key, value)}`,
      undo: { creature: id, traits: { [key]: null } },
    })),
  );
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function traitText(key, value) {
  if (key === "never_ask" && Array.isArray(value)) {
    return `don’t ask about ${value.map(holdName).join(", ")}`;
  }
  const box = key === "regeneration" && FIELDS.find((field) => field.key === key);
  if (box) return `${key} ${textOf({ [key]: value }, box)}`;
  const isTable = typeof value === "object" && !Array.isArray(value);
  const text = isTable ? JSON.stringify(value) : valueText(/** @type {Value} */ (value));
  return `${key === "immunities" ? "immune to" : key} ${text}`.replaceAll("_", " ");
}
