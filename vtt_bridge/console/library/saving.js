// Putting a sheet into the library, and changing one that is there.

import { SheetForm, unreadList } from "../creatures/sheet.js";
import { h } from "../dom.js";
import { confirmed, field, footer, form, openDialog, submit, toggle } from "../ui/controls.js";
import { showDone } from "../ui/notice.js";

/** @import { Reading } from "../creatures/paste.js" */
/** @import { Table } from "../table.js" */

/** What belongs to one creature in one fight. */
const LEFT_BEHIND = [
  ...["id", "hp", "temp_hp", "nonlethal", "state", "removed"],
  ...["totals", "conditions"],
];

/** @type {(one: string, other?: string) => boolean} */
const isSameName = (one, other) => one.toLowerCase() === other?.toLowerCase();

/**
 * @param {Table} table
 * @param {SheetForm} sheet
 * @param {string[]} [unread] What its stat block left unread, which stays with it.
 * @param {string} [former] Its name in the library, if it came from there to be changed.
 * @returns {Promise<boolean>} False if the GM would rather keep the one of that name.
 */
export async function saveToLibrary(table, sheet, unread = [], former = "") {
  const name = sheet.box("name").text.trim();
  if (!name) throw new Error("A creature needs a name to be found in the library.");
  if (!isSameName(name, former)) {
    const [namesake] = (await table.query("library", { name, limit: 1 })).creatures;
    const question = `The library already has ${name}. To keep both, give this one another name.`;
    if (isSameName(name, namesake?.name) && !(await confirmed(question, "Replace it")))
      return false;
  }
  const creature = sheet.whole();
  for (const key of LEFT_BEHIND) {
    delete creature[key];
    delete creature.typed?.[key];
  }
  const remove = former && !isSameName(name, former) ? [former] : undefined;
  const change = { type: "library", put: [creature], unread_each: [unread], remove };
  const isDone = await sheet.explaining(table.send(change, `Save ${name} to the library`));
  if (isDone) showDone(`${name} is in the library.`);
  return true;
}

/**
 * @param {Table} table
 * @param {Reading} reading
 * @param {() => void} onSaved
 */
export function openLibrarySheet(table, { sheet: kept, unread }, onSaved) {
  const sheet = new SheetForm(kept);
  const dealtWith = toggle();
  const doubts = unreadList(unread);
  doubts?.append(h("div", "inline", field("I have dealt with this", dealtWith)));

  async function save() {
    if (!(await saveToLibrary(table, sheet, dealtWith.checked ? [] : unread, kept.name))) return;
    dialog.close();
    onSaved();
  }

  const body = form(
    "stack",
    save,
    h("div", "boxes leading", sheet.box("name").element, sheet.box("role").element),
    doubts,
    sheet.element,
    footer(submit("Save", "primary")),
  );
  const dialog = openDialog(`${kept.name}, in the library`, body);
  dialog.classList.add("wide");
}
