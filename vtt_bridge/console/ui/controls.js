import { h } from "../dom.js";
import { attempt } from "./guards.js";
import { clearNotice } from "./notice.js";

/** @import { Child } from "../dom.js" */

/**
 * A button that only changes the page.
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(label, onclick, className = "") {
  return h("button", { type: "button", className, onclick }, label);
}

/**
 * A button that asks something of the bridge.
 * @param {string} label
 * @param {() => unknown} action
 */
export function command(label, action, className = "") {
  const element = button(label, () => attempt(element, action), className);
  return element;
}

/** @param {string} label */
export function submit(label, className = "") {
  return h("button", { type: "submit", className }, label);
}

/**
 * @param {string} className
 * @param {(submitter: HTMLElement | null) => unknown} action
 * @param {Child[]} children
 */
export function form(className, action, ...children) {
  const element = h("form", { className, autocomplete: "off" }, ...children);
  element.onsubmit = (event) => {
    event.preventDefault();
    attempt(element, () => action(event.submitter));
  };
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.ariaLabel = label;
  return h("label", "field", h("span", "", label), control);
}

export function toggle(className = "") {
  return h("input", { type: "checkbox", role: "switch", className });
}

/**
 * @param {string} label
 * @param {{min?: string, max?: string}} range
 */
export function numberBox(label, range) {
  const box = h("input", { type: "number", required: true, ariaLabel: label, ...range });
  box.placeholder = label;
  return box;
}

/** @typedef {[value: string, label: string]} Choice */

/** @param {Choice[]} choices */
export function select(choices) {
  return h("select", "", ...choices.map(([value, label]) => new Option(label, value)));
}

/**
 * Changes what a select offers and keeps its choice. An open menu is left alone if it can be.
 * @param {HTMLSelectElement} menu
 * @param {Choice[]} choices
 */
export function offer(menu, choices) {
  const offered = [...menu.options].map(({ value, textContent }) => [value, textContent]);
  if (JSON.stringify(offered) === JSON.stringify(choices)) return;
  const chosen = menu.value;
  menu.replaceChildren(
    ...choices.map(([value, label]) => new Option(label, value, false, value === chosen)),
  );
}

/**
 * A dialog's last buttons, which stay in view while it scrolls.
 * @param {Child[]} buttons
 */
export function footer(...buttons) {
  return h("footer", "", h("div", "row", ...buttons));
}

/**
 * Shows a dialog, and removes it when it closes.
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  const close = button("Close", () => dialog.close(), "quiet");
  const head = h("div", "row spread", h("h2", "", title), close);
  const dialog = h("dialog", { ariaLabel: title }, h("div", "stack", head, ...children));
  dialog.onclose = () => dialog.remove();
  clearNotice();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * The options of a listener that ends when the dialog closes.
 * @param {HTMLDialogElement} dialog
 */
export function whileOpen(dialog) {
  const open = new AbortController();
  dialog.addEventListener("close", () => open.abort());
  return { signal: open.signal };
}

/**
 * Asks before something that can't be undone.
 * @param {string} question
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes) {
  const no = button("Cancel", () => dialog.close(), "quiet");
  const buttons = footer(
    no,
    button(yes, () => dialog.close(yes), "primary"),
  );
  const dialog = openDialog(`${yes}?`, h("p", "", question), buttons);
  dialog.classList.add("narrow");
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === yes));
  });
}
