// A player answers a save with a real roll in chat, which the GM's browser passes on. It is either
// the bare die that our button rolls, or a whole save from the system's own card or sheet.

import { bridge } from "./bridge.js";
import { gmSections } from "./chat/cards.js";
import { whisperToGms } from "./chat/whispers.js";
import { actorOf, creatureId } from "./creatures.js";
import { messageOf } from "./events.js";
import { concernsThisWorld, inThisWorld } from "./ids.js";
import { partsOf } from "./parts.js";
import { adapter } from "./systems/index.js";
import { MODULE, say } from "./words.js";

/** @import { EventOutcome } from "./protocol.js" */

/**
 * One target's open save. Its `kind` tells it from the one that the damage may force next, which
 * has none. Its die is a d20 unless it has `sides`.
 * @typedef {{part: string, kind?: string, sides?: number}} Ask
 */

/** @typedef {Ask & {of: string, dc?: number, secret?: boolean}} OpenSave */

/**
 * Those that players may know of.
 * @param {Pick<EventOutcome, "event" | "parts">} outcome
 * @returns {Ask[]}
 */
export function publicAsks(outcome) {
  return savesOf(outcome).flatMap(({ part, kind, sides, secret }) =>
    secret ? [] : { part, kind, sides },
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
  return Boolean(message.getFlag(MODULE, "save") ?? adapter().readSave?.(message));
}

/** @param {ChatMessage} message */
export async function answerSave(message) {
  const save = (await openSaves()).find((open) => isFor(message, open));
  if (!save || (await send(message, save))) return;
  if (answerOf(message, save)) return; // it has counted for another already
  await whisperToGms(say("Notice.NotTheirSave", { author: message.author?.name ?? "?" }));
}

/**
 * Of those that were rolled before the bridge asked, or while nobody listened, the first counts.
 * @param {ChatMessage[]} messages
 */
export async function answerEarlierSaves(messages) {
  const answers = messages.filter(isSaveAnswer);
  for (const save of answers.length ? await openSaves() : []) {
    for (const message of answers) if (isFor(message, save) && (await send(message, save))) break;
  }
}

/** @returns {Promise<OpenSave[]>} */
async function openSaves() {
  const { waiting } = await bridge.query("table");
  return waiting.filter(({ event }) => concernsThisWorld(event)).flatMap(savesOf);
}

/**
 * @param {Pick<EventOutcome, "event" | "parts">} outcome
 * @returns {OpenSave[]}
 */
function savesOf(outcome) {
  return partsOf(outcome).flatMap(({ save, secret, target: part }) =>
    save ? { ...save, of: outcome.event.id, part, secret } : [],
  );
}

/**
 * @param {ChatMessage} message
 * @param {OpenSave} save
 */
function isFor(message, save) {
  const of = message.getFlag(MODULE, "save");
  if (!of) return isTheSystemsFor(message, save);
  // Up to version 0.4.0, a roll named only its event.
  const { part, kind } = message.getFlag(MODULE, "ask") ?? { part: save.part };
  return !save.secret && of === save.of && part === save.part && kind === save.kind;
}

/**
 * One from a card that has another DC, or that is another card, is against something else.
 * @param {ChatMessage} message
 * @param {OpenSave} save
 */
function isTheSystemsFor(message, { of, part, kind = "fortitude", dc }) {
  const rolled = adapter().readSave?.(message);
  const actor = ChatMessage.getSpeakerActor(message.speaker);
  const cause = messageOf(of) ?? game.messages.find((each) => showsEvent(each, of));
  if (!rolled || !actor || !cause || creatureId(actor) !== part) return false;
  const ids = game.messages.map(({ id }) => id);
  const isLater = ids.indexOf(message.id ?? "") > ids.indexOf(cause.id);
  const isOfIt = (rolled.dc ?? dc) === dc && (rolled.card ?? cause.id) === cause.id;
  return rolled.kind === kind && isLater && isOfIt;
}

/**
 * @param {ChatMessage} message
 * @param {string} eventId
 */
function showsEvent(message, eventId) {
  return gmSections(message).some(({ dataset }) => dataset.event === eventId);
}

/**
 * Only from the PC's owner or a GM, and only with the die that is asked for.
 * @param {ChatMessage} message
 * @param {OpenSave} save
 */
function answerOf(message, save) {
  const { author, rolls } = message;
  const isOwner = author && actorOf(save.part)?.testUserPermission(author, "OWNER");
  if (!(author?.isGM || isOwner)) return null;
  if (!message.getFlag(MODULE, "save")) return adapter().readSave?.(message)?.answer ?? null;
  return rolls.length === 1 && isBareDie(rolls[0], save.sides) ? { roll: rolls[0]?.total } : null;
}

/** @param {import("./systems/untrusted.js").Raw} roll */
function isBareDie({ terms, total }, sides = 20) {
  const [die, ...others] = terms;
  const isOneDie = die?.faces === sides && die.results?.length === 1 && !others.length;
  const isFace = Number.isInteger(total) && total >= 1 && total <= sides;
  return isOneDie && isFace && !die.modifiers?.length && die.results[0]?.result === total;
}

/**
 * Whether it has counted, now and not before.
 * @param {ChatMessage} message
 * @param {OpenSave} save
 */
async function send(message, save) {
  const answer = answerOf(message, save);
  const keys = {
    type: "save",
    id: inThisWorld(`${message.id}.save`),
    of: save.of,
    part: save.part,
  };
  return answer !== null && !(await bridge.send({ ...keys, ...answer })).repeat;
}
