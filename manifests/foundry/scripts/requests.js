// What a GM presses on a card. Any GM can, but only one browser is connected, so the others pass
// the request on as a whisper, whose author Foundry vouches for.

import { bridge } from "./bridge.js";
import { whenDrawn } from "./chat/drawing.js";
import { renewCard } from "./chat/old-cards.js";
import { askOnce } from "./chat/questions.js";
import { recentMessages } from "./chat/recent.js";
import { gmIds, whisperToGms } from "./chat/whispers.js";
import { playTurn } from "./combat/turns.js";
import { actorOf, describeTarget, tokenAt } from "./creatures.js";
import { extraAttack } from "./events.js";
import { observe, watch } from "./hand-edits.js";
import { playInOrder } from "./missed.js";
import { fillIn, questionOfMissing } from "./missing.js";
import { enqueue } from "./queue.js";
import { answerEarlierSaves } from "./saves.js";
import { MODULE, say } from "./words.js";

/** @import { Message } from "./protocol.js" */

/**
 * @typedef {object} Order
 * @property {Message} command
 * @property {{path: string[], value: number | string}} [answer] What the button asked for: a number,
 *   or a token's uuid. Its sheet is read only as the command is sent.
 * @property {Message} [followUp]
 */

/**
 * @typedef {Order
 *   | {renew: string}
 *   | {turn: import("./combat/places.js").Place}
 *   | {question: string, choices: import("./question.js").Choices, filled?: number | string | null}
 *   | {extra: number, message: string, token: string}} Request
 */

/** @param {Request} request */
export async function request(request) {
  if (bridge.status !== "elsewhere") return enqueue(() => carryOut(request));
  const flags = { [MODULE]: { request } };
  await ChatMessage.create({ content: say("Notice.Relayed"), whisper: gmIds(), flags });
}

/**
 * @param {ChatMessage} message
 * @returns {boolean} Whether it was a request.
 */
export function onRequest(message) {
  const relayed = message.getFlag(MODULE, "request");
  if (relayed && message.author?.isGM) {
    enqueue(async () => {
      if (bridge.status !== "open" || !game.messages.has(message.id ?? "")) return;
      await carryOut(relayed);
      await whenDrawn(message);
      await message.delete();
    });
  }
  return Boolean(relayed);
}

/**
 * What nobody was connected to hear may no longer be wanted.
 * @param {ChatMessage[]} messages
 */
export async function refuseMissedRequests(messages) {
  const missed = messages.filter((each) => each.author?.isGM && each.getFlag(MODULE, "request"));
  if (missed.length) await whisperToGms(say("Notice.RequestsMissed", { count: missed.length }));
  for (const message of missed) await message.delete();
}

/**
 * @param {Request} request
 * @returns {Promise<void>}
 */
async function carryOut(request) {
  try {
    if (bridge.status !== "open") throw new Error(say("Notice.Offline"));
    if ("question" in request) return await answer(request);
    if ("renew" in request) return await renewCard(request.renew);
    if ("turn" in request) return await playTurn(request.turn);
    if ("extra" in request) {
      const message = game.messages.get(request.message);
      if (!message) throw new Error(say("Notice.Gone"));
      return void (await bridge.send(
        await extraAttack(message, request.extra, token(request.token)),
      ));
    }
    await bridge.send(completed(request));
    if (request.followUp) await bridge.send(request.followUp);
  } catch (error) {
    const question = questionOfMissing(error, request);
    if (question) return askOnce(question);
    // Not a notification, which a GM who pressed in another browser would never see.
    const reason = error instanceof Error ? error.message : String(error);
    await whisperToGms(say("Notice.Refused", { reason }));
  }
}

/** @param {Order} order */
function completed({ command, answer }) {
  if (!answer) return command;
  const { path, value } = answer;
  if (typeof value === "number") return withValue(command, path, value);
  const pointedAt = token(value);
  const creature = describeTarget(pointedAt);
  watch(creature);
  return { ...withValue(command, path, creature), ...(pointedAt.hidden && { secret: true }) };
}

/**
 * @param {Message} message
 * @param {string[]} path
 * @param {unknown} value
 * @returns {Message}
 */
function withValue(message, [key = "", ...rest], value) {
  return { ...message, [key]: rest.length ? withValue(Object(message[key]), rest, value) : value };
}

/** @param {Extract<Request, {question: string}>} request */
async function answer({ question: cardId, choices, filled }) {
  const card = game.messages.get(cardId);
  const question = card?.getFlag(MODULE, "question");
  if (!card || !question) return; // answered already
  const { missing, retry, turns = [] } = question.offer;
  const lacking = missing && actorOf(missing.creature);
  if (lacking && filled !== undefined) await fillIn(lacking, missing.key, filled);
  if (missing && !question.messages.length) {
    await whenDrawn(card);
    await card.delete(); // first, so that it is asked again if the number is still missing
    if (lacking) await observe(lacking); // a button's order carries no sheet
    return retry && carryOut(retry);
  }
  const rolls = question.messages.flatMap((id) => game.messages.get(id) ?? []);
  await playInOrder(rolls, turns, { ...question.choices, ...choices });
  await answerEarlierSaves(recentMessages());
  await whenDrawn(card);
  await card.delete();
}

/** @param {string} uuid */
function token(uuid) {
  const found = tokenAt(uuid);
  if (!found) throw new Error(say("Notice.Gone"));
  return found;
}
