// Rolls and turns that came while no GM was connected. By now the GM may have dealt with them by
// hand, so none is applied unasked.

import { hasOutcome } from "./chat/apply-buttons.js";
import { ask, wasAskedAbout } from "./chat/questions.js";
import { compare } from "./combat/places.js";
import { followFrom, missedTurns, presentPlaces } from "./combat/tracker.js";
import { inWords, playTurn } from "./combat/turns.js";
import { mayBeRoll, play } from "./intake.js";
import { Question } from "./question.js";
import { MODULE, say } from "./words.js";

/** @import { Place } from "./combat/places.js" */

/** @param {ChatMessage[]} recent */
export async function askAboutTheMissed(recent) {
  const rolls = recent.filter(
    (each) => !wasAskedAbout(each) && !hasOutcome(each) && mayBeRoll(each),
  );
  const present = presentPlaces();
  const turns = await missedTurns(present);
  const sentences = [
    rolls.length > 0 && say("Question.MissedRolls", { count: rolls.length }),
    turns.length > 0 && say("Question.MissedTurns", { turns: inWords(turns) }),
  ].filter(Boolean);
  const text = [...sentences, say("Question.Missed")].join(" ");
  if (sentences.length) await ask(rolls, new Question("missed", text, { turns }));
  await followFrom(present);
}

/**
 * In the order in which they came: a troll regenerates what it has lost by then, and no more.
 * @param {ChatMessage[]} rolls
 * @param {Place[]} turns
 * @param {import("./question.js").Choices} choices
 */
export async function playInOrder(rolls, turns, choices) {
  const left = new Set(turns);
  /** @param {(turn: Place) => boolean} isDue */
  async function playTurns(isDue) {
    for (const turn of [...left].filter(isDue)) {
      left.delete(turn);
      await playTurn(turn);
    }
  }
  for (const roll of rolls) {
    const during = roll.getFlag(MODULE, "during");
    await playTurns((turn) => turn.combat === during?.combat && compare(turn, during) <= 0);
    await play(roll, choices);
  }
  await playTurns(() => true);
}
