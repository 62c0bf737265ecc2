// One side of the question: a creature of the table, one that is pasted, or one from the library.

import { pasteBox } from "../creatures/paste.js";
import { SheetForm, unreadList } from "../creatures/sheet.js";
import { h } from "../dom.js";
import { creatureChoices } from "../fight/creature-menu.js";
import { libraryPicker, pickButtons } from "../library/search.js";
import { nameOf } from "../table.js";
import { button, field, offer, openDialog, select } from "../ui/controls.js";

/** @import { Reading } from "../creatures/paste.js" */
/** @import { Creature, Sheet } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/**
 * Whatever is changed on its sheet is for this question alone.
 * @param {Table} table
 * @param {object} side
 * @param {string} side.label
 * @param {string} side.unnamed What the menu calls a sheet without a name.
 * @param {Sheet} side.first
 * @param {() => Creature[]} side.known
 * @param {(sheet: Sheet) => void} [side.onChosen]
 */
export function sidePicker(table, { label, unnamed, first, known, onChosen }) {
  const sheet = new SheetForm(first);
  const [who, unread] = [select([]), h("div", "remarks")];
  /** The menu's first entry. @type {Reading} */
  let own = { sheet: first, unread: [] };

  function show(keepEdits = false) {
    const was = who.value;
    offer(who, creatureChoices(own.sheet.name || unnamed, known()));
    const isSame = keepEdits && who.value === was;
    if (isSame && !who.value) return;
    const chosen = who.value
      ? { ...table.creature(who.value), name: nameOf(table.creature(who.value)) }
      : own.sheet;
    sheet.show(chosen, { keepEdits: isSame });
    unread.replaceChildren((!who.value && unreadList(own.unread)) || "");
    onChosen?.(chosen);
  }
  who.onchange = () => show();
  table.on("state", () => show(true));

  /** @param {Reading} reading */
  function take(reading) {
    own = reading;
    who.value = "";
    who.dispatchEvent(new Event("change", { bubbles: true }));
  }

  const find = button("Paste or find…", () => openFinder(table, label, take));
  Object.assign(sheet.box("hp").control, { placeholder: "Unhurt" });
  const leading = h("div", "fields", sheet.box("hp").element, sheet.box("role").element);
  const hitPoints = () => sheet.box("hp").text.trim() || sheet.box("max_hp").text.trim();

  return {
    sheet,
    element: h("div", "stack", h("div", "whom", field(label, who), find), unread, leading),
    hitPoints,
    /** That of a creature of the table, by which the bridge finds its effects and counters. */
    id: () => who.value,
    /** @param {string} id For one that is not the table's. */
    read(id) {
      // Its state follows from its hit points, which may have been changed here.
      const { hp, state, typed, ...keys } = sheet.whole();
      const now = { ...typed, ...(hitPoints() && { hp: hitPoints() }) };
      return { ...keys, id: who.value || id, typed: now };
    },
  };
}

/**
 * @param {Table} table
 * @param {string} title
 * @param {(reading: Reading) => void} take
 */
function openFinder(table, title, take) {
  /** @param {Reading} reading */
  function pick(reading) {
    dialog.close();
    take(reading);
  }

  const read = h("div");
  const paste = pasteBox(
    table,
    (readings) => read.replaceChildren(...pickButtons(readings, pick)),
    () => read.replaceChildren(),
  );
  const library = libraryPicker(table, pick);
  const dialog = openDialog(
    title,
    paste.element,
    paste.remarks,
    h("div", "picks", read),
    library.element,
    library.results,
  );
}
