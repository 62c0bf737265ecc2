// Writes an outcome's updates to their actors, once, and never over a hand edit.

import { whisperToGms } from "./chat/whispers.js";
import { actorOf, lastApplied, nameOf } from "./creatures.js";
import { hasNumbers, noteWritten, observe } from "./hand-edits.js";
import { showState } from "./markers.js";
import { lotsOf } from "./parts.js";
import { progress } from "./settings.js";
import { adapter } from "./systems/index.js";
import { MODULE, say } from "./words.js";

/** @import { EventOutcome, Update } from "./protocol.js" */

/** @typedef {{reason: string, creatures: string[]}} Refusal Those whose sheets lack their update. */

/**
 * @param {EventOutcome} outcome
 * @returns {Promise<Refusal[]>}
 */
export async function writeUpdates(outcome) {
  const refusals = [];
  for (const lot of lotsOf(outcome)) {
    const reason = await writeTogether(lot, outcome);
    if (!reason) continue;
    const creatures = lot.map(({ creature }) => creature).filter((id) => lacks(id, outcome.seq));
    refusals.push({ reason, creatures });
  }
  return refusals;
}

/**
 * @param {string} id A creature's.
 * @param {number} seq
 */
function lacks(id, seq) {
  const actor = actorOf(id);
  return actor !== null && lastApplied(actor) < seq;
}

/**
 * @param {Update[]} updates
 * @param {EventOutcome} outcome
 * @returns {Promise<string | undefined>} Why the sheets don't have them, if they don't.
 */
async function writeTogether(updates, { event, seq }) {
  const due = updates.flatMap((update) => {
    const actor = actorOf(update.creature); // none for another world's, or a deleted token
    return actor && lastApplied(actor) <= seq ? [{ actor, update }] : [];
  });
  const unwritten = due.filter(({ actor }) => lastApplied(actor) < seq);
  // An edit in the console never reaches a sheet, so its undo has nothing to change.
  if (event.type === "observe" && unwritten.some(isAlreadySo)) return;
  // All are checked first, or a hit that is moved could land on both of its targets.
  const edited = unwritten.find(({ actor, update }) => !hasNumbers(actor, update.before));
  if (edited) return notice("NotWritten", edited.actor, edited.update);

  for (const { actor, update } of due) {
    const fault = await write(actor, update, seq).catch((error) =>
      notice("WriteFailed", actor, update, String(error)),
    );
    if (lastApplied(actor) < seq) return fault;
    if (fault) await whisperToGms(fault);
    await (fault ? observe(actor) : noteWritten(actor, seq));
  }
}

/** @param {{actor: Actor, update: Update}} due */
function isAlreadySo({ actor, update }) {
  return hasNumbers(actor, update.after) && !hasNumbers(actor, update.before);
}

/**
 * @param {Actor} actor
 * @param {Update} update
 * @param {number} seq
 * @returns {Promise<string | undefined>} What to tell the GM if the sheet has other numbers.
 */
async function write(actor, update, seq) {
  const { before, after } = update;
  if (lastApplied(actor) < seq) {
    /** @type {Record<string, unknown>} */
    const mark = { [`flags.${MODULE}.applied`]: { epoch: progress().epoch, seq } };
    await actor.update({ ...adapter().numbersUpdate(actor, after), ...mark });
    // Another module can veto an update, which throws nothing.
    if (lastApplied(actor) < seq) return notice("NotKept", actor, update);
  } else if (!hasNumbers(actor, after)) {
    return notice("NotKept", actor, update);
  }
  await showState(actor, before, after);
  return hasNumbers(actor, after) ? undefined : notice("NotKept", actor, update);
}

/**
 * @param {string} key Under `Notice`.
 * @param {Actor} actor
 * @param {Update} update
 */
function notice(key, actor, { before, after }, error = "") {
  return say(`Notice.${key}`, { name: nameOf(actor), from: before.hp, to: after.hp, error });
}
