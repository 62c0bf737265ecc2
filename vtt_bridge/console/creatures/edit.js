// Correcting one of the table's creatures by hand.

import { h } from "../dom.js";
import { saveToLibrary } from "../library/saving.js";
import { nameOf } from "../table.js";
import { command, footer, form, openDialog, submit, whileOpen } from "../ui/controls.js";
import { countersOf } from "./counters.js";
import { EditedSheet } from "./editing.js";

/** @import { Message } from "../protocol.js" */
/** @import { Table } from "../table.js" */

const AT_THE_TOP = ["hp", "temp_hp", "nonlethal", "state", "name", "role"];

/**
 * @param {Table} table
 * @param {string} id
 * @param {Message} [refused] A queued edit of this sheet, for the GM to correct.
 */
export function openSheet(table, id, refused = {}) {
  const name = nameOf(table.creature(id));
  const sheet = new EditedSheet(table.creature(id), refused);
  for (const key of ["hp", "max_hp"]) sheet.box(key).control.required = true;

  async function save() {
    const edit = sheet.handEdit();
    const message = { type: "observe", target: { id }, ...edit, standing: true };
    if (edit) await sheet.explaining(table.send(message, `Edit ${name}’s sheet`));
    dialog.close();
  }

  const behind = h("p", "hint");
  function sayWhatIsNotShown() {
    behind.textContent = notShown(table, id, sheet.shown.hp);
    behind.hidden = !behind.textContent;
  }
  sayWhatIsNotShown();

  const body = form(
    "stack",
    save,
    h("div", "boxes leading", ...AT_THE_TOP.map((key) => sheet.box(key).element)),
    sheet.immune.element,
    behind,
    sheet.element,
    footer(
      command("Save to the library", () => saveToLibrary(table, sheet), "quiet"),
      submit("Save", "primary"),
    ),
  );
  const counters = countersOf(table, id);
  counters.update();
  const dialog = openDialog(name, counters.element, body);
  dialog.classList.add("wide");
  table.on("state", sayWhatIsNotShown, whileOpen(dialog));
  table.on("state", counters.update, whileOpen(dialog));
}

/**
 * @param {Table} table
 * @param {string} id
 * @param {number} [shown] The hit points that the sheet began with.
 */
function notShown(table, id, shown) {
  const { hp = shown } = table.creature(id);
  const counts = `A change of hit points counts as the difference from ${shown}.`;
  if (hp !== shown) return `It has ${hp} hit points by now. ${counts}`;
  return table.outbox.isBehind ? `What is still to be sent doesn’t show here yet. ${counts}` : "";
}
