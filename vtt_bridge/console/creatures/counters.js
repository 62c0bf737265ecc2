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
 * @param {{inBrief?: boolean}} [options] Without those at 0, which would crowd a list.
 */
export function countersOf(table, id, { inBrief = false } = {}) {
  const element = h("div", "counters");
  const show = keyedList(
    element,
    (/** @type {Counter} */ { name }) => name,
    (counter) => stepper(table, id, counter),
  );
  /** @param {Counter} counter */
  function matters({ name, amount }) {
    // One that the GM has just taken to 0 must not vanish from under the hand.
    const inHand = element.querySelector(":focus-within")?.getAttribute("data-name");
    return !inBrief || amount !== 0 || name === inHand;
  }
  return { element, update: () => show(table.counters(id).filter(matters)) };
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

  const secret = h("span", { className: "tag secret", title: "Kept from players" });
  const controls = h("span", "joined", take, box, add);
  const element = h("span", "counter hint", label, secret, controls, most);
  element.dataset.name = name;

  return {
    element,
    /** @param {Counter} counter */
    update({ amount, max, shown }) {
      // Players see none of a monster's, so only a PC's needs the mark.
      secret.textContent = !shown && table.creature(id).role === "pc" ? "Secret" : "";
      secret.hidden = !secret.textContent;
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
