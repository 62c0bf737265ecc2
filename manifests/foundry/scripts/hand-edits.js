// A change that the bridge didn't make is a hand edit. It is reported as it stands, never as a hit,
// and the bridge answers with the state that the token should now show.

import { bridge } from "./bridge.js";
import { askOnce } from "./chat/questions.js";
import { actorOf, creatureId, describe, nameOf, sheetOf, tokensOf } from "./creatures.js";
import { showState } from "./markers.js";
import { questionOfMissing } from "./missing.js";
import { enqueue } from "./queue.js";
import { adapter } from "./systems/index.js";
import { MODULE } from "./words.js";

/** @import { Sheet } from "./systems/adapter.js" */

// Each is by creature id.
/** The sheet when the bridge last agreed. @type {Map<string, Sheet | null>} */
const agreed = new Map();
/** The name on its cards, which an edit must not swap for the true one. @type {Map<string, string>} */
const names = new Map();
/** The `seq` of its last reported edit. @type {Map<string, number>} */
const observedAt = new Map();

/** @typedef {{hp: number, temp_hp: number, nonlethal: number, state?: string}} Earlier */
/** @typedef {{parent: Part | null}} Part */

/** @param {Part | null} changed An actor, or an item or effect: a buff changes hit points too. */
export function onSheetChanged(changed) {
  if (!(changed instanceof Actor)) return void (changed && onSheetChanged(changed.parent));
  enqueue(async () => {
    if (bridge.status !== "open") return;
    // Unlinked tokens inherit from the world's actor, and share its id.
    const relatives = [...agreed.keys()].filter((id) => id.endsWith(`.${changed.id}`));
    const own = isInPlay(changed) ? [creatureId(changed)] : [];
    for (const id of new Set([...own, ...relatives])) {
      const actor = actorOf(id);
      if (actor && vitalsOf(sheetOf(actor)) !== vitalsOf(agreed.get(id))) await observe(actor);
    }
  });
}

/**
 * Reports what was edited while nobody was connected.
 * @param {import("./protocol.js").Creature[]} creatures As the table knows them.
 */
export async function noticeEditsSince(creatures) {
  observedAt.clear(); // this may be another table, with its own count
  for (const { id, name, hp, temp_hp = 0, nonlethal = 0, state } of creatures) {
    const actor = actorOf(id);
    if (!actor || hp === undefined) continue;
    if (name) names.set(id, name);
    if (hasNumbers(actor, { hp, temp_hp, nonlethal })) remember(actor);
    else await observe(actor, { hp, temp_hp, nonlethal, state });
  }
}

/**
 * @param {Actor} actor
 * @param {Earlier | null} [was]
 */
export async function observe(actor, was = agreed.get(creatureId(actor))) {
  const [id, sheet] = [creatureId(actor), sheetOf(actor)];
  if (!sheet) return;
  agreed.set(id, sheet);
  const meant = stateMeant(sheet, was);
  const target = { ...describe(actor, names.get(id) ?? nameOf(actor)), state: meant };
  const outcome = await bridge.send({ type: "observe", target, marked: true }).catch((error) => {
    const question = questionOfMissing(error);
    if (!question) throw error;
    return askOnce(question);
  });
  if (!outcome) return;
  observedAt.set(id, outcome.seq);

  const { status, former_state, state } = outcome.event ?? {};
  if (status !== "applied" || !former_state || !state) return;
  // A marker that the GM has only taken off stays off.
  if (was && hasNumbers(actor, was) && state === former_state && meant === sheet.state) return;
  await showState(actor, { state: former_state }, { ...sheet, state });
  agreed.set(id, { ...sheet, state: sheetOf(actor)?.state });
}

/**
 * An edit that was reported while this outcome waited has left the bridge with older numbers.
 * @param {Actor} actor
 * @param {number} seq
 */
export async function noteWritten(actor, seq) {
  if (seq < (observedAt.get(creatureId(actor)) ?? 0)) await observe(actor);
  else remember(actor);
}

/**
 * An actor that an event has named is in play, even if nothing was written to it: while its hit is
 * held, an edit must still reach the bridge.
 * @param {{id: string, name: string}} target
 */
export function watch({ id, name }) {
  names.set(id, name);
  const actor = actorOf(id);
  if (actor && !agreed.has(id)) remember(actor);
}

/**
 * @param {Actor} actor
 * @param {Earlier} numbers
 */
export function hasNumbers(actor, { hp, temp_hp, nonlethal }) {
  const sheet = sheetOf(actor);
  return sheet?.hp === hp && sheet.temp_hp === temp_hp && sheet.nonlethal === nonlethal;
}

/**
 * The bridge has written to it, or it is on the map and hurt enough to need a marker.
 * @param {Actor} actor
 */
function isInPlay(actor) {
  if (actor.getFlag(MODULE, "applied")) return true;
  const sheet = tokensOf(actor, canvas.scene).length ? sheetOf(actor) : null;
  return sheet !== null && sheet.hp <= sheet.nonlethal;
}

/**
 * Whenever hit points below 0 are saved, D35E sets or clears its dead marker by the book. That is
 * not the GM's word, and the table's death point may be another.
 * @param {Sheet} sheet
 * @param {Earlier | null | undefined} was
 */
function stateMeant({ hp, state }, was) {
  const { marksDeadAt } = adapter();
  if (marksDeadAt === undefined || hp >= 0) return state;
  if (was?.state === "dead") return hp < was.hp ? "dead" : state;
  return state === "dead" && hp <= marksDeadAt ? was?.state : state;
}

/** @param {Actor} actor */
function remember(actor) {
  agreed.set(creatureId(actor), sheetOf(actor));
}

/** @param {Sheet | null | undefined} sheet */
function vitalsOf(sheet) {
  if (!sheet) return "";
  return JSON.stringify([sheet.hp, sheet.max_hp, sheet.temp_hp, sheet.nonlethal, sheet.state]);
}
