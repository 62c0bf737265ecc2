// A number that a rule needs and a sheet lacks. The GM is asked for it, and the actor keeps it in a
// flag, which counts for as long as the sheet has none.

import { actorOf, NOBODY } from "./creatures.js";
import { BridgeError } from "./link.js";
import { Question } from "./question.js";
import { MODULE, say } from "./words.js";

/** The one that is no number, such as 4d8+11. */
export const DICE = "hp_formula";

/**
 * Null for any other fault.
 * @param {unknown} error
 * @param {import("./requests.js").Request} [retry] What to do again once the number is there.
 */
export function questionOfMissing(error, retry) {
  const missing = error instanceof BridgeError && error.missing;
  if (missing && missing.creature === NOBODY) {
    return new Question("nobody", say("Question.NoSheet", { text: missing.text }));
  }
  if (!missing || !actorOf(missing.creature)) return null;
  const text = say("Question.Missing", { text: missing.text });
  return new Question("missing", text, { missing, retry });
}

/**
 * @param {Actor} actor
 * @param {string} key
 * @param {number | string | null} value Null for a Constitution that it doesn't have.
 */
export async function fillIn(actor, key, value) {
  await actor.setFlag(MODULE, "filled", { [key]: value });
}
