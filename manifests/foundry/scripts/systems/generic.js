// Any game system without an adapter of its own: the GM maps its sheets, and types its attacks.

import { MODULE, say } from "../words.js";
import { keyName, mappedPaths, READERS, readPath, TYPED } from "./generic-paths.js";
import { Unreadable } from "./unreadable.js";

/** @import { Adapter, Sheet, Vitals } from "./adapter.js" */

const REQUIRED = ["hp", "max_hp"];
const WRITTEN = /** @type {const} */ (["hp", "temp_hp", "nonlethal"]);

/** Many sheets have no box for these. Unless they are mapped, they are kept in a flag. */
const KEPT = ["temp_hp", "nonlethal"];

/** @type {Adapter} */
export const generic = {
  book: null,
  applyButtons: "",
  readMessage: () => null,

  readSheet(actor) {
    const paths = pathsInUse();
    /** @type {Record<string, unknown>} */
    const keys = { temp_hp: 0, nonlethal: 0 };
    for (const key of Object.keys(READERS)) {
      const value = readPath(actor, key, paths[key]);
      if (value !== undefined) keys[TYPED.includes(key) ? `typed.${key}` : key] = value;
      else if (REQUIRED.includes(key)) throw missing(key, paths[key]);
    }
    const sheet = /** @type {Sheet} */ (foundry.utils.expandObject(keys));
    const state = markedState(actor, sheet.hp);
    return state ? { ...sheet, state } : sheet;
  },

  numbersUpdate(_actor, vitals) {
    const paths = pathsInUse();
    if (!paths.hp) throw missing("hp", paths.hp);
    return Object.fromEntries(WRITTEN.map((key) => [paths[key], vitals[key]]));
  },

  async showState(actor, before, after) {
    const [old, wanted] = [statusFor(before.state), statusFor(after.state)];
    if (old && old !== wanted) await actor.toggleStatusEffect(old, { active: false });
    if (wanted) {
      await actor.toggleStatusEffect(wanted, { active: true, overlay: after.state === "dead" });
    } else if (after.state !== "up" && after.state !== before.state) {
      const state = say(`Generic.State.${after.state}`);
      ui.notifications.warn(say("Generic.NoStatus", { name: safeName(actor), state }));
    }
  },
};

/** Where the module keeps each number that the GM hasn't mapped. */
export function keptPaths() {
  const unmapped = KEPT.filter((key) => !mappedPaths()[key]);
  return Object.fromEntries(unmapped.map((key) => [key, `flags.${MODULE}.kept.${key}`]));
}

function pathsInUse() {
  return { ...mappedPaths(), ...keptPaths() };
}

/**
 * @param {string} key
 * @param {string | undefined} path
 */
function missing(key, path) {
  const what = keyName(key);
  return path ? new Unreadable("PathBlank", { what, path }) : new Unreadable("Unmapped", { what });
}

/**
 * @param {Actor} actor
 * @param {number} hp
 * @returns {Sheet["state"]}
 */
function markedState({ statuses }, hp) {
  if (statuses.has(CONFIG.specialStatusEffects.DEFEATED)) return "dead";
  if (hp < 0) return statuses.has("stable") ? "stable" : undefined;
  return statuses.has("unconscious") ? "unconscious" : undefined;
}

/**
 * The nearest status that the system has. Core's own list has no dying or stable.
 * @param {Vitals["state"]} state
 */
function statusFor(state) {
  const nearest = {
    up: [],
    staggered: ["staggered"],
    disabled: ["disabled"],
    unconscious: ["unconscious"],
    dying: ["dying", "unconscious"],
    stable: ["stable", "unconscious"],
    dead: [CONFIG.specialStatusEffects.DEFEATED],
  }[state];
  const known = Object.values(CONFIG.statusEffects).map(({ id }) => id);
  return nearest.find((id) => known.includes(id));
}

/**
 * A notification is HTML, and players name their own characters.
 * @param {Actor} actor
 */
function safeName(actor) {
  return new Option(actor.token?.name ?? actor.name).innerHTML;
}
