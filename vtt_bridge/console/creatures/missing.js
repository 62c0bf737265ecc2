// Asking the GM for a number that a rule can't do without.

import { h } from "../dom.js";
import { button, footer, form, openDialog, submit } from "../ui/controls.js";
import { SheetForm } from "./sheet.js";

/** @import { Missing } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {Missing} missing
 * @returns {Promise<boolean>} Whether it is on the creature's sheet now.
 */
export function askForMissing(table, { creature, key, text }) {
  if (!table.targets.some(({ id }) => id === creature)) return Promise.resolve(false);
  const sheet = new SheetForm({});
  const { control, element } = sheet.box(key);
  Object.assign(control, { required: true, autofocus: true });

  async function fillIn() {
    const { changes } = sheet.edits();
    await sheet.explaining(
      table.sendAhead({ type: "observe", target: { id: creature }, changes, was: {} }),
    );
    dialog.close("filled");
  }

  const body = form(
    "stack",
    fillIn,
    h("p", "", `${text}.`),
    element,
    h("p", "hint", "Nothing has landed. This goes on its sheet, and the roll is made anew."),
    footer(
      button("Cancel", () => dialog.close(), "quiet"),
      submit("Fill in and go on", "primary"),
    ),
  );
  const dialog = openDialog("A number is missing", body);
  dialog.classList.add("narrow");
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "filled"));
  });
}
