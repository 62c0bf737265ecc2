// What the instructions for each VTT are made of.

import { h } from "../dom.js";
import { light, vttOf } from "../vtts.js";

/** @param {import("../dom.js").Child[][]} each */
export function steps(...each) {
  return h("ol", "steps", ...each.map((parts) => h("li", "", h("div", "stack", ...parts))));
}

/**
 * A paragraph, in which each inserted text is the name of something to press, and is bold.
 * @param {TemplateStringsArray} plain
 * @param {(string | Node)[]} inserted
 */
export function words(plain, ...inserted) {
  const marked = inserted.map((each) => (typeof each === "string" ? h("strong", "", each) : each));
  return h("p", "", ...plain.flatMap((text, at) => [text, marked[at]]));
}

/**
 * @param {import("../table.js").Table} table
 * @param {string} vtt
 * @param {string} next What to do once it is connected.
 */
export function connectionLight(table, vtt, next) {
  const element = h("p", { className: "connection", role: "status" });
  function show() {
    element.replaceChildren(
      table.seats.map(vttOf).includes(vtt)
        ? light("open", `${vtt} is connected. ${next}`)
        : light("none", `${vtt} is not connected. This light turns green when it is.`),
    );
  }
  table.on("seats", show);
  table.on("status", show);
  show();
  return element;
}
