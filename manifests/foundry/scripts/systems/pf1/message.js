import { say } from "../../words.js";
import { blow, d20s, furtherArrow, healing } from "../blows.js";
import { amountOf, d20Of } from "../rolls.js";
import { Unreadable } from "../unreadable.js";
import { decoded, documentAt, list, records, tokensAt, wholeNumber } from "../untrusted.js";
import { Action } from "./action.js";
import { damageOf } from "./damage.js";

/**
 * @typedef {import("../untrusted.js").Raw} Raw
 * @typedef {import("../adapter.js").Use} Use
 * @typedef {import("../blows.js").Aim} Aim
 */

export const APPLY_BUTTONS = '[data-action="applyDamage"]';

/**
 * @param {Raw} message
 * @returns {Use | null}
 */
export function readMessage(message) {
  // As stored: on the live message, pf1 has put Roll objects and shims in place of the data.
  const { system, flags, rolls } = JSON.parse(JSON.stringify(message));
  const card = system?.rolls?.attacks ? system : flags?.pf1?.metadata;
  if (card?.rolls?.attacks) return readCard(card);
  const health = (system?.subject ?? flags?.pf1?.subject)?.health;
  if (health) return readCommand(message.speaker, rolls?.[0], health);
  if (message.content.includes('data-action="applyDamage"')) throw new Unreadable("Layout");
  return null;
}

/**
 * @param {Raw} card
 * @returns {Use | null}
 */
function readCard(card) {
  if (!Array.isArray(card.rolls.attacks)) throw new Unreadable("Layout");
  const rows = records(card.rolls.attacks, "rolls.attacks");
  if (!rows.some((row) => list(row.damage ?? [], "damage").length)) return null;

  const attacker = documentAt(card.actor, "Actor");
  if (!attacker) throw new Unreadable("AttackerGone");
  const action = new Action(attacker, card);
  if (action.isManoeuvre) return null;

  const targets = tokensAt(list(card.targets ?? [], "targets"));
  const means = action.means(card);
  const rolls = rollsOf(rows, action, means);
  if (!rolls.length) return null;
  const { isRanged: ranged, isIterative: iterative } = action;
  const { ignoresResistance } = means;
  const template = typeof card.template === "string" ? card.template : undefined;
  return { attacker, targets, template, rolls, ranged, iterative, ignoresResistance };
}

/**
 * @param {Raw[]} rows
 * @param {Action} action
 * @param {import("../blows.js").Means} means
 */
function rollsOf(rows, action, means) {
  const first = rows.find((row) => row.attack);
  return rows.flatMap((row) => {
    const { parts, multiplier } = damageOf(row, action);
    if (action.isHealing) return [healing(means, parts)];
    // Among attacks, a row without a d20 is Manyshot's second arrow.
    const aim = row.attack ? aimOf(row, multiplier) : first && furtherArrow(aimOf(first, 1));
    const misfire = row.ammo?.misfire ? [say("Allows.Misfire")] : [];
    return blow({ ...means, doubts: misfire }, aim, parts);
  });
}

/**
 * @param {Raw} row
 * @param {number} multiplier
 * @returns {Aim}
 */
function aimOf({ attack, critConfirm }, multiplier) {
  const threat = wholeNumber(attack.options?.critical, "attack.options.critical");
  const confirms = critConfirm && !isDefenceDC(critConfirm);
  return {
    ...d20s(d20Of(attack, "attack"), confirms ? d20Of(critConfirm, "critConfirm") : null),
    threat: Math.min(threat, 20),
    multiplier: threat > 20 ? 1 : multiplier,
  };
}

/**
 * With confirmation rolls switched off, a DC stands in their place, and the bridge rolls its own.
 * @param {Raw} roll
 */
function isDefenceDC(roll) {
  const settings = /** @type {Raw} */ (game.settings);
  return roll.terms?.[0]?.faces !== 20 && !settings.get("pf1", "critConfirm");
}

/**
 * The system's `/damage` and `/heal`, which name no targets.
 * @param {Raw} speaker
 * @param {unknown} roll
 * @param {unknown} health
 * @returns {Use}
 */
function readCommand(speaker, roll, health) {
  if (health !== "damage" && health !== "healing") throw new Unreadable("Layout");
  const part = { ...amountOf(decoded(roll, "rolls"), "rolls"), types: [] };
  return {
    attacker: ChatMessage.getSpeakerActor(speaker),
    targets: [],
    rolls:
      health === "damage"
        ? blow({ source: "other" }, null, [part])
        : [healing({ source: "other" }, [part])],
    ranged: false,
    iterative: false,
  };
}
