// Arming a call for the next attack, whoever makes it: chiefly one that comes from a VTT.

import { fold, h } from "../dom.js";
import { button } from "../ui/controls.js";
import { attemptAtOnce } from "../ui/guards.js";
import { keyedList } from "../ui/list.js";

/** @import { Call } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function armingFold(table) {
  const row = h("div", { className: "row switches", role: "group", ariaLabel: "Next attack" });
  const show = keyedList(
    row,
    (/** @type {Call} */ call) => call.label,
    (call) => callButton(table, call),
  );
  table.on("state", ({ calls }) => show(calls));
  return fold("Arm a call for the next attack, as from your VTT", row);
}

/**
 * It stays pressed while its call is armed, and disarms it when pressed again.
 * @param {Table} table
 * @param {Call} call
 */
function callButton(table, { label, key, value }) {
  const isArmed = () => table.state?.next?.[key] === value;
  const toggle = () =>
    table.set(
      { arm: { [key]: isArmed() ? null : value } },
      `${isArmed() ? "Disarm" : "Arm"} ${label}`,
    );
  const element = button(label, () => attemptAtOnce(toggle));
  function update() {
    element.ariaPressed = String(isArmed());
  }
  return { element, update };
}
