// Adding a creature, or correcting one by hand.

import { fold, h } from "../dom.js";
import { newId } from "../link.js";
import { nameOf } from "../table.js";
import { field, form, openDialog, select, submit } from "../ui/controls.js";
import { commaList, ROLES, spoken } from "../words.js";

/** @import { Creature } from "../protocol.js" */
/** @import { Table } from "../table.js" */
/** @import { Choice } from "../ui/controls.js" */

/**
 * @typedef {object} Entry
 * @property {string} key
 * @property {HTMLInputElement | HTMLSelectElement} control
 * @property {HTMLElement} element
 * @property {(text: string) => unknown} read
 */

export const SIZES = "fine diminutive tiny small medium large huge gargantuan colossal";
const STATES = "up staggered unconscious disabled dying stable dead";
const RESISTANCES = { placeholder: "fire 10, cold 5", pattern: "([^,\\d]+ \\d+ *(,|$))*" };

/** @type {(words: string) => Choice[]} */
export const choicesOf = (words) => words.split(" ").map((word) => [word, spoken(word)]);

/** @type {(key: string, label: string, control: Entry["control"], read?: Entry["read"]) => Entry} */
export const entry = (key, label, control, read = String) => ({
  key,
  control,
  element: field(label, control),
  read,
});

/** @type {(key: string, label: string, required?: boolean) => Entry} */
export const number = (key, label, required = false) =>
  entry(key, label, h("input", { type: "number", required }), Number);

/** @type {(key: string, label: string, placeholder: string) => Entry} */
export const list = (key, label, placeholder) =>
  entry(key, label, h("input", { placeholder }), commaList);

/** @param {boolean} isNew */
function entries(isNew) {
  const vitals = [
    number("hp", "Hit points now", !isNew),
    number("temp_hp", "Temporary"),
    number("nonlethal", "Nonlethal"),
    entry("state", "State", select([["", "Work it out"], ...choicesOf(STATES)])),
  ];
  const main = [
    entry("name", "Name", h("input", { required: isNew, autofocus: isNew })),
    entry("role", "Role", select(Object.entries(ROLES))),
    entry("size", "Size", select(choicesOf(SIZES))),
    number("max_hp", "Maximum hit points", true),
    number("ac", "Armour class", isNew),
    number("fort", "Fortitude", isNew),
    number("con", "Constitution"),
    number("strength", "Strength"),
  ];
  const rest = [
    entry("type", "Type", h("input", { placeholder: "humanoid" })),
    number("hit_dice", "Hit dice"),
    number("touch_ac", "Touch AC"),
    number("flat_footed_ac", "Flat-footed AC"),
    list("dr", "Damage reduction", "10/silver"),
    list("immunities", "Immunities", "fire, critical"),
    entry("resistances", "Resistances", h("input", RESISTANCES), readResistances),
    number("fortification", "Fortification %"),
    list("vulnerabilities", "Vulnerabilities", "cold"),
    list("special", "Special defences", "regeneration 5"),
  ];
  return isNew ? [main, [...vitals, ...rest]] : [vitals, [...main, ...rest]];
}

/**
 * @param {Table} table
 * @param {string} [known] The id of the creature to edit. Without it, a new one is added.
 */
export function openSheet(table, known) {
  const id = known ?? newId();
  const [first = [], folded = []] = entries(!known);
  const all = [...first, ...folded];

  /** @type {Creature} */
  const shown = { role: "ordinary", size: "medium", ...ownSheet(table, id), state: "" };
  for (const { key, control } of all) control.value = textOf(shown[key]);

  async function save() {
    const edited = all.filter(({ key, control }) => control.value !== textOf(shown[key]));
    const filled = edited.filter(({ control }) => control.value);
    const changes = Object.fromEntries(
      filled.map(({ key, control, read }) => [key, read(control.value)]),
    );
    const clear = edited.filter(({ control }) => !control.value).map(({ key }) => key);
    if (!known) {
      await table.send({ type: "observe", target: { id, hp: changes.max_hp, ...changes } });
    } else if (edited.length) {
      // Only what the GM changed, so that a hit that landed while this was open still counts.
      await table.send({ type: "observe", target: { id }, changes, clear });
    }
    dialog.close();
  }

  const grid = (/** @type {Entry[]} */ some) =>
    h("div", "fields", ...some.map(({ element }) => element));
  const more = fold("The rest of the sheet", grid(folded));
  const sheet = form("stack", save, grid(first), more, submit(known ? "Save" : "Add", "primary"));
  more.addEventListener("invalid", () => more.setAttribute("open", ""), { capture: true });
  const dialog = openDialog(known ? nameOf(table.creature(id)) : "Add a creature", sheet);
}

/**
 * The creature without its standing traits, which would otherwise be written into its sheet and
 * outlast their removal.
 * @param {Table} table
 * @param {string} id
 */
export function ownSheet(table, id) {
  const sheets = table.state?.sheets ?? {};
  return (Object.hasOwn(sheets, id) && sheets[id]) || table.creature(id);
}

/** @param {string} text */
function readResistances(text) {
  const pairs = [...text.matchAll(/([^,\d]+) (\d+)/g)];
  return Object.fromEntries(pairs.map(([, kind = "", points]) => [kind.trim(), Number(points)]));
}

/** @param {unknown} value */
function textOf(value) {
  if (!value || typeof value !== "object") return String(value ?? "");
  const parts = Array.isArray(value) ? value : Object.entries(value).map((pair) => pair.join(" "));
  return parts.join(", ");
}
