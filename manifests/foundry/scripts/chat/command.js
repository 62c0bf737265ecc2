// `/bridge Longsword +7 melee (1d8+3)`, `/bridge heal 8`, `/bridge effect Haste 5 rounds`, on the
// current targets. The command becomes a chat message, and so is checked like any other roll.

import { bridge } from "../bridge.js";
import { targeted, tokenAt } from "../creatures.js";
import { h } from "../dom.js";
import { Question } from "../question.js";
import { MODULE, say } from "../words.js";
import { gmIds } from "./whispers.js";

/** @import { Roll, Use } from "../systems/adapter.js" */

/**
 * @param {string} typed From version 14 this is HTML.
 * @returns {false | undefined} False stops Foundry from reading it too.
 */
export function onChatCommand(typed) {
  const text = new DOMParser().parseFromString(typed, "text/html").body.textContent ?? "";
  const command = text.trim().match(/^\/bridge(?:\s+(.*))?$/is);
  if (!command) return undefined;
  if (command[1]) attack(command[1]);
  else ui.notifications.info(say("Notice.Usage"));
  return false;
}

/**
 * A GM's line is whispered even for an open roll: it has a monster's numbers, or names its spell.
 * @param {string} line
 */
export async function attack(line) {
  /** @type {ChatMessage.CreateData} */
  const data = { content: h("p", "", line).outerHTML, speaker: ChatMessage.getSpeaker() };
  applyRollMode(data);
  const open = game.user.isGM && !data.blind && !Object(data.whisper).length;
  const flags = { [MODULE]: { command: { line, targets: targeted(), open } } };
  await ChatMessage.create({ ...data, flags, ...(open && { whisper: gmIds() }) });
}

/** @param {ChatMessage} message */
export function isHiddenRoll(message) {
  return message.blind || (message.whisper.length > 0 && !message.getFlag(MODULE, "command")?.open);
}

/**
 * @param {ChatMessage} message
 * @param {import("../question.js").Choices} choices
 * @returns {Promise<Use | null>}
 */
export async function readCommand(message, choices) {
  const command = message.getFlag(MODULE, "command");
  if (!command) return null;
  const targets = command.targets.map(tokenAt);
  return {
    attacker: ChatMessage.getSpeakerActor(message.speaker),
    targets: targets.every((token) => token !== null) ? targets : [],
    rolls: await rollsOf(command.line, choices.routine),
    ranged: false, // each roll of a line says so itself
    iterative: false,
  };
}

/**
 * What a player declares with no attack roll behind it is for the GM to decide.
 * @param {ChatMessage} message
 * @param {Roll[]} rolls
 * @param {TokenDocument[]} targets
 * @param {import("../question.js").Choices} choices
 */
export function requireLeave(message, rolls, targets, { allowed }) {
  const typed = message.getFlag(MODULE, "command")?.line;
  const line = typed ?? (rolls[0]?.coup_de_grace ? say("Token.CoupDeGrace") : "");
  if (!line || line === allowed || message.author?.isGM) return;
  if (rolls.every((roll) => roll.type === "attack" && !roll.coup_de_grace)) return;
  const names = targets.map(({ name }) => name).join(", ");
  const text = say("Question.Leave", { author: message.author?.name ?? "?", line, names });
  const terms = { allowed: line, targets: targets.map(({ uuid }) => uuid) };
  throw new Question("leave", text, { terms });
}

/**
 * @param {string} line
 * @param {number} [chosen]
 * @returns {Promise<Roll[]>}
 */
async function rollsOf(line, chosen) {
  const { routines } = await bridge.query("line", { line });
  const routine = routines[routines.length === 1 ? 0 : (chosen ?? -1)];
  if (routine) return routine.attacks;
  const labels = routines.map(({ text }) => text);
  throw new Question("routine", say("Question.Routine"), { labels });
}

/** @param {ChatMessage.CreateData} data */
function applyRollMode(data) {
  // @ts-expect-error: new in version 14, and the published types are for 13
  if (game.release.generation >= 14) ChatMessage.applyMode(data);
  else ChatMessage.applyRollMode(data, game.settings.get("core", "rollMode"));
}
