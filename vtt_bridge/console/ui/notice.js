// Why the last thing that the GM asked for did not happen.

import { h } from "../dom.js";
import { BridgeError } from "../link.js";

/** @type {HTMLElement | undefined} */
let notice;

/** @param {unknown} error */
export function showProblem(error) {
  if (error instanceof BridgeError && error.code === "closed") return;
  clearProblem();
  const reason = error instanceof Error ? error.message : String(error);
  notice = h(
    "div",
    { className: "notice", role: "alert" },
    h("p", "", h("strong", "", "Not done. "), reason),
    h("button", { type: "button", onclick: clearProblem }, "Dismiss"),
  );
  // An open dialog covers the rest of the page.
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
}

export function clearProblem() {
  notice?.remove();
}
