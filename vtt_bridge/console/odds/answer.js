// The bridge's answer: the packs' figures side by side, and two charts of them.

import { h } from "../dom.js";
import { field, select, toggle } from "../ui/controls.js";
import { armourChart, damageChart } from "./charts.js";
import { comparison } from "./comparison.js";
import { FIGURES, TITLES } from "./figures.js";

/** @import { Answers, Figure, Forecast } from "../protocol.js" */

/** Its controls outlive each answer, so that the next is shown in the same way. */
export function oddsAnswer() {
  const exact = toggle("exactly");
  const figure = select(FIGURES.map((name) => [name, TITLES[name]]));
  figure.value = "down";

  /** @param {Forecast[]} results */
  function acrossArmour(results) {
    const holder = h("div");
    const draw = () =>
      holder.replaceChildren(armourChart(results, /** @type {Figure} */ (figure.value)));
    figure.onchange = draw;
    draw();
    const note = results.length > 1 && h("p", "hint", "Where packs agree, one line hides another.");
    return h("div", "panel stack across", field("Figure to chart", figure), holder, note);
  }

  /**
   * @param {string} caption The question, which the form may since have stopped showing.
   * @param {Answers["odds"]} answer
   */
  return (caption, { results, remark }) => [
    h(
      "section",
      { className: "panel stack", ariaLabel: "Chances" },
      h(
        "div",
        "row spread",
        h("p", { className: "asked", role: "status" }, caption),
        h("label", "check hint", exact, "Exact fractions"),
      ),
      remark && h("p", "", remark),
      comparison(results),
      h("p", "hint", "For one attack, misses included."),
    ),
    damageChart(results),
    results.some(({ by_ac }) => by_ac.length) && acrossArmour(results),
  ];
}
