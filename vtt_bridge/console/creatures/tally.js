// Beside the Add button: who is about to be added, as most of them may be out of sight.

import { h } from "../dom.js";
import { button } from "../ui/controls.js";
import { counted } from "../words.js";

/** @import { Draft } from "./draft.js" */

export function tallyOfDrafts() {
  /** @type {Draft[]} */
  let doubtful = [];
  let visits = 0;
  const visitNext = () => doubtful[visits++ % doubtful.length]?.element.scrollIntoView();
  const [names, warning] = [h("p", "hint"), button("", visitNext, "link")];

  return {
    element: h("div", "tally", names, warning),
    /** @param {Draft[]} drafts */
    show(drafts) {
      const listed = drafts.map(({ name, count }) => `${count} × ${name || "no name"}`);
      names.textContent = names.title = drafts.length > 1 ? listed.join(" · ") : "";
      doubtful = drafts.filter(({ hasUnread }) => hasUnread);
      warning.hidden = !doubtful.length;
      warning.textContent = `${counted(doubtful.length, "sheet")} to check`;
    },
  };
}
