// Arming a call for the next attack, whoever makes it.

import { h, region } from "../dom.js";
import { command } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";

/** @import { Call } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function nextAttackPanel(table) {
  const row = h("div", "row calls");
  const show = keyedList(
    row,
    (/** @type {Call} */ call) => call.label,
    (call) => callButton(table, call),
  );
  table.on("state", ({ calls }) => show(calls));
  return region("Next attack", "panel stack item", row);
}

/**
 * It stays pressed while its call is armed, and disarms it when pressed again.
 * @param {Table} table
 * @param {Call} call
 */
function callButton(table, { label, key, value }) {
  const element = command(label, () => {
    const { [key]: armed, ...others } = table.state?.next ?? {};
    return table.set({ next: armed === value ? others : { ...others, [key]: value } });
  });
  function update() {
    element.ariaPressed = String(table.state?.next?.[key] === value);
  }
  return { element, update };
}
