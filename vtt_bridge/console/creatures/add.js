// Adding creatures: pasted, found in the library, or typed in.

import { h } from "../dom.js";
import { libraryPicker } from "../library/search.js";
import { button, footer, form, openDialog, submit } from "../ui/controls.js";
import { counted } from "../words.js";
import { draftOf } from "./draft.js";
import { pasteBox } from "./paste.js";
import { tallyOfDrafts } from "./tally.js";

/** @import { Table } from "../table.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Reading } from "./paste.js" */

/**
 * @param {Table} table
 * @param {Reading} [first]
 * @param {(count: number) => void} [onAdded]
 */
export function openAdding(table, first, onAdded) {
  /** @type {Draft[]} */
  let picked = [];
  /** By what was read, so that more text leaves the others as they were corrected. */
  let pasted = /** @type {Map<string, Draft>} */ (new Map());
  /** Those that have been added or left out. @type {Set<Draft>} */
  const done = new Set();
  let isReading = false;

  const list = h("div", "stack drafts");
  const [add, tally] = [submit("Add", "primary"), tallyOfDrafts()];
  const drafts = () => [...pasted.values(), ...picked].filter((draft) => !done.has(draft));
  const total = () => drafts().reduce((sum, { count }) => sum + count, 0);

  function update() {
    const elements = drafts().map(({ element }) => element);
    for (const child of [...list.children]) if (!elements.some((e) => e === child)) child.remove();
    for (const [index, element] of elements.entries()) {
      if (list.children[index] !== element) list.insertBefore(element, list.children.item(index));
    }
    tally.show(drafts());
    add.disabled = isReading || !elements.length;
    add.textContent = total() ? `Add ${counted(total(), "creature")}` : "Add";
  }

  /** @param {Draft[]} some */
  function finish(...some) {
    for (const draft of some) done.add(draft);
    update();
  }

  /** @param {Reading} reading */
  function newDraft(reading) {
    /** @type {Draft} */
    const draft = draftOf(table, reading, {
      leaveOut: () => finish(draft),
      leaveOthersOut: () => finish(...drafts().filter((other) => other !== draft)),
    });
    return draft;
  }

  /** @param {Reading} reading */
  function pick(reading) {
    const draft = newDraft(reading);
    picked = [...picked, draft];
    update();
    draft.focus();
  }

  /** @param {Reading[]} readings */
  function showPasted(readings) {
    const earlier = pasted;
    pasted = new Map();
    for (const reading of readings) {
      let key = JSON.stringify(reading);
      while (pasted.has(key)) key += " again";
      pasted.set(key, earlier.get(key) ?? newDraft(reading));
    }
    isReading = false;
    update();
  }

  /** One that is refused stays, with those after it, and none is added twice. */
  async function addAll() {
    const count = total();
    for (const draft of drafts()) {
      await draft.add();
      finish(draft);
    }
    dialog.close();
    onAdded?.(count);
  }

  const paste = pasteBox(table, showPasted, () => {
    isReading = true;
    update();
  });
  const library = libraryPicker(table, pick);
  const byHand = button("Type one in by hand", () => pick({ sheet: {}, unread: [] }));
  const chosen = form("stack", addAll, list, footer(tally.element, add));
  chosen.oninput = update;

  const dialog = openDialog(
    "Add creatures",
    h("div", "sources", paste.element, h("div", "stack", library.element, byHand)),
    library.results,
    paste.remarks,
    chosen,
  );
  dialog.classList.add("wide");
  if (first) pick(first);
  else update();
}
