// A place on the page for long work: how far it is, and then what came of it.

import { h } from "../dom.js";
import { reasonOf } from "./notice.js";

/** @typedef {(doing: string, done?: number, total?: number) => void} Report */

export function progressPlace() {
  const [bar, doing] = [h("progress", { ariaLabel: "Progress" }), h("p", "hint")];
  const element = h("div", { className: "stack progress", ariaLive: "polite" });

  /** @type {Report} */
  function report(text, done, total) {
    doing.textContent = text;
    if (total) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
  }

  /**
   * @param {string} failure What comes before the reason, if it fails.
   * @param {(report: Report) => Promise<(Node | string)[]>} work Gives what to show.
   */
  async function run(failure, work) {
    element.replaceChildren(bar, doing);
    try {
      element.replaceChildren(...(await work(report)));
    } catch (error) {
      const words = [h("strong", "", `${failure} `), reasonOf(error)];
      element.replaceChildren(h("p", { className: "problem", role: "alert" }, ...words));
    }
  }

  return { element, run };
}
