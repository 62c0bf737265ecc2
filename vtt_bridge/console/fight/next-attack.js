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
 * It stays pressed while its call is armed, and disarms it when pressed again. An offer's value is
 * a list, which is edited, as others may be armed too.
 * @param {Table} table
 * @param {Call} call
 */
function callButton(table, { label, key, value }) {
  const [own] = [value].flat();
  const isArmed = () => [table.state?.next?.[key]].flat().includes(own);
  function toggle() {
    const [on, off] = Array.isArray(value) ? [{ add: value }, { remove: value }] : [value, null];
    const [arm, verb] = isArmed() ? [off, "Disarm"] : [on, "Arm"];
    return table.set({ arm: { [key]: arm } }, `${verb} ${label}`);
  }
  const element = button(label, () => attemptAtOnce(toggle));
  function update() {
    element.ariaPressed = String(isArmed());
  }
  return { element, update };
}
