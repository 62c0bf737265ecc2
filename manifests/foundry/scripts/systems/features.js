// What neither system has a field for, and so is read from the names of a sheet's features.
import { itemsOf, wornBy } from "./sheets.js";

/** @typedef {import("./untrusted.js").Raw} Raw */

const [MOST_NAMES, LONGEST_NAME] = [100, 100];

/**
 * @param {Raw} actor
 * @param {Raw[]} armour The armour and shield that it wears.
 */
export function featuresOf(actor, armour) {
  const names = namesOf(actor);
  const has = (/** @type {string} */ name) => names.includes(name) || undefined;
  const resistance = names.map((name) => /^channel resistance \+?(\d{1,2})$/.exec(name)?.[1]);
  const listed = [...armour, ...featsOf(actor)].map(({ name }) => name.slice(0, LONGEST_NAME));
  return {
    features: [...new Set(listed)].slice(0, MOST_NAMES),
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
 * In lower case and without the likes of "(Ex)".
 * @param {Raw} actor
 */
export function namesOf(actor) {
  return featsOf(actor).map(({ name }) => name.toLowerCase().replace(/ \(.*/, "").trim());
}

/** @param {Raw} actor */
function featsOf(actor) {
  return itemsOf(actor, "feat").filter(({ system }) => !system.disabled);
}

/** @param {Raw} actor */
function hasRing(actor) {
  return wornBy(actor).some(({ name }) => /^ring of evasion$/i.test(name)) || undefined;
}
