// From a chat message to the bridge's events, or to the question that has to be answered first.

import { readCommand, requireLeave } from "./chat/command.js";
import {
  combatantsOf,
  describeAttacker,
  describeTarget,
  nameOf,
  tokenAt,
  tokensOf,
} from "./creatures.js";
import { inThisWorld, localPart } from "./ids.js";
import { Question } from "./question.js";
import { adapter } from "./systems/index.js";
import { say } from "./words.js";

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
  const targets = choices.targets?.map(tokenAt).filter((token) => token !== null) ?? use.targets;
  if (!targets.length) throw new Question("target", say("Question.NoTarget"));
  requireLeave(message, use.rolls, targets, choices);

  const isAimed = use.rolls.some((roll) => roll.type === "attack" || roll.source === "weapon");
  if (!isAimed) {
    const pools = new Map(targets.map((token) => [token.actor?.uuid, token]));
    return [...pools].flatMap(([pool, token]) =>
      use.rolls.map((roll, index) => event(message, use, roll, `${index}.${pool}`, token)),
    );
  }
  const aims = choices.aims?.map(tokenAt) ?? onlyAim(use, targets);
  return use.rolls.flatMap((roll, index) => {
    const token = aims[index];
    return token ? [event(message, use, roll, String(index), token)] : [];
  });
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
  const damage = first.damage.map(({ total, crit_total, ...part }) => part);
  const roll = { ...first, bonus: (first.bonus ?? 0) + penalty, damage, rolled: {} };
  return event(message, use, roll, `extra${penalty}`, token);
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
  const { author } = message;
  if (use && !(author && (author.isGM || use.attacker?.testUserPermission(author, "OWNER")))) {
    throw new Question("untrusted", say("Question.Untrusted", { author: author?.name ?? "?" }));
  }
  return use;
}

/**
 * @param {Use} use
 * @param {TokenDocument[]} targets
 */
function onlyAim(use, targets) {
  if (targets.length === 1) return use.rolls.map(() => targets[0]);
  throw new Question("aim", say("Question.Aim"), {
    labels: use.rolls.map(({ name = "", bonus }, index) =>
      `${index + 1}. ${name} ${bonus === undefined ? "" : signed(bonus)}`.trim(),
    ),
    targets: targets.map(({ uuid, name }) => ({ uuid, name })),
  });
}

/**
 * @param {ChatMessage} message
 * @param {Use} use
 * @param {Roll} roll
 * @param {string} suffix
 * @param {TokenDocument} token
 */
function event(message, use, roll, suffix, token) {
  const target = describeTarget(token, use);
  const combat = combatantsOf(target.id).find(({ combat }) => combat.started)?.combat;
  const { attacker } = use;
  const { alias } = message.speaker;
  const actingTokens = attacker ? tokensActing(attacker, message, token.parent) : [];
  const isUnseen = [token, ...actingTokens].some(({ hidden }) => hidden);
  return {
    ...roll,
    ...(use.ranged && roll.type !== "heal" && { ranged: true }),
    id: inThisWorld(`${message.id}.${suffix}`),
    group: message.id,
    attacker: attacker
      ? describeAttacker(attacker, actingTokens[0]?.name ?? (alias || nameOf(attacker)))
      : { id: "nobody", name: alias ?? "" },
    target,
    secret: message.blind || message.whisper.length > 0 || isUnseen,
    ...(combat && { encounter: combat.id, round: combat.round }),
  };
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

/** @param {number} number */
function signed(number) {
  return number < 0 ? String(number) : `+${number}`;
}
