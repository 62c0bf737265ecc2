// The bridge's answer: the packs' figures side by side, those of each target, and charts.

import { h, region } from "../dom.js";
import { field, offer, select, toggle } from "../ui/controls.js";
import { armourChart, damageChart } from "./charts.js";
import { comparison, targetTables } from "./comparison.js";
import { areSeveral, FIGURES, figuresWorthShowing, TITLES } from "./figures.js";

/** @import { Answers, Figure, Forecast } from "../protocol.js" */

const ONE_ROLL = "The damage is rolled once for all, and each saves for itself.";

/** @type {(figures: Figure[]) => import("../ui/controls.js").Choice[]} */
const choicesOf = (figures) => figures.map((name) => [name, TITLES[name].one]);

/** @type {(result: Forecast) => boolean} */
const dependsOnArmour = ({ by_ac }) => by_ac.some(({ hit }) => hit > 0 && hit < 1);

/** Its controls outlive each answer, so that the next is shown in the same way. */
export function oddsAnswer() {
  const exact = toggle("exactly");
  const figure = select(choicesOf(FIGURES));
  figure.value = "down";

  /** @param {Forecast[]} results */
  function acrossArmour(results) {
    const holder = h("div");
    offer(figure, choicesOf(figuresWorthShowing(results)));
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
      h("p", "hint", areSeveral(results) ? ONE_ROLL : "For one attack, misses included."),
    ),
    areSeveral(results) && region("Each target", "panel stack", ...targetTables(results)),
    damageChart(results),
    results.some(dependsOnArmour) && acrossArmour(results),
  ];
}
