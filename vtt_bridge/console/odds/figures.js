// The six figures of a result, and how they are written.

import { OWN_RULES } from "../words.js";

/** @import { Figure, Forecast } from "../protocol.js" */

/** @type {Record<Figure, string>} */
export const TITLES = {
  hit: "Hit",
  critical: "Critical",
  massive: "Massive damage save",
  down: "Down or dead",
  dead: "Dead",
  mean_damage: "Mean damage",
};

export const FIGURES = /** @type {Figure[]} */ (Object.keys(TITLES));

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
