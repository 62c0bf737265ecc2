// One Discord message of a recap: how it will look, and a button that copies its Markdown.

import { h } from "../dom.js";
import { button } from "../ui/controls.js";
import { COPY_IT_YOURSELF, copyFrom } from "../ui/copying.js";

/**
 * @param {string} text
 * @param {string} title
 * @param {string} warning
 * @param {Set<string>} copied The texts that have been.
 */
export function piece(text, title, warning, copied) {
  const source = h("textarea", { value: text, readOnly: true, hidden: true, ariaLabel: title });
  const state = h("span", { className: "hint", role: "status" });
  const control = button("Copy", copy);

  function mark() {
    control.className = copied.has(text) ? "" : "primary";
    state.textContent = copied.has(text) ? "✓ Copied" : "";
  }

  function copy() {
    if (!copyFrom(source, control)) {
      state.textContent = COPY_IT_YOURSELF;
      return;
    }
    copied.add(text);
    mark();
  }

  mark();
  return h(
    "article",
    { className: "panel stack piece", ariaLabel: title },
    h("div", "row", h("strong", "", title), h("span", "badge", warning), state, control),
    source,
    h("div", "preview", ...text.split("\n").filter(Boolean).map(shown)),
  );
}

/**
 * The few marks that a recap uses. All else is text.
 * @param {string} line
 */
function shown(line) {
  const [mark = ""] = /^(## |- | {2}- )/.exec(line) ?? [];
  const runs = line.slice(mark.length).match(/\*\*(?:\\.|[^\\*])*\*\*|(?:\\.|[^\\*])+/g) ?? [];
  const words = runs.map((run) =>
    run.startsWith("**") ? h("strong", "", unescaped(run.slice(2, -2))) : unescaped(run),
  );
  if (mark === "## ") return h("h3", "", ...words);
  return h("p", mark && (mark === "- " ? "bullet" : "bullet inner"), ...words);
}

/** @param {string} text */
function unescaped(text) {
  return text.replace(/\\(.)/g, "$1");
}
