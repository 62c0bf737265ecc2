// A column for each pack. A figure that differs from the first column's stands out.

import { seriesClass } from "../charts/figure.js";
import { h } from "../dom.js";
import { FIGURES, packName, percent, TITLES } from "./figures.js";

/** @import { Figure, Forecast } from "../protocol.js" */

/** @param {Forecast[]} results */
export function comparison(results) {
  const packs = results.map((result, index) =>
    h("th", { scope: "col", className: seriesClass(index), title: result.title }, packName(result)),
  );
  const head = h("thead", "", h("tr", "", h("th", { scope: "col" }, "Figure"), ...packs));
  const body = h("tbody", "", ...FIGURES.map((figure) => row(figure, results)));
  // Focusable, so that a keyboard can scroll it sideways.
  return h("div", { className: "figures", tabIndex: 0 }, h("table", "", head, body));
}

/**
 * @param {Figure} figure
 * @param {Forecast[]} results
 */
function row(figure, results) {
  const cells = results.map(({ [figure]: value, exact }) => {
    const differs = exact[figure] !== results[0]?.exact[figure];
    const text = figure === "mean_damage" ? value.toFixed(3) : percent(value);
    return h("td", "", h(differs ? "mark" : "span", "", text), fraction(exact[figure]));
  });
  return h("tr", "", h("th", { scope: "row" }, TITLES[figure]), ...cells);
}

/**
 * A long one breaks at its stroke, never within a number.
 * @param {string} text
 */
function fraction(text) {
  const [above, below] = text.split("/");
  return h("small", "hint", above, h("wbr"), below && `/${below}`);
}
