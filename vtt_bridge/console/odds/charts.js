import { extent } from "../charts/axes.js";
import { columnChart } from "../charts/bar-chart.js";
import { lineChart } from "../charts/line-chart.js";
import { h } from "../dom.js";
import {
  areSeveral,
  briefly,
  briefPercent,
  isAMean,
  packName,
  percent,
  titleOf,
} from "./figures.js";

/** @import { Figure, Forecast } from "../protocol.js" */

/** Among all the packs. Any more would be too thin to see on a phone. */
const MOST_COLUMNS = 96;

/**
 * No damage at all is told in words, as its column would dwarf the rest.
 * @param {Forecast[]} results
 */
export function damageChart(results) {
  const amounts = results.flatMap(({ damage }) => damage.map(([amount]) => amount)).filter(Boolean);
  if (!amounts.length) return h("p", "panel hint", "This never does any damage.");

  const bands = bandsOver(extent(amounts), Math.floor(MOST_COLUMNS / results.length));
  const chart = columnChart({
    title: areSeveral(results) ? "Spread of the damage to all" : "Spread of damage",
    categories: bands.map(([least, most]) => (least === most ? `${least}` : `${least}–${most}`)),
    series: results.map((result) => ({
      name: packName(result),
      values: bands.map((band) => chanceWithin(result, band)),
    })),
    format: briefPercent,
    height: 180,
  });
  const harmless = results.map((one) => `${packName(one)} ${percent(chanceWithin(one, [0, 0]))}`);
  return h("div", "panel stack", chart, h("p", "hint", `No damage: ${harmless.join(" · ")}`));
}

/**
 * @param {Forecast[]} results
 * @param {Figure} figure
 */
export function armourChart(results, figure) {
  return lineChart({
    title: `${titleOf(figure, results)}, by armour class`,
    xName: "AC",
    series: results.map((result) => ({
      name: packName(result),
      points: result.by_ac.map((row) => [row.ac, row[figure]]),
    })),
    format: isAMean(figure) ? briefly : briefPercent,
    height: 200,
  });
}

/**
 * @param {[number, number]} range
 * @param {number} atMost
 * @returns {[least: number, most: number][]}
 */
function bandsOver([least, most], atMost) {
  const span = most - least + 1;
  const width = Math.ceil(span / atMost);
  return Array.from({ length: Math.ceil(span / width) }, (_, index) => {
    const start = least + index * width;
    return [start, Math.min(start + width - 1, most)];
  });
}

/**
 * @param {Forecast} forecast
 * @param {[number, number]} band
 */
function chanceWithin({ damage }, [least, most]) {
  return damage
    .filter(([amount]) => least <= amount && amount <= most)
    .reduce((sum, [, chance]) => sum + chance, 0);
}
