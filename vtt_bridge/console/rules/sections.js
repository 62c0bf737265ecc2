// The pack's keys, drawn from its own descriptions, so that a new key needs no change here.

import { fold, h, region } from "../dom.js";
import { command } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";
import { beatenText, spoken, valueText } from "../words.js";
import { editorFor } from "./editors.js";
import { ruleName, ruleText } from "./wording.js";

/** @import { RuleKey, RuleSection, RuleValue } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function ruleSections(table) {
  const container = h("div", "sections");
  const show = keyedList(
    container,
    (/** @type {RuleSection} */ section) => section.name,
    (section) => sectionPanel(table, section),
  );
  table.on("rules", ({ sections }) => show(sections));
  return container;
}

/** @param {RuleKey} key */
function isMainSwitch({ kind, values }) {
  return kind === "flag" && values.length === 1;
}

/**
 * @param {Table} table
 * @param {RuleSection} section
 */
function sectionPanel(table, { title }) {
  const [switches, details, badge] = [h("div"), h("div"), h("span", "badge")];
  const folded = fold(h("span", "", "Numbers and lists", badge), details);
  const listIn = (/** @type {HTMLElement} */ container) =>
    keyedList(
      container,
      // An edit of the pack can reword one of the table's own rules.
      (/** @type {RuleKey} */ { title, description, values }) =>
        JSON.stringify([title, description, values.map(({ path }) => path)]),
      (key) => keyRow(table, title, key),
    );
  const [showSwitches, showDetails] = [listIn(switches), listIn(details)];
  return {
    element: region(title, "panel", switches, folded),
    /** @param {RuleSection} section */
    update({ keys }) {
      const rest = keys.filter((key) => !isMainSwitch(key));
      const changed = rest.flatMap(({ values }) => values).filter((value) => value.changed).length;
      showSwitches(keys.filter(isMainSwitch));
      showDetails(rest);
      badge.textContent = changed ? `${changed} changed` : "";
      folded.hidden = !rest.length;
    },
  };
}

/**
 * @param {Table} table
 * @param {string} section Its title.
 * @param {RuleKey} key
 */
function keyRow(table, section, key) {
  const rows = key.values.map((value) => valueRow(table, section, key, value));
  const about = h("div", "", h("strong", "", key.title), h("p", "hint", key.description));
  const values = h("div", "values", ...rows.map(({ element }) => element));
  const notes = h("div", "notes");
  const layout = rows.length > 1 ? "several" : key.kind;
  return {
    element: h("div", `rule ${layout}`, about, values, notes),
    /** @param {RuleKey} key */
    update({ values }) {
      for (const [index, value] of values.entries()) rows[index]?.show(value);
      notes.replaceChildren(...values.filter(beatenText).map(note));
    },
  };
}

/** @param {RuleValue} option */
function note(option) {
  const whose = option.only_for ? ` for ${spoken(option.only_for)}` : "";
  return h("p", "", `Your value${whose} counts ${beatenText(option)}.`);
}

/**
 * @param {Table} table
 * @param {string} section Its title.
 * @param {RuleKey} key
 * @param {RuleValue} first
 */
function valueRow(table, section, key, first) {
  const { path, only_for } = first;
  const name = ruleName(section, key, only_for);
  let restored = restoredText(first);
  const reset = () => table.set({ options: { [path]: null } }, `Restore: ${name}`);
  const editor = editorFor(key, (value) => {
    const isListEdit = typeof value === "object" && !Array.isArray(value);
    if (!isListEdit && (value === "" || valueText(value) === restored)) return reset();
    const text = isListEdit ? editText(value, key) : ruleText(value, key);
    return table.set({ options: { [path]: value } }, `${name}: ${text}`);
  });
  const whose = only_for ? spoken(only_for) : key.values.length > 1 && "Others";
  editor.element.ariaLabel = whose ? `${key.title}, ${whose}` : key.title;
  const restore = command("", reset, "restore");
  const unless = h("span", "unless");
  const label = whose && h("span", "hint", whose);
  const element = h("div", "value", label, editor.element, unless, restore);
  return {
    element,
    /** @param {RuleValue} latest */
    show(latest) {
      const { value, changed, beaten_by } = latest;
      restored = restoredText(latest);
      editor.show(value);
      element.classList.toggle("changed", changed);
      unless.textContent = beaten_by.length ? `Unless ${beaten_by.map(spoken).join(" or ")}` : "";
      restore.hidden = !changed;
      restore.textContent = `Restore ${restored ?? ""}`.trim();
    },
  };
}

/**
 * @param {import("./editors.js").ListEdit} edit
 * @param {RuleKey} key
 */
function editText({ add, remove }, key) {
  const told = Object.entries({ with: add, without: remove }).filter(([, words]) => words.length);
  return told.map(([how, words]) => `${how} ${ruleText(words, key)}`).join("; ");
}

/**
 * What its creatures have without an option, if that is the same for them all.
 * @param {RuleValue} row
 */
function restoredText({ beats, pack_value }) {
  const [first = valueText(pack_value), second] = new Set(
    beats.map(({ value }) => valueText(value)),
  );
  return second === undefined ? first : undefined;
}
