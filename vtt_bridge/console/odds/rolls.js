// The rolls of a printed line, as a menu names them.

import { signed } from "../words.js";

/** @import { PrintedAttack } from "../protocol.js" */

const UNNAMED = { attack: "Attack", damage: "Damage", heal: "Healing" };

/**
 * Each roll once: `2 claws` are one claw.
 * @param {PrintedAttack[]} rolls
 */
export function distinct(rolls) {
  return [...new Map(rolls.map((roll) => [JSON.stringify(roll), roll])).values()];
}

/** @param {PrintedAttack} roll */
export function rollName({ type, name, bonus }) {
  return `${name || UNNAMED[type]}${bonus === undefined ? "" : ` ${signed(bonus)}`}`;
}
