// Correcting one of the table's creatures by hand.

import { h } from "../dom.js";
import { saveToLibrary } from "../library/saving.js";
import { nameOf } from "../table.js";
import { command, footer, form, openDialog, submit } from "../ui/controls.js";
import { SheetForm } from "./sheet.js";

/** @import { Table } from "../table.js" */

const AT_THE_TOP = ["hp", "temp_hp", "nonlethal", "state", "name", "role"];

/**
 * @param {Table} table
 * @param {string} id
 */
export function openSheet(table, id) {
  const { state, ...shown } = table.ownSheet(id);
  const sheet = new SheetForm(shown);
  for (const key of ["hp", "max_hp"]) sheet.box(key).control.required = true;

  async function save() {
    const { keys, changes, clear } = sheet.edits();
    // Only what the GM changed, so that a hit that landed while this was open still counts.
    if (keys.size)
      await sheet.explaining(table.send({ type: "observe", target: { id }, changes, clear }));
    dialog.close();
  }

  const body = form(
    "stack",
    save,
    h("div", "boxes leading", ...AT_THE_TOP.map((key) => sheet.box(key).element)),
    sheet.element,
    footer(
      command("Save to the library", () => saveToLibrary(table, sheet), "quiet"),
      submit("Save", "primary"),
    ),
  );
  const dialog = openDialog(nameOf(table.creature(id)), body);
  dialog.classList.add("wide");
}
