// Series side by side in each category. No value may be negative.

import { extent, plotArea, scale } from "./axes.js";
import { figure, seriesClass, svg, tooltip } from "./figure.js";

/**
 * @typedef {object} Bars
 * @property {string} title
 * @property {string[]} categories
 * @property {{name: string, values: number[]}[]} series Each has a value for every category.
 * @property {import("./axes.js").Format} [format]
 */

const ROW = { name: 18, bar: 12, gap: 7, roomForValue: 48 };
const COLUMN = { filled: 0.76, roomForLetter: 9 };

/**
 * Bars that lie under their category's name, which may be long.
 * @param {Bars} bars
 */
export function barChart(bars) {
  const { categories, series, format = String } = bars;
  const rowHeight = ROW.name + series.length * ROW.bar + ROW.gap;
  const [, most] = extent(series.flatMap(({ values }) => values));

  return barFigure(bars, categories.length * rowHeight, (width) => {
    const length = scale([0, most], [0, width - ROW.roomForValue]);
    const names = categories.map((category, row) =>
      svg("text", { class: "name", y: row * rowHeight + ROW.name - 5 }, category),
    );
    const groups = marks(bars, (value, row, index, tip) => {
      const y = row * rowHeight + ROW.name + index * ROW.bar;
      return [
        svg("rect", { y, width: length(value), height: ROW.bar - 2, rx: 2 }, tip),
        svg("text", { x: length(value) + 5, y: y + ROW.bar - 3 }, format(value)),
      ];
    });
    return [...names, ...groups];
  });
}

/**
 * Bars that stand, for many categories with short names.
 * @param {Bars & {height?: number}} bars
 */
export function columnChart(bars) {
  const { categories, series, format = String, height = 130 } = bars;
  const everyValue = series.flatMap(({ values }) => values);

  return barFigure(bars, height, (fullWidth) => {
    const { left, right, y, grid, labelBelow } = plotArea(fullWidth, height, everyValue, format);
    const band = (right - left) / categories.length;
    const width = (band * COLUMN.filled) / series.length;
    const middle = (/** @type {number} */ column) => left + (column + 0.5) * band;
    const [, longest] = extent(categories.map(({ length }) => length));
    const stride = Math.ceil((longest * COLUMN.roomForLetter) / band);
    const labels = categories.flatMap((category, column) =>
      (column + 1) % stride ? [] : labelBelow(middle(column), category),
    );
    const groups = marks(bars, (value, column, index, tip) => {
      const x = middle(column) + (index - series.length / 2) * width;
      return [svg("rect", { x, y: y(value), width, height: y(0) - y(value), rx: 2 }, tip)];
    });
    return [...grid, ...labels, ...groups];
  });
}

/**
 * @param {Bars} bars
 * @param {(value: number, category: number, series: number, tip: SVGElement) => SVGElement[]} mark
 */
function marks({ categories, series, format = String }, mark) {
  return series.map(({ name, values }, index) => {
    const drawn = values.flatMap((value, nth) =>
      mark(value, nth, index, tooltip(`${categories[nth]}: ${name} ${format(value)}`)),
    );
    return svg("g", { class: seriesClass(index) }, ...drawn);
  });
}

/**
 * @param {Bars} bars
 * @param {number} height
 * @param {(width: number) => SVGElement[]} draw
 */
function barFigure({ title, categories, series, format = String }, height, draw) {
  const words = series.map(({ name, values }) => {
    const each = values.map((value, nth) => `${categories[nth]}: ${format(value)}`);
    return `${name} — ${each.join(", ")}`;
  });
  const legend = series.length > 1 ? series.map(({ name }) => name) : [];
  return figure({ title, legend, words, height, draw });
}
