// The figures of a result, and how they are written.

import { OWN_RULES } from "../words.js";

/** @import { Figure, Forecast } from "../protocol.js" */

/**
 * For one roll, for several targets, for a full attack where that differs, and over a column.
 * @type {Record<Figure, {one: string, all: string, round?: string, column: string}>}
 */
export const TITLES = {
  hit: { one: "Hit", all: "Anyone hit", round: "Any hit", column: "Hit" },
  critical: { one: "Critical", all: "Any critical", round: "Any critical", column: "Critical" },
  fumble: { one: "Fumble", all: "Any fumble", round: "Any fumble", column: "Fumble" },
  resisted: {
    one: "Spell resisted",
    all: "Anyone resists",
    round: "Any spell resisted",
    column: "Resists",
  },
  saved: {
    one: "Saving throw made",
    all: "Anyone saves",
    round: "Any saving throw made",
    column: "Saves",
  },
  massive: {
    one: "Massive damage save",
    all: "Any massive damage save",
    round: "Any massive damage save",
    column: "Massive",
  },
  down: { one: "Down or dead", all: "Anyone falls", column: "Down or dead" },
  dead: { one: "Dead", all: "Anyone dies", column: "Dead" },
  mean_damage: {
    one: "Mean damage",
    all: "Mean damage to all",
    round: "Mean damage in all",
    column: "Mean damage",
  },
  mean_healed: {
    one: "Mean healing",
    all: "Mean healing to all",
    round: "Mean healing in all",
    column: "Mean healing",
  },
};

export const FIGURES = /** @type {Figure[]} */ (Object.keys(TITLES));

/** @param {Forecast[]} results */
export function areSeveral(results) {
  return results.some(({ parts }) => parts.length > 1);
}

/** @param {Forecast[]} results */
export function areFullAttacks(results) {
  return results.some(({ attacks }) => attacks.length);
}

/**
 * @param {Figure} figure
 * @param {Forecast[]} results
 */
export function titleOf(figure, results) {
  const { one, all, round = one } = TITLES[figure];
  if (areSeveral(results)) return all;
  return areFullAttacks(results) ? round : one;
}

/**
 * Without those that have nothing to do with the question, such as a fireball's criticals.
 * @param {Forecast[]} results
 */
export function figuresWorthShowing(results) {
  const parts = results.flatMap((result) => result.parts);
  return FIGURES.filter((figure) => {
    if (figure === "fumble") return new Set(results.map(({ exact }) => exact.fumble)).size > 1;
    if (["hit", "critical"].includes(figure) && areSeveral(results)) {
      return parts.some((part) => part[figure] > 0 && part[figure] < 1);
    }
    const isRare = ["resisted", "saved", "mean_healed"].includes(figure);
    return !isRare || parts.some((part) => part[figure]);
  });
}

/** @param {Figure} figure */
export function isAMean(figure) {
  return figure.startsWith("mean");
}

/** @param {Forecast} forecast */
export function packName({ rules }) {
  return rules ?? OWN_RULES;
}

/**
 * Never rounds a chance to impossible or to certain.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.0001) return "<0.01%";
  if (chance < 1 && chance > 0.9999) return ">99.99%";
  return `${(chance * 100).toFixed(2)}%`;
}

/** @param {number} number */
export function briefly(number) {
  return String(Number(number.toPrecision(3)));
}

/** @param {number} chance */
export function briefPercent(chance) {
  return `${briefly(chance * 100)}%`;
}
