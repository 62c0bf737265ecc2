// A number that a rule needs and a sheet lacks. The GM is asked for it, and the actor keeps it in a
// flag, which counts for as long as the sheet has none.

import { actorOf } from "./creatures.js";
import { BridgeError } from "./link.js";
import { Question } from "./question.js";
import { MODULE, say } from "./words.js";

/**
 * Null for any other fault.
 * @param {unknown} error
 * @param {import("./requests.js").Request} [retry] What to do again once the number is there.
 */
export function questionOfMissing(error, retry) {
  const missing = error instanceof BridgeError && error.missing;
  if (!missing || !actorOf(missing.creature)) return null;
  const text = say("Question.Missing", { text: missing.text });
  return new Question("missing", text, { missing, retry });
}

/**
 * @param {Actor} actor
 * @param {string} key
 * @param {number | null} value Null for a Constitution that it doesn't have.
 */
export async function fillIn(actor, key, value) {
  await actor.setFlag(MODULE, "filled", { [key]: value });
}
