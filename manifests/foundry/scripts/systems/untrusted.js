// Players write their own messages, so each value is checked as it is taken from one.
// `what` is the system's name for the value, which makes a bug report useful.
import { Unreadable } from "./unreadable.js";

/** @typedef {any} Raw A system's own data, of which Foundry's types know nothing. */

const LONGEST_LIST = 100;

/** @param {string} what */
export function malformed(what) {
  return new Unreadable("Malformed", { what });
}

/**
 * Rounded down, since an empowered spell leaves halves.
 * @param {unknown} value
 * @param {string} what
 */
export function wholeNumber(value, what) {
  if (typeof value !== "number" || !Number.isFinite(value)) throw malformed(what);
  return Math.floor(value);
}

/**
 * @param {unknown} value
 * @param {string} what
 */
export function d20Face(value, what) {
  const face = wholeNumber(value, what);
  if (face !== value || face < 1 || face > 20) throw malformed(what);
  return face;
}

/**
 * @param {unknown} value
 * @param {string} what
 */
export function text(value, what) {
  if (typeof value !== "string") throw malformed(what);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} what
 * @returns {Raw[]}
 */
export function list(value, what) {
  if (!Array.isArray(value) || value.length > LONGEST_LIST) throw malformed(what);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} what
 */
export function records(value, what) {
  const entries = list(value, what);
  if (!entries.every((entry) => entry && typeof entry === "object")) throw malformed(what);
  return entries;
}

/**
 * Both systems store some objects as JSON text.
 * @param {unknown} value
 * @param {string} what
 * @returns {Raw}
 */
export function decoded(value, what) {
  if (typeof value !== "string") return value;
  try {
    return JSON.parse(value);
  } catch {
    throw malformed(what);
  }
}

/**
 * @param {unknown} uuid
 * @param {"Actor" | "Token" | "MeasuredTemplate"} kind
 * @returns {Raw} Null if it is gone, or is no such document of this world.
 */
export function documentAt(uuid, kind) {
  if (typeof uuid !== "string" || !/^(Actor|Scene)(\.\w+)+$/.test(uuid)) return null;
  try {
    const found = /** @type {Raw} */ (fromUuidSync(uuid));
    return found?.documentName === kind ? found : null;
  } catch {
    return null;
  }
}

/**
 * All of them or none: a fireball on the targets that are left would be a guess.
 * @param {unknown[]} uuids
 * @returns {TokenDocument[]}
 */
export function tokensAt(uuids) {
  const tokens = [...new Set(uuids)].map((uuid) => documentAt(uuid, "Token"));
  return tokens.includes(null) ? [] : tokens;
}
