// A control for each kind of key.

import { h } from "../dom.js";
import { bind, boundSelect, boundSwitch, boundText } from "../ui/bound.js";
import { commaList, spoken } from "../words.js";

/** @import { RuleKey, Value } from "../protocol.js" */
/** @import { Bound } from "../ui/bound.js" */

/** @typedef {{add: string[], remove: string[]}} ListEdit */
/** @typedef {(value: Value | ListEdit) => Promise<unknown>} Commit */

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
  const box = h("input", { placeholder: "None", autocapitalize: "none", spellcheck: false });
  const write = (/** @type {string[]} */ words) => Object.assign(box, { value: words.join(", ") });
  return boundList(box, write, () => commaList(box.value), commit);
}

/**
 * @param {string[]} choices
 * @param {Commit} commit
 */
function checklist(choices, commit) {
  const boxes = choices.map((value) => h("input", { type: "checkbox", value }));
  const labels = boxes.map((box) => h("label", "check", box, spoken(box.value)));
  return boundList(
    h("div", { className: "row", role: "group" }, ...labels),
    (/** @type {string[]} */ words) => {
      for (const box of boxes) box.checked = words.includes(box.value);
    },
    () => boxes.filter(({ checked }) => checked).map(({ value }) => value),
    commit,
  );
}

/**
 * It sends only the words that the GM put in or took out, as another device may have changed others.
 * @param {HTMLElement} element
 * @param {(words: string[]) => void} write
 * @param {() => string[]} read
 * @param {Commit} commit
 */
function boundList(element, write, read, commit) {
  /** @type {string[]} */
  let shown = [];
  /** @param {string[]} words */
  function show(words) {
    shown = words;
    write(words);
  }
  return bind(element, show, async () => {
    const [before, words] = [shown, read()];
    shown = words;
    const add = words.filter((word) => !before.includes(word));
    const remove = before.filter((word) => !words.includes(word));
    if (add.length || remove.length) await commit({ add, remove });
  });
}
