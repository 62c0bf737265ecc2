// Whom each roll of a message is for. Where that would be a guess, the GM is asked.

import { tokenAt } from "./creatures.js";
import { Question } from "./question.js";
import { documentAt } from "./systems/untrusted.js";
import { say } from "./words.js";

/** @import { Choices } from "./question.js" */
/** @import { Roll, Use } from "./systems/adapter.js" */

/**
 * @param {Use} use
 * @param {Choices} choices
 */
export async function targetsOf(use, choices) {
  const targets = choices.targets?.map(tokenAt).filter((token) => token !== null) ?? use.targets;
  if (targets.length) return targets;
  if (!use.template) throw new Question("target", say("Question.NoTarget"));
  const inside = await tokensInside(use.template);
  const text = say(inside.length ? "Question.Area" : "Question.EmptyArea");
  throw new Question("area", text, { targets: offered(inside) });
}

/**
 * For each roll, its tokens: all of them for an area, and otherwise one or none.
 * @param {Use} use
 * @param {TokenDocument[]} targets
 * @param {Choices} choices
 */
export function aimsOf({ rolls }, targets, { aims }) {
  if (aims) return aims.map((uuid) => [tokenAt(uuid)].filter((token) => token !== null));
  if (targets.length === 1 || (rolls.length === 1 && rolls.every(isForAll))) {
    return rolls.map(() => targets);
  }
  throw new Question("aim", say("Question.Aim"), {
    labels: rolls.map(({ name = "", bonus }, index) =>
      `${index + 1}. ${name} ${bonus === undefined ? "" : signed(bonus)}`.trim(),
    ),
    targets: offered(targets),
  });
}

/** @param {Roll} roll */
function isForAll({ type, mode, source, saving_throw }) {
  if (mode) return true;
  return !["attack", "first_aid"].includes(type) && (source !== "weapon" || Boolean(saving_throw));
}

/**
 * As the system finds them, which it can do only on the scene in view.
 * @param {string} uuid
 * @returns {Promise<TokenDocument[]>}
 */
async function tokensInside(uuid) {
  const tokens = await documentAt(uuid, "MeasuredTemplate")?.object?.getTokensWithin?.();
  return [...(tokens ?? [])].map(({ document }) => document).filter(({ actor }) => actor);
}

/** @param {TokenDocument[]} tokens */
function offered(tokens) {
  return tokens.map(({ uuid, name }) => ({ uuid, name }));
}

/** @param {number} number */
function signed(number) {
  return number < 0 ? String(number) : `+${number}`;
}
