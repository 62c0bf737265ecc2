import { targeted } from "../creatures.js";
import { h } from "../dom.js";
import { say } from "../words.js";

const DOUBLE_CLICK = 2;

/**
 * The second half of a double click is dropped: by then another button may be under it.
 * @param {string} label
 * @param {() => unknown} action
 * @param {boolean} [pressed]
 */
export function button(label, action, pressed) {
  /** @param {MouseEvent} click */
  const onclick = (click) => click.detail < DOUBLE_CLICK && action();
  const ariaPressed = pressed === undefined ? null : String(pressed);
  return h("button", { type: "button", onclick, ariaPressed }, label);
}

/**
 * @param {{label: string, min?: number, max?: number}} asks
 * @param {(action: () => unknown) => HTMLElement} drawButton
 * @param {(value: number) => unknown} use
 */
export function numberBox({ label, min, max }, drawButton, use) {
  const box = h("input", { type: "number", required: true, placeholder: label });
  Object.assign(box, { ariaLabel: label, min: min ?? "", max: max ?? "" });
  const submit = drawButton(() => box.reportValidity() && use(box.valueAsNumber));
  return h("span", "vtt-asks", box, submit);
}

/** @param {(Node | false)[]} controls */
export function row(...controls) {
  return h("div", "vtt-buttons", ...controls);
}

/**
 * Calls `use` with the tokens that the GM has targeted or, failing that, selected.
 * @param {(uuids: string[]) => unknown} use
 * @param {number} [most]
 */
export function withPointedTokens(use, most = Infinity) {
  const selected = canvas.tokens?.controlled.map((token) => token.document.uuid) ?? [];
  const uuids = targeted().length ? targeted() : selected;
  if (uuids.length && uuids.length <= most) use(uuids);
  else ui.notifications.warn(say(most === 1 ? "Notice.PointAtOne" : "Notice.PointAtSome"));
}
