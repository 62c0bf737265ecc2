// Tables of figures. One that differs from the first pack's stands out.

import { seriesClass } from "../charts/figure.js";
import { h } from "../dom.js";
import { figuresWorthShowing, isAMean, packName, percent, TITLES, titleOf } from "./figures.js";

/** @import { Figure, Figures, Forecast } from "../protocol.js" */

/**
 * A column for each pack.
 * @param {Forecast[]} results
 */
export function comparison(results) {
  const rows = figuresWorthShowing(results).map((figure) =>
    row(
      titleOf(figure, results),
      results.map((result) => cell(figure, result, results[0])),
    ),
  );
  return table([h("th", { scope: "col" }, "Figure"), ...results.map(packHeading)], rows);
}

/**
 * A table for each pack, with a row for each target or for each attack.
 * @param {Forecast[]} results
 * @param {"parts" | "attacks"} of
 */
export function tablesOfEach(results, of) {
  const figures = figuresWorthShowing(results);
  const titles = figures.map((figure) => TITLES[figure].column);
  if (of === "attacks") titles.unshift("Made");
  return results.map((result, index) => {
    const rows = result[of].map((each, at) =>
      row(each.name, [
        ...("made" in each ? [h("td", "", percent(each.made))] : []),
        ...figures.map((figure) => cell(figure, each, results[0]?.[of][at])),
      ]),
    );
    const headings = titles.map((title) => h("th", { scope: "col" }, title));
    return table([packHeading(result, index), ...headings], rows);
  });
}

/** @type {(result: Forecast, index: number) => HTMLElement} */
const packHeading = (result, index) =>
  h("th", { scope: "col", className: seriesClass(index), title: result.title }, packName(result));

/** @type {(title: string, cells: HTMLElement[]) => HTMLElement} */
const row = (title, cells) => h("tr", "", h("th", { scope: "row" }, title), ...cells);

/**
 * @param {HTMLElement[]} headings
 * @param {HTMLElement[]} rows
 */
function table(headings, rows) {
  const [head, body] = [h("thead", "", h("tr", "", ...headings)), h("tbody", "", ...rows)];
  // Focusable, so that a keyboard can scroll it sideways.
  return h("div", { className: "figures", tabIndex: 0 }, h("table", "", head, body));
}

/**
 * @param {Figure} figure
 * @param {Figures} figures
 * @param {Figures | undefined} first The same under the first pack.
 */
function cell(figure, { [figure]: value, exact }, first) {
  const differs = exact[figure] !== first?.exact[figure];
  const text = isAMean(figure) ? value.toFixed(3) : percent(value);
  return h("td", "", h(differs ? "mark" : "span", "", text), fraction(exact[figure]));
}

/**
 * A long one breaks at its stroke, never within a number.
 * @param {string} text
 */
function fraction(text) {
  const [above, below] = text.split("/");
  return h("small", "hint", above, h("wbr"), below && `/${below}`);
}
