// What the world remembers of each combat, so that another GM, or this one after a reload, goes on
// from the same place.

import { bridge } from "../bridge.js";
import { combatantsOf } from "../creatures.js";
import { progress } from "../settings.js";
import { MODULE } from "../words.js";

/** @import { Place } from "./places.js" */

/**
 * @typedef {object} Followed
 * @property {string} epoch That of the world's progress: another table knows nothing of it.
 * @property {string} [name] What history calls the fight.
 * @property {Place} [at] The last turn that a connected GM saw.
 * @property {boolean} [isBehind] That turn was reached by stepping back.
 * @property {boolean} [wasWarned] That the console has an order of its own.
 */

/** @returns {Record<string, Followed>} By the combat's id. */
export function records() {
  const all = Object.entries(game.settings.get(MODULE, "combats"));
  return Object.fromEntries(all.filter(([, { epoch }]) => epoch === progress().epoch));
}

/**
 * A combat is named as it first needs it, after its scene unless it has a name of its own.
 * @param {Combat} combat
 */
export async function fightName(combat) {
  const known = records()[combat.id ?? ""]?.name;
  if (known) return known;
  const scene = combat.scene ?? combat.combatants.contents[0]?.token?.parent;
  const name = ("name" in combat && combat.name) || scene?.name || "";
  const { encounter } = await bridge.query("encounter", { name });
  await keep(combat.id ?? "", { name: encounter });
  return encounter;
}

/**
 * @param {string} id A combat's.
 * @param {Partial<Followed>} changes
 */
export async function keep(id, changes) {
  const record = { ...records()[id], ...changes, epoch: progress().epoch };
  await game.settings.set(MODULE, "combats", { ...records(), [id]: record });
}

/** @param {string} id A combat's. */
export async function forget(id) {
  const { [id]: _, ...others } = records();
  await game.settings.set(MODULE, "combats", others);
}

/**
 * The first combat under way that one of these creatures is in.
 * @param {string[]} ids
 */
export function combatOf(ids) {
  return ids.flatMap(combatantsOf).find(({ combat }) => combat.started)?.combat;
}

/**
 * The keys that put an event about these creatures into their fight, if they are in one.
 * @param {string[]} ids
 * @param {Place} [during] The turn in which it happened, if that may be past.
 */
export async function fightOf(ids, during) {
  const combat = combatOf(ids);
  if (!combat) return {};
  const round = during?.combat === combat.id ? Math.min(during.round, combat.round) : combat.round;
  return { encounter: await fightName(combat), round };
}
