// A player answers a save with a real roll in chat, which the GM's browser passes on.

import { bridge } from "./bridge.js";
import { whisperToGms } from "./chat/whispers.js";
import { actorOf } from "./creatures.js";
import { concernsThisWorld, inThisWorld } from "./ids.js";
import { partsOf } from "./parts.js";
import { MODULE, say } from "./words.js";

/** @import { EventOutcome } from "./protocol.js" */

/**
 * One target's open save. Its `kind` tells it from the one that the damage may force next, which
 * has none. Its die is a d20 unless it has `sides`.
 * @typedef {{part: string, kind?: string, sides?: number}} Ask
 */

/** @typedef {Ask & {of: string}} OpenSave */

/**
 * Those that players may know of.
 * @param {Pick<EventOutcome, "event" | "parts">} outcome
 * @returns {Ask[]}
 */
export function publicAsks(outcome) {
  return partsOf(outcome).flatMap(({ save, secret, target }) =>
    save && !secret ? { part: target, kind: save.kind, sides: save.sides } : [],
  );
}

/** @param {Ask} ask */
export function saveName({ kind = "fortitude" }) {
  return say(`Saves.${kind}`);
}

/**
 * @param {OpenSave} open
 * @param {Actor} actor
 */
export async function rollSave({ of, ...ask }, actor) {
  const roll = await new Roll(`1d${ask.sides ?? 20}`).evaluate();
  const flavor = ask.kind === "stabilise" ? "Card.StabiliseFlavor" : "Card.SaveFlavor";
  await roll.toMessage({
    speaker: ChatMessage.getSpeaker({ actor }),
    flavor: say(flavor, { save: saveName(ask) }),
    flags: { [MODULE]: { save: of, ask } },
  });
}

/** @param {ChatMessage} message */
export function isSaveAnswer(message) {
  return Boolean(message.getFlag(MODULE, "save"));
}

/** @param {ChatMessage} message */
export async function answerSave(message) {
  const save = (await openSaves()).find((open) => isFor(message, open));
  if (!save) return;
  if (mayAnswer(message, save)) await send(message, save);
  else await whisperToGms(say("Notice.NotTheirSave", { author: message.author?.name ?? "?" }));
}

/**
 * The first roll counts, however many were made while nobody listened.
 * @param {ChatMessage[]} messages
 */
export async function answerMissedSaves(messages) {
  for (const save of await openSaves()) {
    const answers = messages.filter((message) => isFor(message, save));
    const first = answers.find((message) => mayAnswer(message, save));
    if (first) await send(first, save);
  }
}

/** @returns {Promise<OpenSave[]>} */
async function openSaves() {
  const { waiting } = await bridge.query("table");
  return waiting
    .filter(({ event }) => concernsThisWorld(event))
    .flatMap((outcome) => publicAsks(outcome).map((ask) => ({ ...ask, of: outcome.event.id })));
}

/**
 * Up to version 0.4.0, a roll named only its event.
 * @param {ChatMessage} message
 * @param {OpenSave} save
 */
function isFor(message, { of, part, kind }) {
  const ask = message.getFlag(MODULE, "ask") ?? { part };
  return message.getFlag(MODULE, "save") === of && ask.part === part && ask.kind === kind;
}

/**
 * Only the PC's owner or a GM, and only with the die that is asked for.
 * @param {ChatMessage} message
 * @param {OpenSave} save
 */
function mayAnswer({ author, rolls }, save) {
  const isOwner = author && actorOf(save.part)?.testUserPermission(author, "OWNER");
  return (author?.isGM || isOwner) && rolls.length === 1 && isBareDie(rolls[0], save.sides);
}

/** @param {import("./systems/untrusted.js").Raw} roll */
function isBareDie({ terms, total }, sides = 20) {
  const [die, ...others] = terms;
  const isOneDie = die?.faces === sides && die.results?.length === 1 && !others.length;
  const isFace = Number.isInteger(total) && total >= 1 && total <= sides;
  return isOneDie && isFace && !die.modifiers?.length && die.results[0]?.result === total;
}

/**
 * @param {ChatMessage} message
 * @param {OpenSave} save
 */
function send({ id, rolls }, { of, part }) {
  const roll = rolls[0]?.total;
  return bridge.send({ type: "save", id: inThisWorld(`${id}.save`), of, part, roll });
}
