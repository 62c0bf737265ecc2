// An outcome that the sheets didn't take is retracted. Left standing at the bridge, a later undo or
// amendment would give back hit points that were never lost.

import { bridge } from "./bridge.js";
import { showCards } from "./chat/cards.js";
import { whisperToGms } from "./chat/whispers.js";
import { actorOf } from "./creatures.js";
import { h } from "./dom.js";
import { observe } from "./hand-edits.js";
import { isRefusal } from "./link.js";
import { say } from "./words.js";

/** @import { EventOutcome, Message, Outcome } from "./protocol.js" */
/** @import { Refusal } from "./tokens.js" */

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
 * Of several targets, only those that lack their update.
 * @param {EventOutcome} outcome
 * @param {Refusal[]} refusals
 * @returns {Promise<boolean>} Whether the outcome's cards are still to be shown, for the others.
 */
export async function retract(outcome, refusals) {
  const { event, seq } = outcome;
  const unwritten = refusals.flatMap(({ creatures }) => creatures);
  const retractions = event.targets?.flatMap((part, at) =>
    unwritten.includes(part) ? { id: `retract:${seq}:${at}`, part } : [],
  ) ?? [{ id: `retract:${seq}` }];
  let closed;
  for (const keys of retractions) closed = (await send({ ...keys, of: event.id })) ?? closed;

  const doubted = event.targets ? unwritten : outcome.updates.map(({ creature }) => creature);
  for (const actor of doubted.flatMap((id) => actorOf(id) ?? [])) await observe(actor);
  if (!event.targets) await showCards(closed ?? unwrittenUndo(outcome));
  const notice = event.targets ? "Notice.PartRetracted" : "Notice.Retracted";
  for (const { reason } of refusals) await whisperToGms(say(notice, { reason }));
  return Boolean(event.targets) && closed?.event.status !== "undone";
}

/**
 * Nothing for what is undone already.
 * @param {Message} keys
 */
async function send(keys) {
  try {
    return /** @type {EventOutcome} */ (await bridge.send({ type: "retract", ...keys }));
  } catch (error) {
    if (isRefusal(error, "settled")) return undefined;
    throw error;
  }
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
