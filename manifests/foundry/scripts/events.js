// From a chat message to the bridge's events, or to the question that has to be answered first.

import { aimsOf, targetsOf } from "./aiming.js";
import { isHiddenRoll, readCommand, requireLeave } from "./chat/command.js";
import { fightOf } from "./combat/records.js";
import { asCoupDeGrace } from "./coup-de-grace.js";
import {
  describeAttacker,
  describeTarget,
  NOBODY,
  nameOf,
  tokenAt,
  tokensOf,
} from "./creatures.js";
import { watch } from "./hand-edits.js";
import { inThisWorld, localPart } from "./ids.js";
import { Question } from "./question.js";
import { adapter } from "./systems/index.js";
import { MODULE, say } from "./words.js";

/** @import { Choices } from "./question.js" */
/** @import { Roll, Use } from "./systems/adapter.js" */

/**
 * An event's id is made from its message, so that it is applied once, whoever sends it and when.
 * @param {ChatMessage} message
 * @param {Choices} choices
 */
export async function eventsOf(message, choices = {}) {
  const use = await useOf(message, choices);
  if (!use) return [];
  const targets = await targetsOf(use, choices);
  requireLeave(message, use.rolls, targets, choices);
  const aims = aimsOf(use, targets, choices);
  const events = [];
  for (const [index, roll] of use.rolls.entries()) {
    const tokens = aims[index];
    if (tokens?.length) events.push(await event(message, use, roll, String(index), tokens));
  }
  return events;
}

/**
 * The weapon's first attack again, at a penalty and with no dice, for the bridge to roll.
 * @param {ChatMessage} message
 * @param {number} penalty
 * @param {TokenDocument} token
 */
export function extraAttack(message, penalty, token) {
  const use = adapter().readMessage(message);
  const first = use?.rolls[0];
  if (!use || !first?.damage?.every((part) => part.formula)) {
    throw new Error(say("Notice.NoFormula"));
  }
  const damage = first.damage.map(({ total, crit_total, faces, crit_faces, ...part }) => part);
  const roll = { ...first, bonus: (first.bonus ?? 0) + penalty, damage, rolled: {} };
  return event(message, use, roll, `extra${penalty}`, [token]);
}

/**
 * The chat message that an event came from, if it did.
 * @param {string} eventId
 */
export function messageOf(eventId) {
  return game.messages.get(localPart(eventId).split(".")[0] ?? "");
}

/**
 * @param {ChatMessage} message
 * @param {Choices} choices
 */
async function useOf(message, choices) {
  const use = (await readCommand(message, choices)) ?? adapter().readMessage(message);
  if (!use) return null;
  const { author } = message;
  if (!(author && (author.isGM || use.attacker?.testUserPermission(author, "OWNER")))) {
    throw new Question("untrusted", say("Question.Untrusted", { author: author?.name ?? "?" }));
  }
  return asCoupDeGrace(use, message);
}

/**
 * @param {ChatMessage} message
 * @param {Use} use
 * @param {Roll} roll
 * @param {string} suffix
 * @param {TokenDocument[]} tokens
 */
async function event(message, use, roll, suffix, tokens) {
  const { creatures, keys, isUnseen } = targeting(tokens, use);
  const acting = use.attacker ? tokensActing(use.attacker, message, tokens[0]?.parent ?? null) : [];
  const attacker = attackerOf(message, use, roll, acting);
  return {
    ...roll,
    ...(use.ranged && roll.type !== "heal" && { ranged: true }),
    ...keys,
    ...(await fightOf([...creatures, attacker?.id ?? ""], message.getFlag(MODULE, "during"))),
    id: inThisWorld(`${message.id}.${suffix}`),
    group: message.id,
    attacker,
    secret: isHiddenRoll(message) || isUnseen || acting.some(({ hidden }) => hidden),
  };
}

/**
 * Linked tokens share their hit points, and so are one target, which is seen if any of them is.
 * @param {TokenDocument[]} tokens
 * @param {Use} use
 */
function targeting(tokens, use) {
  const hiddenFirst = tokens.toSorted((one, other) => Number(other.hidden) - Number(one.hidden));
  const pools = new Map([...tokens, ...hiddenFirst].map((token) => [token.actor?.uuid, token]));
  const chosen = [...pools.values()];
  const targets = chosen.map((token) => describeTarget(token, use));
  targets.forEach(watch);
  const hidden = targets.filter((_, at) => chosen[at]?.hidden);
  const each = Object.fromEntries(hidden.map(({ id }) => [id, { secret: true }]));
  return {
    creatures: targets.map(({ id }) => id),
    keys: targets.length > 1 ? { targets, each } : { target: targets[0] },
    isUnseen: hidden.length === targets.length,
  };
}

/**
 * Only an attack has to have one. An effect without a caster is timed by its bearer's turns, and a
 * house rule about the attacker passes over a fall.
 * @param {ChatMessage} message
 * @param {Use} use
 * @param {Roll} roll
 * @param {TokenDocument[]} acting
 */
function attackerOf({ speaker: { alias } }, { attacker }, { type }, acting) {
  if (type === "rest" || (type !== "attack" && !attacker)) return undefined;
  if (!attacker) return { id: NOBODY, name: alias ?? "" };
  return describeAttacker(attacker, acting[0]?.name ?? (alias || nameOf(attacker)));
}

/**
 * The speaker's token or, for a roll from the sidebar, those that it could have been.
 * @param {Actor} attacker
 * @param {ChatMessage} message
 * @param {Scene | null} scene
 */
function tokensActing(attacker, { speaker }, scene) {
  const speaking = tokenAt(`Scene.${speaker.scene}.Token.${speaker.token}`);
  return speaking?.actor?.uuid === attacker.uuid ? [speaking] : tokensOf(attacker, scene);
}
