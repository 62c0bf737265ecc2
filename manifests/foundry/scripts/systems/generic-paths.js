// Reads a creature's keys from the paths that the GM has mapped.

import { MODULE, say } from "../words.js";
import { Unreadable } from "./unreadable.js";
import { textsOf } from "./vocabulary.js";

/** @typedef {Record<string, string>} Paths From the protocol's key to a path under the actor. */

/** @typedef {(value: unknown) => unknown} Reader Gives `NONSENSE` rather than a guess. */

const NONSENSE = Symbol("nonsense");
const DASH = /^[-–—−]+$/;

/** Each size, and the abbreviations of Foundry's d20 systems. */
const SIZES = [
  ["fine", "f"],
  ["diminutive", "dim", "d"],
  ["tiny", "t"],
  ["small", "sm", "s"],
  ["medium", "med", "m", "medium-size"],
  ["large", "lg", "l"],
  ["huge", "h"],
  ["gargantuan", "grg", "g"],
  ["colossal", "col", "c"],
];

/** What can be mapped, in the order of the mapping window. @type {Record<string, Reader>} */
export const READERS = {
  hp: number,
  max_hp: number,
  ac: number,
  fort: number,
  con: (value) => (DASH.test(String(value)) ? null : score(value)),
  temp_hp: number,
  nonlethal: number,
  touch_ac: number,
  flat_footed_ac: number,
  ref: number,
  will: number,
  size,
  type: word,
  hit_dice: number,
  threshold_feats: number,
  dr: (value) => (Number(value) > 0 ? `${value}/-` : text(value)),
  resistances: text,
  immunities: text,
  vulnerabilities: text,
  regeneration: text,
  fast_healing: text,
  spell_resistance: text,
  evasion,
  fights_on: flag,
  ferocity: flag,
  strength: scoreOrDash,
  base_attack: number,
  "levels.good": number,
  "levels.average": number,
  "levels.poor": number,
  armour: number,
  shield: number,
  natural_armour: number,
  dex: scoreOrDash,
  initiative: number,
  features: text,
};

/** Those that are free text, which the bridge reads. */
export const TYPED = ["dr", ...Object.keys(READERS).filter((key) => READERS[key] === text)];

/** @returns {Paths} */
export function mappedPaths() {
  return game.settings.get(MODULE, "paths");
}

/**
 * What a path holds, in the protocol's form, or undefined where the sheet is blank.
 * Throws `Unreadable` if it holds something else than the key needs.
 * @param {Actor} actor
 * @param {string} key
 * @param {string | undefined} path
 */
export function readPath(actor, key, path) {
  if (!path) return undefined;
  const found = foundry.utils.getProperty(actor, path);
  const value = typeof found === "string" ? found.trim() : found;
  if (value === undefined || value === null || value === "") return undefined;
  const read = READERS[key](value);
  if (read !== NONSENSE) return read;
  const why = typeof value === "object" ? "PathTooShort" : "PathNonsense";
  throw new Unreadable(why, { what: keyName(key), path, value: String(value) });
}

/** @param {string} key */
export function keyName(key) {
  return say(`Key.${key}`);
}

/** @param {unknown} value */
function number(value) {
  const text = typeof value === "object" ? "" : String(value).replace(/^[–−]/, "-");
  return /^[+-]?\d+$/.test(text) ? Number(text) : NONSENSE;
}

/**
 * A 0 may mean "none" or "not filled in", so it is left unstated.
 * @param {unknown} value
 */
function score(value) {
  return number(value) || undefined;
}

/** @param {unknown} value */
function scoreOrDash(value) {
  return DASH.test(String(value)) ? undefined : score(value);
}

/** @param {unknown} value */
function word(value) {
  return typeof value === "string" && /^\p{L}/u.test(value) ? value.toLowerCase() : NONSENSE;
}

/** @param {unknown} value A box that is ticked, or a word for that. */
function flag(value) {
  if (/^(true|yes|1)$/i.test(String(value))) return true;
  return /^(false|no|none|0)$/i.test(String(value)) ? undefined : NONSENSE;
}

/** @param {unknown} value */
function evasion(value) {
  if (/^improved( evasion)?$/i.test(String(value))) return "improved";
  const has = /^evasion$/i.test(String(value)) || flag(value);
  return has === true ? "evasion" : has;
}

/** @param {unknown} value */
function size(value) {
  return SIZES.find((names) => names.some((name) => name === word(value)))?.[0] ?? NONSENSE;
}

/** @param {unknown} value A text, or a collection of them. */
function text(value) {
  const parts = value instanceof Set || Array.isArray(value) ? [...value] : [value];
  if (parts.some((part) => typeof part === "object")) return NONSENSE;
  const texts = textsOf(parts).filter((each) => each !== "0");
  return texts.join(", ") || undefined;
}
