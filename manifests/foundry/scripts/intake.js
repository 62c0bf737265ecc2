// Chat messages in, events out. A system's roll hooks fire only for the one who rolled, so chat is
// all that the GM's browser has to go by.

import { bridge } from "./bridge.js";
import { hasOutcome } from "./chat/apply-buttons.js";
import { ask, wasAskedAbout } from "./chat/questions.js";
import { placeOf } from "./combat/places.js";
import { takeDeclared } from "./coup-de-grace.js";
import { targeted } from "./creatures.js";
import { eventsOf } from "./events.js";
import { isRefusal } from "./link.js";
import { questionOfMissing } from "./missing.js";
import { Question } from "./question.js";
import { enqueue } from "./queue.js";
import { answerSave, isSaveAnswer } from "./saves.js";
import { progress } from "./settings.js";
import { adapter } from "./systems/index.js";
import { MODULE, say } from "./words.js";

/**
 * In the roller's browser, before the message is stored: what will not be known later.
 * @param {ChatMessage} message
 */
export function noteCircumstances(message) {
  if (!mayBeRoll(message)) return;
  const during = game.combat && placeOf(game.combat);
  const flags = {
    ...(adapter().omitsTargets?.(message) && { targets: targeted() }),
    ...(during && { during }),
    ...(takeDeclared(message) && { coup: true }),
  };
  if (Object.keys(flags).length) message.updateSource({ flags: { [MODULE]: flags } });
}

/** @param {ChatMessage} message */
export function onMessage(message) {
  enqueue(async () => {
    if (bridge.status === "elsewhere" || wasAskedAbout(message)) return;
    if (bridge.status === "off" && !progress().table) return; // this world has never connected
    if (bridge.status !== "open") return countAsWaiting(message);
    await (isSaveAnswer(message) ? answerSave(message) : play(message));
  });
}

/**
 * Sends a message's events, or asks the GM why it can't.
 * @param {ChatMessage} message
 * @param {import("./question.js").Choices} [choices]
 */
export async function play(message, choices = {}) {
  if (hasOutcome(message)) return; // an earlier version gave its events other ids
  try {
    const events = await eventsOf(message, choices);
    if (events.length) await bridge.batch(events);
  } catch (error) {
    if (!isRefusal(error, "closed")) return ask([message], asQuestion(error), choices);
    countAsWaiting(message);
    throw error;
  }
}

/** @param {ChatMessage} message */
export function mayBeRoll(message) {
  try {
    return Boolean(message.getFlag(MODULE, "command") ?? adapter().readMessage(message));
  } catch {
    return true;
  }
}

/** @param {ChatMessage} message */
function countAsWaiting(message) {
  if (!message.id || !mayBeRoll(message)) return;
  if (!bridge.queued) ui.notifications.warn(say("Notice.Waiting"));
  bridge.waiting.add(message.id);
  bridge.changed();
}

/**
 * Whatever else went wrong, in an adapter or at the bridge, the GM hears of it.
 * @param {unknown} error
 */
function asQuestion(error) {
  if (error instanceof Question) return error;
  const text = error instanceof Error ? error.message : String(error);
  return questionOfMissing(error) ?? new Question("unreadable", text);
}
