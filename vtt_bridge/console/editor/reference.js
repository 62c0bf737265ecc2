// What can be written, in the bridge's own words.

import { fold, h, region } from "../dom.js";
import { showProblem } from "../ui/notice.js";
import { hasWords } from "./recipes.js";

/** @import { Topic } from "./types.js" */

/** @param {import("../table.js").Table} table */
export function referencePanel(table) {
  const search = h("input", { type: "search", ariaLabel: "Search the reference" });
  search.placeholder = "Search: when, threshold, critical…";
  const list = h("div");

  /** @param {Topic[]} topics */
  const folds = (topics) =>
    topics.flatMap(({ title, rows, is_example }) => {
      const found = rows.filter((row) => hasWords([title, ...row], search.value));
      const terms = found.flatMap(([word, meaning]) => [h("dt", "", word), h("dd", "", meaning)]);
      const open = Boolean(is_example || search.value.trim());
      return found.length ? Object.assign(fold(title, h("dl", "", ...terms)), { open }) : [];
    });

  table.query("recipes").then(({ reference, keys }) => {
    const show = () => {
      const numbers = search.value.trim()
        ? folds(keys)
        : [fold("The book’s rules and numbers", h("div", "inner", ...folds(keys)))];
      list.replaceChildren(...folds(reference), ...numbers);
    };
    search.oninput = show;
    show();
  }, showProblem);

  const none = h("p", "empty", "Nothing has those words.");
  return region("What you can write", "panel stack reference", search, list, none);
}
