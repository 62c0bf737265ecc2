// A creature's counters, such as hero points, as rows of its window.

import { h } from "../dom.js";
import { say } from "../words.js";
import { button, field } from "./controls.js";

/**
 * @param {import("../protocol.js").Counter} counter
 * @param {(keys: object) => unknown} edit Sends an `effect` with these keys.
 */
export function counterRow({ name, label, amount, max }, edit) {
  const box = h("input", { type: "number", required: true, value: String(amount) });
  box.onchange = () => box.reportValidity() && edit({ counters: { [name]: box.valueAsNumber } });
  /** @type {(sign: string, by: number, key: string) => HTMLElement} */
  const step = (sign, by, key) => {
    const element = button(sign, () => edit({ add_to_counters: { [name]: by } }));
    element.name = element.ariaLabel = say(key, { label });
    return element;
  };
  return h(
    "div",
    "vtt-row vtt-counter",
    field(max === null ? label : say("Token.AtMost", { label, max }), box),
    step("−", -1, "Token.TakeOne"),
    step("+", 1, "Token.AddOne"),
  );
}
