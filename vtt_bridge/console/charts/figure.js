// What every chart has: a title, a legend, a drawing that fits its width, and the same in words.

import { fold, h } from "../dom.js";

/** As many as charts.css has colours for. Later series reuse them. */
const COLOURS = 8;

/**
 * Makes an SVG element. As with `h`, a string child is always text.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} text */
export function tooltip(text) {
  return svg("title", {}, text);
}

/** @param {number} index */
export function seriesClass(index) {
  return `series series-${index % COLOURS}${index < COLOURS ? "" : " again"}`;
}

/**
 * @param {object} chart
 * @param {string} chart.title
 * @param {string[]} chart.legend The names of its series.
 * @param {string[]} chart.words Its numbers, for whoever can't see the drawing.
 * @param {number} chart.height
 * @param {(width: number) => SVGElement[]} chart.draw In pixels, so that text never shrinks.
 */
export function figure({ title, legend, words, height, draw }) {
  const drawing = svg("svg", { role: "img", "aria-label": title, width: "100%", height });
  const canvas = h("div", "canvas", drawing);
  new ResizeObserver(() => {
    if (canvas.clientWidth) drawing.replaceChildren(...draw(canvas.clientWidth));
  }).observe(canvas);

  const keys = legend.map((name, index) => h("li", seriesClass(index), name));
  return h(
    "figure",
    { className: "chart", ariaLabel: title },
    h("figcaption", "", title),
    legend.length > 0 && h("ul", "legend", ...keys),
    canvas,
    fold("In words", ...words.map((line) => h("p", "hint", line))),
  );
}
