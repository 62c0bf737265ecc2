// What became of the last thing that the GM asked for, where the page doesn't show it.

import { h } from "../dom.js";
import { isRefusal } from "../link.js";

/** @import { Child } from "../dom.js" */

/** @type {HTMLElement | undefined} */
let notice;

/** @param {unknown} error */
export function showProblem(error) {
  if (isRefusal(error, "closed")) return;
  show("alert", h("p", "", h("strong", "", "Not done. "), reasonOf(error)));
}

/**
 * @param {string} text
 * @param {HTMLElement} [wayBack] A button that takes it back.
 */
export function showDone(text, wayBack) {
  show("status", h("p", "", text), wayBack);
}

export function clearNotice() {
  notice?.remove();
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {"alert" | "status"} role
 * @param {Child[]} content
 */
function show(role, ...content) {
  clearNotice();
  const dismiss = h("button", { type: "button", onclick: clearNotice }, "Dismiss");
  notice = h("div", { className: "notice", role }, ...content, dismiss);
  // An open dialog covers the rest of the page, and the notice must not cover its buttons.
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  (dialog?.querySelector("footer") ?? dialog ?? document.body).append(notice);
}
