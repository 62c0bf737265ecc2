// What a creature's lines can do, as a menu names it: each full attack, and then each roll.

import { signed } from "../words.js";

/** @import { Message, PrintedAttack, Routine } from "../protocol.js" */

/** @typedef {{name: string, keys: Message}} Use Its keys go into the query's `attack`. */

const UNNAMED = { attack: "Attack", damage: "Damage", heal: "Healing" };

/**
 * Each once: `2 claws` are one claw.
 * @param {{line: string, routines: Routine[]}[]} lines
 * @returns {Use[]}
 */
export function usesOf(lines) {
  const full = lines.flatMap(({ line, routines }) =>
    routines.flatMap(({ text, attacks }, choice) =>
      attacks.length > 1 ? { name: `Full attack: ${text}`, keys: { line, choice } } : [],
    ),
  );
  const rolls = lines.flatMap(({ routines }) => routines.flatMap(({ attacks }) => attacks));
  const distinct = new Map(rolls.map((roll) => [JSON.stringify(roll), roll])).values();
  return [...full, ...[...distinct].map((roll) => ({ name: rollName(roll), keys: { ...roll } }))];
}

/** @param {PrintedAttack} roll */
function rollName({ type, name, bonus }) {
  return `${name || UNNAMED[type]}${bonus === undefined ? "" : ` ${signed(bonus)}`}`;
}
