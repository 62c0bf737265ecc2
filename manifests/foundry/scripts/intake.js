// Chat messages in, events out. A system's roll hooks fire only for the one who rolled, so chat is
// all that the GM's browser has to go by.

import { bridge } from "./bridge.js";
import { hasOutcome } from "./chat/apply-buttons.js";
import { ask, wasAskedAbout } from "./chat/questions.js";
import { targeted } from "./creatures.js";
import { eventsOf } from "./events.js";
import { watch } from "./hand-edits.js";
import { BridgeError } from "./link.js";
import { questionOfMissing } from "./missing.js";
import { Question } from "./question.js";
import { enqueue } from "./queue.js";
import { answerSave, isSaveAnswer } from "./saves.js";
import { progress } from "./settings.js";
import { adapter } from "./systems/index.js";
import { MODULE, say } from "./words.js";

/** A full attack is within this. Only a spell on a whole army takes a second batch. */
const LARGEST_BATCH = 100;

/**
 * In the roller's browser, before the message is stored. Later their targets may be others.
 * @param {ChatMessage} message
 */
export function noteTargets(message) {
  if (!adapter().omitsTargets?.(message)) return;
  message.updateSource({ flags: { [MODULE]: { targets: targeted() } } });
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
  try {
    const events = await eventsOf(message, choices);
    for (const { target } of events) watch(target);
    for (let first = 0; first < events.length; first += LARGEST_BATCH) {
      await bridge.batch(events.slice(first, first + LARGEST_BATCH));
    }
  } catch (error) {
    if (!(error instanceof BridgeError && error.code === "closed")) {
      return ask([message], asQuestion(error), choices);
    }
    countAsWaiting(message);
    throw error;
  }
}

/**
 * By now the GM may have dealt with them by hand, so none is applied unasked.
 * @param {ChatMessage[]} messages
 */
export async function askAboutMissedRolls(messages) {
  const missed = [];
  for (const message of messages.filter((each) => !wasAskedAbout(each) && mayBeRoll(each))) {
    const events = await eventsOf(message).catch(() => null);
    if (!events?.every(({ id }) => hasOutcome(message, id))) missed.push(message);
  }
  if (!missed.length) return;
  await ask(missed, new Question("missed", say("Question.Missed", { count: missed.length })));
}

/** @param {ChatMessage} message */
function countAsWaiting(message) {
  if (!message.id || !mayBeRoll(message)) return;
  if (!bridge.queued) ui.notifications.warn(say("Notice.Waiting"));
  bridge.waiting.add(message.id);
  bridge.changed();
}

/** @param {ChatMessage} message */
function mayBeRoll(message) {
  try {
    return Boolean(message.getFlag(MODULE, "command") ?? adapter().readMessage(message));
  } catch {
    return true;
  }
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
