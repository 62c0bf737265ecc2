// A creature's counters, such as hero points. Each change is an event at once, with its Undo.

import { h } from "../dom.js";
import { nameOf } from "../table.js";
import { button } from "../ui/controls.js";
import { attemptAtOnce } from "../ui/guards.js";
import { keyedList } from "../ui/list.js";
import { signed } from "../words.js";

/** @import { Counter, Message } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {string} id A creature's.
 */
export function countersOf(table, id) {
  const element = h("div", "counters");
  const show = keyedList(
    element,
    (/** @type {Counter} */ { name }) => name,
    (counter) => stepper(table, id, counter),
  );
  return { element, update: () => show(table.counters(id)) };
}

/**
 * @param {Table} table
 * @param {string} id
 * @param {Counter} counter
 */
function stepper(table, id, { name, label }) {
  const whose = () => `${nameOf(table.creature(id))}: ${label}`;
  /** @type {(keys: Message, what: string) => Promise<unknown>} */
  const send = (keys, what) =>
    attemptAtOnce(() => {
      const event = { type: "effect", ...keys };
      return table.send({ type: "act", targets: [id], event }, `${whose()} ${what}`);
    });
  const step = (/** @type {number} */ by) => send({ add_to_counters: { [name]: by } }, signed(by));
  const [take, add] = [button("−", () => step(-1)), button("+", () => step(1))];
  const [box, most] = [h("input", { type: "number", required: true }), h("span")];

  box.onfocus = () => box.select();
  box.onchange = async () => {
    const { value, valueAsNumber, validity } = box;
    if (validity.valid) await send({ counters: { [name]: valueAsNumber } }, value);
    if (box.value === value) box.value = box.defaultValue; // the bridge may have kept another
  };

  return {
    element: h("span", "counter hint", label, h("span", "joined", take, box, add), most),
    /** @param {Counter} counter */
    update({ amount, max }) {
      const isBeingTyped = box.matches(":focus") && box.value !== box.defaultValue;
      box.defaultValue = String(amount);
      if (!isBeingTyped) box.value = box.defaultValue;
      most.textContent = max === null ? "" : `of ${max}`;
      box.ariaLabel = whose();
      take.ariaLabel = `${whose()}, take 1`;
      add.ariaLabel = `${whose()}, add 1`;
    },
  };
}
