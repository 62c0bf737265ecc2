import { svg } from "./figure.js";

/** @typedef {(value: number) => string} Format */

const MARGIN = { top: 10, right: 10, bottom: 22, left: 38 };
const MOST_STEPS = 5;

/**
 * Round, evenly spaced numbers that enclose the values. Whole values get whole ticks.
 * @param {number[]} values
 */
export function ticksAround(values) {
  const [least, most] = extent(values);
  const rough = (most - least || 1) / MOST_STEPS;
  const power = 10 ** Math.floor(Math.log10(rough));
  const round = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const step = values.every(Number.isInteger) ? Math.max(round, 1) : round;
  const first = Math.floor(least / step);
  const length = Math.max(Math.ceil(most / step) - first, 1) + 1;
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

/**
 * @param {number[]} values
 * @returns {[least: number, most: number]}
 */
export function extent(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return [sorted[0] ?? 0, sorted.at(-1) ?? 0];
}

/**
 * @param {[number, number]} values
 * @param {[number, number]} pixels
 */
export function scale([least, most], [start, end]) {
  return (/** @type {number} */ value) =>
    start + ((value - least) / (most - least || 1)) * (end - start);
}

/**
 * The area that marks are drawn in, ruled and numbered upwards from zero, or from below it.
 * @param {number} width
 * @param {number} height
 * @param {number[]} values
 * @param {Format} format
 */
export function plotArea(width, height, values, format) {
  const [left, right] = [MARGIN.left, width - MARGIN.right];
  const ticks = ticksAround([0, ...values]);
  const y = scale(extent(ticks), [height - MARGIN.bottom, MARGIN.top]);
  const grid = ticks.flatMap((tick) => [
    svg("line", {
      class: tick ? "grid" : "grid zero",
      x1: left,
      x2: right,
      y1: y(tick),
      y2: y(tick),
    }),
    svg("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, format(tick)),
  ]);
  const labelBelow = (/** @type {number} */ x, /** @type {string} */ text) =>
    svg("text", { x, y: height - 5, "text-anchor": "middle" }, text);
  return { left, right, y, grid, labelBelow };
}
