// A place on the page for a slow question: its progress, and then its answer or its refusal.

import { h } from "../dom.js";
import { newId } from "../link.js";
import { button } from "./controls.js";
import { reasonOf } from "./notice.js";

/** @import { Child } from "../dom.js" */
/** @import { Answers, Message } from "../protocol.js" */

/**
 * @param {import("../table.js").Table} table
 * @param {(error: unknown) => unknown} explain Puts a refusal in the words of the page.
 * @param {object} [options]
 * @param {boolean} [options.stoppable] The bridge stops work on a question that is stopped by its
 *   button, cleared or replaced.
 * @param {(error: unknown) => Child} [options.remedy] What follows a refusal's words.
 */
export function inquiry(table, explain = (error) => error, { stoppable = false, remedy } = {}) {
  const bar = h("progress", { ariaLabel: "Progress", hidden: true });
  const stop = button("Stop", () => settle(h("p", { role: "status" }, "Stopped, with no answer.")));
  const working = h("div", { className: "working", hidden: true }, "Working", bar, stop);
  const result = h("div", "stack");
  const element = h("div", "inquiry", stoppable ? working : bar, result);
  /** The id of the question that is waited for. */
  let latest = "";

  /** @param {string} id */
  function waitFor(id) {
    // If the link has closed, the work has stopped already.
    if (stoppable && latest) table.sendAhead({ type: "stop", of: latest }).catch(() => {});
    latest = id;
    bar.removeAttribute("value");
    bar.hidden = working.hidden = !id;
    result.ariaBusy = id ? "true" : null;
  }

  /** @param {Child[]} content */
  function settle(...content) {
    waitFor("");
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
    const id = newId();
    waitFor(id);
    // Old figures are dimmed meanwhile, but an old refusal would read as this question's.
    result.querySelector(":scope > .problem")?.remove();
    /** @param {() => Child[]} content */
    function answered(content) {
      if (id !== latest) return;
      const shown = content();
      latest = "";
      settle(...shown);
    }
    try {
      const answer = await table.query(about, { ...keys, id }, ({ done, total }) => {
        if (id === latest) Object.assign(bar, { max: total, value: done });
      });
      answered(() => present(answer));
    } catch (error) {
      answered(() => [refusal(reasonOf(explain(error)), remedy?.(error))]);
    }
  }

  return { element, ask, clear: () => settle() };
}

/** @type {(reason: string, remedy: Child) => HTMLElement} */
function refusal(reason, remedy) {
  const props = { className: "problem", role: "alert" };
  return h("p", props, h("strong", "", "No answer. "), reason, remedy && " ", remedy);
}
