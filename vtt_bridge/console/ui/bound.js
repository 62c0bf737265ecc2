// Controls for values that the bridge keeps. Each sends its change at once, and then shows what
// the bridge has, so a refused change never looks as if it were in force.

import { h } from "../dom.js";
import { select, toggle } from "./controls.js";
import { clearNotice, showProblem } from "./notice.js";

/** @import { Choice } from "./controls.js" */

/**
 * @template Value
 * @template {HTMLElement} [Control=HTMLElement]
 * @typedef {{element: Control, show(value: Value): void}} Bound
 */

/**
 * @template Value
 * @template {HTMLElement} Control
 * @param {Control} element
 * @param {(value: Value) => void} write
 * @param {() => Promise<unknown>} commit
 * @returns {Bound<Value, Control>}
 */
export function bind(element, write, commit) {
  /** @type {Value} */
  let known;
  let editing = false;
  let unanswered = 0;

  /** @param {Value} value */
  function show(value) {
    known = value;
    if (!editing && !unanswered) write(value);
  }

  element.oninput = () => {
    editing = true;
  };
  element.onblur = () => {
    editing = false;
    show(known);
  };
  element.onchange = async () => {
    editing = false;
    unanswered += 1;
    clearNotice();
    await commit().catch(showProblem);
    unanswered -= 1;
    show(known);
  };
  return { element, show };
}

/** @param {(on: boolean) => Promise<unknown>} commit */
export function boundSwitch(commit) {
  const box = toggle();
  const write = (/** @type {boolean} */ on) => Object.assign(box, { checked: on });
  return bind(box, write, () => commit(box.checked));
}

/**
 * @param {Choice[]} choices
 * @param {(value: string) => Promise<unknown>} commit
 */
export function boundSelect(choices, commit) {
  const menu = select(choices);
  const write = (/** @type {string} */ value) => Object.assign(menu, { value });
  return bind(menu, write, () => commit(menu.value));
}

/** @param {(text: string) => Promise<unknown>} commit */
export function boundText(commit) {
  const box = h("input", { autocapitalize: "none", spellcheck: false });
  const write = (/** @type {string} */ value) => Object.assign(box, { value });
  return bind(box, write, () => commit(box.value.trim()));
}
