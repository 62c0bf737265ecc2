import { extent, plotArea, scale, ticksAround } from "./axes.js";
import { figure, seriesClass, svg, tooltip } from "./figure.js";

/** @typedef {{name: string, points: [x: number, y: number][]}} Line Its points go left to right. */

/**
 * @param {object} chart
 * @param {string} chart.title
 * @param {Line[]} chart.series
 * @param {string} chart.xName What x counts, to go before a number: "event", "AC".
 * @param {boolean} [chart.stepped] Each value holds until the next, and the last until the end.
 * @param {import("./axes.js").Format} [chart.format]
 * @param {number} [chart.height]
 */
export function lineChart({ title, series, xName, stepped, format = String, height = 240 }) {
  const everyPoint = series.flatMap(({ points }) => points);
  const [first, last] = extent(everyPoint.map(([x]) => x));
  const pointText = (/** @type {[number, number]} */ [x, y]) => `${format(y)} at ${xName} ${x}`;

  /** @param {number} width */
  function draw(width) {
    const values = everyPoint.map(([, value]) => value);
    const { left, right, y, grid, labelBelow } = plotArea(width, height, values, format);
    const x = scale([first, last], [left, right]);
    const labels = ticksAround([first, last])
      .filter((tick) => first <= tick && tick <= last)
      .map((tick) => labelBelow(x(tick), String(tick)));

    const lines = series.map(({ name, points }, index) => {
      const moves = points.map(([at, value], nth) =>
        nth && stepped ? `H${x(at)}V${y(value)}` : `${nth ? "L" : "M"}${x(at)} ${y(value)}`,
      );
      if (stepped && moves.length) moves.push(`H${right}`);
      const dots = points.map((point) =>
        svg(
          "circle",
          { cx: x(point[0]), cy: y(point[1]), r: 3 },
          tooltip(`${name}: ${pointText(point)}`),
        ),
      );
      const path = svg("path", { d: moves.join("") }, tooltip(name));
      return svg("g", { class: seriesClass(index) }, path, ...dots);
    });
    return [...grid, ...labels, ...lines];
  }

  const words = series.map(({ name, points }) => `${name}: ${points.map(pointText).join(", ")}`);
  return figure({ title, legend: series.map(({ name }) => name), words, height, draw });
}
