// A question is a whispered card, so it outlasts a reload and any GM can answer it.

import { MODULE, say } from "../words.js";
import { whenDrawn } from "./drawing.js";
import { whisperToGms } from "./whispers.js";

/** @import { Choices, Offer, Question } from "../question.js" */
/** @typedef {{kind: Question["kind"], messages: string[], offer: Offer, choices: Choices}} Asked */

/**
 * @param {ChatMessage[]} about
 * @param {Question} question
 * @param {Choices} [choices]
 */
export async function ask(about, { kind, message: text, offer }, choices = {}) {
  const who = [...new Set(about.map(({ speaker, author }) => speaker.alias ?? author?.name))];
  const messages = about.flatMap(({ id }) => id ?? []);
  const question = { kind, messages, offer, choices };
  const words = who.length ? say("Question.About", { who: who.join(", "), text }) : text;
  await whisperToGms(words, { question });
  for (const message of about) {
    await whenDrawn(message);
    await message.setFlag(MODULE, "asked", true);
  }
}

/** @param {Question} question One that is about no message. */
export async function askOnce(question) {
  const isTheSame = (/** @type {ChatMessage} */ card) => {
    const asked = card.author?.isGM && card.getFlag(MODULE, "question");
    return asked && !asked.messages.length && JSON.stringify(asked.offer) === offer;
  };
  const offer = JSON.stringify(question.offer);
  if (!game.messages.contents.some(isTheSame)) await ask([], question);
}

/** @param {ChatMessage} message */
export function wasAskedAbout(message) {
  return Boolean(message.getFlag(MODULE, "asked"));
}
