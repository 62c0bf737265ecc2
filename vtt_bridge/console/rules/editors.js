// A control for each kind of key.

import { h } from "../dom.js";
import { bind, boundSelect, boundSwitch, boundText } from "../ui/bound.js";
import { commaList, spoken } from "../words.js";

/** @import { RuleKey, Value } from "../protocol.js" */
/** @import { Bound } from "../ui/bound.js" */

/** @typedef {(value: Value) => Promise<unknown>} Commit */

/**
 * @param {RuleKey} key
 * @param {Commit} commit
 * @returns {Bound<Value>}
 */
export function editorFor({ kind, choices }, commit) {
  if (kind === "flag") return boundSwitch(commit);
  if (kind === "words") return choices ? checklist(choices, commit) : wordList(commit);
  if (kind === "choice") {
    return boundSelect(
      (choices ?? []).map((choice) => [choice, spoken(choice)]),
      commit,
    );
  }
  return boundText((text) => commit(/^[+-]?\d+$/.test(text) ? Number(text) : text));
}

/** @param {Commit} commit */
function wordList(commit) {
  const { element, show } = boundText((text) => commit(commaList(text)));
  element.placeholder = "None";
  return { element, show: (/** @type {string[]} */ words) => show(words.join(", ")) };
}

/**
 * @param {string[]} choices
 * @param {Commit} commit
 */
function checklist(choices, commit) {
  const boxes = choices.map((value) => h("input", { type: "checkbox", value }));
  const labels = boxes.map((box) => h("label", "check", box, spoken(box.value)));
  return bind(
    h("div", { className: "row", role: "group" }, ...labels),
    (/** @type {string[]} */ words) => {
      for (const box of boxes) box.checked = words.includes(box.value);
    },
    () => commit(boxes.filter(({ checked }) => checked).map(({ value }) => value)),
  );
}
