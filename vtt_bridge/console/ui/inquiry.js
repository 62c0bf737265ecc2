// A place on the page for a slow question: its progress, and then its answer or its refusal.

import { h } from "../dom.js";
import { reasonOf } from "./notice.js";

/** @import { Child } from "../dom.js" */
/** @import { Answers, Message } from "../protocol.js" */

/**
 * @param {import("../table.js").Table} table
 * @param {(error: unknown) => unknown} explain Puts a refusal in the words of the page.
 */
export function inquiry(table, explain = (error) => error) {
  const bar = h("progress", { ariaLabel: "Progress", hidden: true });
  const result = h("div", "stack");
  const element = h("div", "inquiry", bar, result);
  let latest = 0;

  /** @param {Child[]} content */
  function settle(...content) {
    latest += 1;
    bar.hidden = true;
    result.ariaBusy = null;
    result.replaceChildren(...content.flatMap((child) => child || []));
  }

  /**
   * Only the latest question counts, in whatever order the answers come.
   * @template {keyof Answers} About
   * @param {About} about
   * @param {Message} keys
   * @param {(answer: Answers[About]) => Child[]} present
   */
  async function ask(about, keys, present) {
    const mine = ++latest;
    bar.removeAttribute("value");
    bar.hidden = false;
    result.ariaBusy = "true";
    try {
      const answer = await table.query(about, keys, ({ done, total }) => {
        if (mine === latest) Object.assign(bar, { max: total, value: done });
      });
      if (mine === latest) settle(...present(answer));
    } catch (error) {
      if (mine === latest) settle(refusal(reasonOf(explain(error))));
    }
  }

  return { element, ask, clear: () => settle() };
}

/** @param {string} reason */
function refusal(reason) {
  return h("p", { className: "problem", role: "alert" }, h("strong", "", "No answer. "), reason);
}
