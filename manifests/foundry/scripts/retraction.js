// An outcome that the sheets didn't take is retracted. Left standing at the bridge, a later undo or
// amendment would give back hit points that were never lost.

import { bridge } from "./bridge.js";
import { showCards } from "./chat/cards.js";
import { whisperToGms } from "./chat/whispers.js";
import { actorOf } from "./creatures.js";
import { h } from "./dom.js";
import { observe } from "./hand-edits.js";
import { BridgeError } from "./link.js";
import { say } from "./words.js";

/** @import { EventOutcome, Outcome } from "./protocol.js" */

/** Up to version 0.2.0, a retraction was an undo with such an id. One can come in a catch-up. */
const OLD_RETRACTION = "unwritten:";

/**
 * Its updates take back what was never written, so they are not for the sheets.
 * @param {Outcome} outcome
 */
export function isRetraction({ answers, id }) {
  return answers === "retract" || id.startsWith(OLD_RETRACTION);
}

/**
 * @param {EventOutcome} outcome
 * @param {string} reason
 */
export async function retract(outcome, reason) {
  const { event, seq, updates } = outcome;
  const retraction = { type: "retract", id: `retract:${seq}`, of: event.id };
  const closed = await bridge.send(retraction).catch((error) => {
    if (error instanceof BridgeError && error.code === "settled") return unwrittenUndo(outcome);
    throw error;
  });
  for (const actor of updates.flatMap(({ creature }) => actorOf(creature) ?? [])) {
    await observe(actor);
  }
  await showCards({ ...closed, event: closed.event ?? event });
  await whisperToGms(say("Notice.Retracted", { reason }));
}

/**
 * The bridge can't retract what is undone already, so it has no card to say that the undo failed.
 * @param {EventOutcome} outcome
 * @returns {EventOutcome}
 */
function unwrittenUndo(outcome) {
  const stamp = h("div", "vtt-warning", say("Card.NotApplied")).outerHTML;
  const cards = outcome.cards
    .filter(({ audience }) => audience === "gm")
    .map((card) => ({ ...card, html: card.html + stamp }));
  return { ...outcome, cards, choices: [] };
}
