// One creature's turn, on its way to the bridge.

import { bridge } from "../bridge.js";
import { askOnce } from "../chat/questions.js";
import { whisperToGms } from "../chat/whispers.js";
import { creatureId, describe, nameOf, sheetOf } from "../creatures.js";
import { showEffects } from "../effects.js";
import { watch } from "../hand-edits.js";
import { inThisWorld } from "../ids.js";
import { isRefusal } from "../link.js";
import { questionOfMissing } from "../missing.js";
import { Question } from "../question.js";
import { MODULE, say } from "../words.js";
import { combatantAt } from "./places.js";
import { fightName, keep, records } from "./records.js";

/** @import { Place } from "./places.js" */

export function playsTurns() {
  return game.settings.get(MODULE, "turns");
}

/**
 * It is played once, however often it is sent. One that the GM has undone is played anew.
 * @param {Place} place
 */
export async function playTurn(place) {
  const [combat, turn] = [game.combats.get(place.combat), turnAt(place)];
  if (!combat || !turn) return;
  const { order, effects } = await bridge.query("table");
  const own = creatureId(turn.actor);
  await showEffects(own, effects[own]); // an icon that was taken off comes back
  if (order?.places.some(({ creature }) => creature === own)) {
    return warnOfTwoOrders(place.combat, order.name);
  }
  const id = await unplayedId(turn.id);
  if (!id) return;
  const [encounter, target] = [await fightName(combat), describe(turn.actor, turn.name)];
  watch(target);
  const keys = { target, secret: turn.secret, encounter, round: place.round };
  await bridge.send({ type: "turn", id, ...keys }).catch((error) => {
    if (isRefusal(error, "closed")) throw error;
    const question = questionOfMissing(error, { turn: place });
    const text = say("Combat.Refused", { name: turn.name, reason: error.message });
    return question ? askOnce(question) : whisperToGms(text);
  });
}

/**
 * Those that the bridge has not had, leaving out the dead.
 * @param {Place[]} places
 */
export async function unplayed(places) {
  const found = [];
  for (const place of places) {
    const turn = turnAt(place);
    if (!turn || sheetOf(turn.actor)?.state === "dead") continue;
    if (!(await statusOf(turn.id))) found.push(place);
  }
  return found;
}

/**
 * The GM stepped back to it and went on from it, and may or may not have meant it to be played.
 * @param {Place} place
 */
export async function askIfUnplayed(place) {
  const turns = await unplayed([place]);
  const text = say("Combat.SteppedOver", { turns: inWords(turns) });
  if (turns.length) await askOnce(new Question("missed", text, { turns }));
}

/** @param {Place[]} places */
export function inWords(places) {
  const rounds = [...new Set(places.map(({ round }) => round))];
  const lists = rounds.map((round) => {
    const names = places.flatMap((each) => (each.round === round && turnAt(each)?.name) || []);
    return say("Combat.Round", { round, names: names.join(", ") });
  });
  return lists.join("; ");
}

/**
 * Null for what has no hit points, such as a trap or, in D35E, a buff. The id is the actor's, as
 * one that is listed twice still regenerates only once a round.
 * @param {Place} place
 */
function turnAt(place) {
  const combatant = combatantAt(place);
  const actor = combatant?.actor;
  if (!actor || !sheetOf(actor)) return null;
  return {
    id: inThisWorld(`turn:${place.combat}:${place.round}:${actor.uuid}`),
    actor,
    name: combatant.token?.name ?? nameOf(actor),
    secret: combatant.hidden || Boolean(combatant.token?.hidden),
  };
}

/**
 * Null if that turn stands.
 * @param {string} stem
 */
async function unplayedId(stem) {
  for (let again = 0; ; again++) {
    const id = again ? `${stem}:${again}` : stem;
    const status = await statusOf(id);
    if (status !== "undone") return status ? null : id;
  }
}

/** @param {string} id An event's, which the bridge may not have had. */
async function statusOf(id) {
  try {
    return (await bridge.query("event", { of: id })).event.status;
  } catch (error) {
    if (isRefusal(error, "not_found")) return null;
    throw error;
  }
}

/**
 * @param {string} combat Its id.
 * @param {string} fight The console's.
 */
async function warnOfTwoOrders(combat, fight) {
  if (records()[combat]?.wasWarned) return;
  await whisperToGms(say("Combat.TwoOrders", { fight }));
  await keep(combat, { wasWarned: true });
}
