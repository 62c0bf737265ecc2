// Who is attacked: one of the table's creatures, or a few typed numbers.

import { fold, h } from "../dom.js";
import { creatureChoices } from "../fight/creature-menu.js";
import { choicesOf, entry, list, number, SIZES } from "../fight/sheet.js";
import { nameOf } from "../table.js";
import { field, offer, select } from "../ui/controls.js";
import { ROLES } from "../words.js";

/** @import { Entry } from "../fight/sheet.js" */
/** @import { Creature } from "../protocol.js" */

/** @type {Record<string, string>} */
const LABELS = {
  ac: "Armour class",
  hp: "Hit points",
  con: "Constitution",
  fort: "Fortitude",
  role: "Role",
  size: "Size",
  type: "Type",
  hit_dice: "Hit dice",
  max_hp: "Maximum hit points",
  touch_ac: "Touch AC",
  dr: "Damage reduction",
  fortification: "Fortification %",
};

/** @type {Record<string, string | number>} */
const EXAMPLE = { ac: 15, hp: 29, con: 15, fort: 6, hit_dice: 4, size: "medium", role: "ordinary" };

/** @param {import("../table.js").Table} table */
export function targetPicker(table) {
  const who = select([]);
  const { main, rest } = entries();
  const all = [...main, ...rest];
  for (const { key, control } of all) control.value = String(EXAMPLE[key] ?? "");

  const grid = (/** @type {Entry[]} */ some) =>
    h("div", "fields", ...some.map(({ element }) => element));
  const more = fold("More about the target", grid(rest));
  more.addEventListener("invalid", () => more.setAttribute("open", ""), { capture: true });
  const numbers = h("fieldset", "stack", grid(main), more);

  function showNumbers() {
    // Disabled too, or an empty box that nobody can see would hold up the form.
    numbers.hidden = numbers.disabled = Boolean(who.value);
  }
  who.onchange = showNumbers;
  table.on("state", () => {
    offer(who, creatureChoices("These numbers", table.targets));
    showNumbers();
  });

  /** @returns {Creature} */
  function read() {
    if (who.value) return table.creature(who.value);
    const filled = all.filter(({ control }) => control.value);
    /** @type {Partial<Creature>} */
    const typed = Object.fromEntries(filled.map((one) => [one.key, one.read(one.control.value)]));
    return { id: "target", name: "the target", max_hp: typed.hp, touch_ac: typed.ac, ...typed };
  }

  function describe() {
    const target = read();
    const figures = `AC ${target.ac ?? "unknown"}, ${target.hp} hp`;
    return who.value ? `${nameOf(target)} (${figures})` : figures;
  }

  return { element: h("div", "stack", field("Against", who), numbers), read, describe };
}

/**
 * The bridge names a number by its key in the protocol, which the GM has never seen.
 * @param {string} complaint
 */
export function inFormsWords(complaint) {
  return complaint
    .replace(/\b(?:attack\.)?target\.(\w+)/g, (path, key) => LABELS[key] ?? path)
    .replace(/^(?:attack\.)?(?:line|damage)\b/, "Printed attack")
    .replace("this key", "this");
}

function entries() {
  const label = (/** @type {string} */ key) => LABELS[key] ?? key;
  const numbers = (/** @type {string[]} */ ...keys) =>
    keys.map((key) => number(key, label(key), key === "hp"));
  return {
    main: numbers("ac", "hp", "con", "fort"),
    rest: [
      entry("role", label("role"), select(Object.entries(ROLES))),
      entry("size", label("size"), select(choicesOf(SIZES))),
      entry("type", label("type"), h("input", { placeholder: "humanoid" })),
      list("dr", label("dr"), "10/silver"),
      ...numbers("hit_dice", "max_hp", "touch_ac", "fortification"),
    ],
  };
}
