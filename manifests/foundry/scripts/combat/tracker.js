// Follows the combat tracker. Its hooks come to every browser, whoever pressed the button, and only
// the connected GM's acts on them.

import { bridge } from "../bridge.js";
import { markHandled } from "../chat/apply-buttons.js";
import { creatureId } from "../creatures.js";
import { inThisWorld } from "../ids.js";
import { isRefusal } from "../link.js";
import { enqueue } from "../queue.js";
import { adapter } from "../systems/index.js";
import { compare, placeOf, placesSince } from "./places.js";
import { combatOf, forget, keep, records } from "./records.js";
import { askIfUnplayed, playsTurns, playTurn, unplayed } from "./turns.js";

/** @import { Place } from "./places.js" */

/**
 * The place is read at once: by the time that its job runs, the combat may have moved on.
 * @param {Combat} combat
 */
export function onCombatChanged(combat) {
  const place = placeOf(combat);
  if (place) enqueue(() => bridge.status === "open" && follow(place));
}

export function onCombatDeleted() {
  enqueue(() => bridge.status === "open" && closeEndedFights());
}

/**
 * D35E offers regeneration and fast healing on a card, whose buttons would give them again.
 * @param {ChatMessage} message
 */
export function lockTurnHealing(message) {
  const actor = adapter().offersHealingTo?.(message);
  if (!actor || !playsTurns() || !combatOf([creatureId(actor)])) return;
  enqueue(async () => {
    if (bridge.status !== "open" || !(await bridge.query("table")).settings.apply) return;
    await markHandled({ id: inThisWorld(`${message.id}.turn`), status: "applied" });
  });
}

/** Where each combat that is under way stands. */
export function presentPlaces() {
  return game.combats.contents.flatMap((combat) => placeOf(combat) ?? []);
}

/**
 * The turns that began while no GM was connected, as the order now stands.
 * @param {Place[]} present
 */
export function missedTurns(present) {
  const places = present.flatMap((now) => placesSince(now, records()[now.combat]?.at));
  return unplayed(playsTurns() ? places : []);
}

/**
 * Without playing the turns up to there.
 * @param {Place[]} present
 */
export async function followFrom(present) {
  for (const at of present) await keep(at.combat, { at, isBehind: false });
  await closeEndedFights();
}

/** @param {Place} place */
async function follow(place) {
  const { at: last, isBehind } = records()[place.combat] ?? {};
  if (last?.round === place.round && last.combatant === place.combatant) {
    return last.turn === place.turn || keep(place.combat, { at: place });
  }
  const goesBack = last !== undefined && compare(place, last) < 0 && !hasDelayed(last, place);
  if (playsTurns() && !goesBack) {
    if (last && isBehind) await askIfUnplayed(last);
    await playTurn(place);
  }
  await keep(place.combat, { at: place, isBehind: goesBack });
}

/**
 * The one whose turn it was has moved down the order, and the next has taken its index.
 * @param {Place} last
 * @param {Place} place
 */
function hasDelayed(last, place) {
  return last.round === place.round && place.turn === last.turn;
}

/** When the last combat has ended, a minute passes, and short effects run out. */
async function closeEndedFights() {
  for (const [id, { name }] of Object.entries(records())) {
    if (game.combats.has(id)) continue;
    if (playsTurns() && !game.combats.some(({ started }) => started)) {
      const rest = { type: "rest", id: inThisWorld(`breather:${id}`), kind: "breather" };
      await bridge.send({ ...rest, encounter: name }).catch((error) => {
        if (!isRefusal(error, "not_found")) throw error; // nobody has any
      });
    }
    await forget(id);
  }
}
