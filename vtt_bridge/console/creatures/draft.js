// A creature that has been read and is yet to be added: how many, as what, and its sheet.

import { h } from "../dom.js";
import { saveToLibrary } from "../library/saving.js";
import { button, command, field, select } from "../ui/controls.js";
import { SheetForm, unreadList } from "./sheet.js";

/** @import { Table } from "../table.js" */
/** @import { Reading } from "./paste.js" */

/** @typedef {ReturnType<typeof draftOf>} Draft */

/**
 * @param {Table} table
 * @param {Reading} reading
 * @param {{leaveOut: () => void, leaveOthersOut: () => void}} choices
 */
export function draftOf(table, { sheet: { hp, ...read }, unread }, choices) {
  // Its present hit points have no box here, so a corrected maximum must bring them along.
  const sheet = new SheetForm(hp === undefined || hp === read.max_hp ? read : { hp, ...read });
  for (const key of ["name", "max_hp"]) sheet.box(key).control.required = true;
  if (read.max_hp === undefined) sheet.reveal("max_hp", "fort");

  const count = h("input", { type: "number", min: "1", max: "100", value: "1", required: true });
  count.onfocus = () => count.select();
  const hitPoints = select([
    ["average", "Average"],
    ["rolled", "Rolled"],
  ]);
  function offerRolling() {
    hitPoints.disabled = !sheet.box("hp_formula").text.trim();
    if (hitPoints.disabled) hitPoints.value = "average";
  }
  offerRolling();

  const element = h(
    "div",
    { className: "draft stack", role: "group", ariaLabel: read.name || "New creature" },
    h(
      "div",
      "boxes leading",
      sheet.box("name").element,
      field("How many", count),
      sheet.box("role").element,
      field("Hit points", hitPoints),
    ),
    unreadList(unread),
    sheet.element,
    h(
      "div",
      "row",
      command("Save to the library", () => saveToLibrary(table, sheet, unread), "quiet"),
      button("Only this", choices.leaveOthersOut, "quiet only"),
      button("Leave out", choices.leaveOut, "quiet"),
    ),
  );
  element.oninput = offerRolling;

  return {
    element,
    hasUnread: unread.length > 0,
    get name() {
      return sheet.box("name").text.trim();
    },
    get count() {
      return count.valueAsNumber || 0;
    },
    /** Takes the GM to what is most likely to be typed next. */
    focus() {
      (read.name ? count : sheet.box("name").control).focus();
    },
    add() {
      const keys = { count: count.valueAsNumber, hit_points: hitPoints.value };
      return sheet.explaining(
        table.send(
          { type: "add", creature: sheet.whole(), ...keys },
          `Add ${keys.count} × ${this.name}`,
        ),
      );
    },
  };
}
