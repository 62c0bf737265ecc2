// The bridge's answer: the packs' figures side by side, those of each target or attack, and charts.

import { h, region } from "../dom.js";
import { field, offer, select, toggle } from "../ui/controls.js";
import { armourChart, damageChart } from "./charts.js";
import { comparison, tablesOfEach } from "./comparison.js";
import { areFullAttacks, areSeveral, FIGURES, figuresWorthShowing, titleOf } from "./figures.js";

/** @import { Answers, Figure, Forecast } from "../protocol.js" */

const ONE_ROLL = "The damage is rolled once for all, and each saves for itself.";

const A_ROUND = "For the whole round, which stops once the target is dropped.";
const NOT_MADE =
  "An attack that isn’t made counts as a miss, so the damage adds up to the round’s.";

/** @type {(figures: Figure[], results: Forecast[]) => import("../ui/controls.js").Choice[]} */
const choicesOf = (figures, results) => figures.map((name) => [name, titleOf(name, results)]);

/** @param {Forecast[]} results */
function scopeOf(results) {
  if (areSeveral(results)) return ONE_ROLL;
  return areFullAttacks(results) ? A_ROUND : "For one attack, misses included.";
}

/** @type {(result: Forecast) => boolean} */
const dependsOnArmour = ({ by_ac }) => by_ac.some(({ hit }) => hit > 0 && hit < 1);

/** Its controls outlive each answer, so that the next is shown in the same way. */
export function oddsAnswer() {
  const exact = toggle("exactly");
  const figure = select(choicesOf(FIGURES, []));
  figure.value = "down";

  /** @param {Forecast[]} results */
  function acrossArmour(results) {
    const holder = h("div");
    offer(figure, choicesOf(figuresWorthShowing(results), results));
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
      h("p", "hint", scopeOf(results)),
    ),
    areSeveral(results) && region("Each target", "panel stack", ...tablesOfEach(results, "parts")),
    areFullAttacks(results) &&
      region(
        "Each attack",
        "panel stack",
        ...tablesOfEach(results, "attacks"),
        h("p", "hint", NOT_MADE),
      ),
    damageChart(results),
    results.some(dependsOnArmour) && acrossArmour(results),
  ];
}
