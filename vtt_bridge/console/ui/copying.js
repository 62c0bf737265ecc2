// Not `navigator.clipboard`, which is missing on plain http, as a phone reaches the bridge.

import { h } from "../dom.js";
import { button } from "./controls.js";

export const COPY_IT_YOURSELF = "Your browser won’t copy it. Copy the selected text yourself.";

/**
 * Says whether it worked. If not, the box stays in view with its text selected.
 * @param {HTMLTextAreaElement} box A hidden one.
 * @param {HTMLElement} control It gets the focus back.
 */
export function copyFrom(box, control) {
  box.hidden = false;
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, box.value.length);
  if (!document.execCommand("copy")) return false;
  control.focus({ preventScroll: true });
  box.hidden = true;
  return true;
}

/**
 * An address and its Copy button. A key in it is not shown, as players may see the screen.
 * @param {string} name
 * @param {string} address
 */
export function addressToCopy(name, address) {
  const box = h("textarea", { value: address, readOnly: true, hidden: true, ariaLabel: name });
  const state = h("p", { className: "hint", role: "status" });
  const control = button("Copy", () => {
    const isCopied = copyFrom(box, control);
    control.textContent = isCopied ? "✓ Copied" : "Copy";
    state.textContent = isCopied ? "" : COPY_IT_YOURSELF;
  });
  control.ariaLabel = `Copy the ${name}`;
  control.onblur = () => {
    control.textContent = "Copy";
  };
  const shown = h("code", "", address.replace(/&key=.*/, "&key=••••••"));
  return h("div", "stack address", h("div", "joined", shown, control), box, state);
}
