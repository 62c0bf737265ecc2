// The control for one field of a sheet.

import { h } from "../dom.js";
import { field as labelled, select, toggle } from "../ui/controls.js";

/** @import { Field } from "./fields.js" */

/** @typedef {ReturnType<typeof boxFor>} Box */

/** @param {Field} field */
export function boxFor(field) {
  const control = controlFor(field);
  const element = labelled(field.label, control);
  element.classList.add(field.kind);
  const isFlag = field.kind === "flag" && control instanceof HTMLInputElement;
  return {
    field,
    control,
    element,
    /** The key of the creature that it sets, or sets a part of. */
    key: field.key.replace(/\..*/, ""),
    get text() {
      return isFlag ? (control.checked ? "true" : "") : control.value;
    },
    set text(text) {
      Object.assign(control, isFlag ? { checked: Boolean(text) } : { value: text });
    },
  };
}

/** @param {Field} field */
function controlFor({ kind, choices, example }) {
  if (choices) return select(choices);
  if (kind === "flag") return toggle();
  // Or "cold" in an empty box would pass for the creature's own vulnerability.
  const placeholder = example ? `e.g. ${example}` : "";
  const plain = { placeholder, spellcheck: false, autocapitalize: "none" };
  if (kind === "lines") return h("textarea", { ...plain, rows: 4 });
  // A phone's keypad of digits has no minus.
  return h("input", { ...plain, inputMode: kind === "count" ? "numeric" : "text" });
}
