// Printed lines: the bridge says which rolls one holds, and plays those that the GM picks.

import { h } from "../dom.js";
import { newId } from "../link.js";
import { command } from "../ui/controls.js";
import { signed } from "../words.js";

/** @import { Message, Outcome, PrintedAttack, Routine } from "../protocol.js" */
/** @import { Table } from "../table.js" */

const UNNAMED = { attack: "Attack", damage: "Damage", heal: "Healing" };

/**
 * Several rolls land together or not at all.
 * @param {Table} table
 * @param {Message[]} rolls
 * @param {Message} shared
 * @returns {Promise<Outcome[]>}
 */
export async function play(table, rolls, shared) {
  if (rolls.length === 1)
    return [await table.send({ ...rolls[0], ...shared })].flatMap((one) => one ?? []);
  const group = newId();
  const events = rolls.map((roll, at) => ({ ...roll, ...shared, group, id: `${group}.${at + 1}` }));
  await table.send({ type: "batch", id: group, events });
  return [];
}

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

/**
 * One of a line's alternatives, with a button for each of its rolls and one for them all.
 * @param {Routine} routine
 * @param {(rolls: PrintedAttack[]) => Promise<void>} roll
 */
export function routineButtons({ text, attacks }, roll) {
  const isSingle = attacks.length === 1;
  const singles = distinct(attacks).map((attack, at, all) => {
    const element = command(rollName(attack), () => roll([attack]), isSingle ? "primary" : "");
    // As the book prints them: Longsword +16, +11, +6.
    if (attack.bonus !== undefined && at > 0 && attack.name === all[at - 1]?.name) {
      Object.assign(element, { ariaLabel: rollName(attack), textContent: signed(attack.bonus) });
    }
    return element;
  });
  const whole = !isSingle && command("Full attack", () => roll(attacks), "primary");
  return h(
    "div",
    { className: "routine", role: "group", ariaLabel: text },
    h("p", "hint", text),
    h("div", "row", ...singles, whole),
  );
}
