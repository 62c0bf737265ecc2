// What neither system has a field for, and so is read from the names of a sheet's features.
import { itemsOf } from "./sheets.js";

/** @typedef {import("./untrusted.js").Raw} Raw */

/** @param {Raw} actor */
export function featuresOf(actor) {
  const names = namesOf(actor);
  const has = (/** @type {string} */ name) => names.includes(name) || undefined;
  const resistance = names.map((name) => /^channel resistance \+?(\d{1,2})$/.exec(name)?.[1]);
  return {
    evasion: has("improved evasion") ? "improved" : (has("evasion") ?? hasRing(actor)) && "evasion",
    fights_on: has("diehard") ?? has("die hard"),
    ferocity: has("ferocity"),
    negative_energy_affinity: has("negative energy affinity"),
    channel_resistance: Number(resistance.find(Boolean)) || undefined,
  };
}

/** @param {Raw} actor A golem has this as a feature, and not among its immunities. */
export function isImmuneToMagic(actor) {
  return namesOf(actor).some((name) => /^(immunity to magic|magic immunity)$/.test(name));
}

/**
 * Of those that are switched on, in lower case and without the likes of "(Ex)".
 * @param {Raw} actor
 */
export function namesOf(actor) {
  return itemsOf(actor, "feat")
    .filter(({ system }) => !system.disabled)
    .map(({ name }) => name.toLowerCase().replace(/ \(.*/, "").trim());
}

/** @param {Raw} actor */
function hasRing(actor) {
  const worn = itemsOf(actor, "equipment").filter(({ system }) => system.equipped);
  return worn.some(({ name }) => /^ring of evasion$/i.test(name)) || undefined;
}
