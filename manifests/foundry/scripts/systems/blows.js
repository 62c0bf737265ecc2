// From what either system says of one use of an item to the bridge's events.
import { say } from "../words.js";
import { allFaces, plainFormula } from "./rolls.js";
import { numberIn, stated } from "./sheets.js";
import { DAMAGE_TYPES, WEAPON_TYPES } from "./vocabulary.js";

/**
 * @typedef {import("./untrusted.js").Raw} Raw
 * @typedef {import("./adapter.js").Roll} Roll
 * @typedef {import("./adapter.js").DamagePart} DamagePart
 * @typedef {DamagePart & {types: string[]}} Part With every type that the system gives it.
 *
 * @typedef {object} Means What all the rolls of one message share.
 * @property {string} [name]
 * @property {"weapon" | "spell" | "other"} source
 * @property {string[]} [properties]
 * @property {"natural" | "two handed" | "off hand"} [wielded] For the table's own rules.
 * @property {boolean} [touch]
 * @property {boolean} [nonlethal]
 * @property {{kind: import("./adapter.js").SaveKind, dc: number, typed: string}} [save] The bridge
 *   reads from `typed` what it does.
 * @property {string} [unknownSave] One whose kind the system doesn't give.
 * @property {number} [casterLevel] With all that it adds against spell resistance.
 * @property {boolean} [ignoresResistance] A spell that allows no spell resistance.
 * @property {string[]} [doubts] Whatever else could lessen the damage.
 *
 * @typedef {object} Aim One attack's d20s.
 * @property {number} bonus
 * @property {number} threat
 * @property {number} multiplier
 * @property {number} [confirm_bonus]
 * @property {{attack: number, confirm?: number}} rolled
 */

const NOT_HIT_POINTS = new RegExp(
  "\\b(str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma" +
    "|ability (damage|drain)|energy drain|negative levels?)\\b",
);
const ENERGIES = ["positive", "negative"];
const GRIPS = [0.5, 1, 1.5, 2];
const LONGEST_TEXT = 256;

/**
 * @param {{natural: number, total: number}} attack
 * @param {{natural: number, total: number} | null} confirmation
 */
export function d20s(attack, confirmation) {
  const bonus = attack.total - attack.natural;
  if (!confirmation) return { bonus, rolled: { attack: attack.natural } };
  return {
    bonus,
    confirm_bonus: confirmation.total - confirmation.natural - bonus,
    rolled: { attack: attack.natural, confirm: confirmation.natural },
  };
}

/**
 * Manyshot's further arrows share the first one's roll, but never its critical.
 * @param {Aim} aim
 * @returns {Aim}
 */
export function furtherArrow(aim) {
  return { ...aim, threat: 20, multiplier: 1 };
}

/**
 * An attack or, without an aim, plain damage. Nothing if no part of it is hit point damage.
 * @param {Means} means
 * @param {Aim | null} aim
 * @param {Part[]} parts
 * @returns {Roll[]}
 */
export function blow(means, aim, parts) {
  const drains = parts.filter(({ types }) => types.some((type) => NOT_HIT_POINTS.test(type)));
  const wounds = parts.filter((part) => !drains.includes(part));
  if (!wounds.length) return [];

  const damage = wounds.map(typed);
  const riders = drains.map(({ total, types }) => `${total} ${types.join(" ")}`);
  const allows = [...(means.doubts ?? []), ...unknownTypes(damage)];
  if (means.unknownSave)
    (aim && means.source === "weapon" ? riders : allows).push(means.unknownSave);
  const edges = wounds.flatMap(({ types }) => types.filter((type) => WEAPON_TYPES.includes(type)));
  const otherEdges = edges.filter((edge) => !damage.some(({ type }) => type === edge));
  return [
    stated({
      type: aim ? "attack" : "damage",
      name: means.name,
      source: means.source,
      ...aim,
      ...casting(means),
      against: aim && means.touch ? "touch" : undefined,
      damage,
      properties: [...new Set([means.properties ?? [], means.wielded ?? [], otherEdges].flat())],
      nonlethal: means.nonlethal || undefined,
      allows: allows.join("; ").slice(0, LONGEST_TEXT) || undefined,
      riders,
    }),
  ];
}

/**
 * A cure hurts those whom its energy doesn't heal. Channelling to heal, which is no spell, doesn't.
 * @param {Means} means
 * @param {Part[]} parts
 * @returns {Roll}
 */
export function healing(means, parts) {
  const amount = parts.reduce((sum, { total = 0 }) => sum + total, 0);
  const energy = ENERGIES.find((kind) => parts.every(({ types }) => types.includes(kind)));
  const harm = means.source === "spell" ? casting(means) : { harms: false };
  const keys = {
    name: means.name,
    amount: Math.max(amount, 0),
    ...(amount >= 0 && diceOf(parts)),
    ...(energy && { energy, ...harm }),
  };
  return stated({ type: "heal", ...keys });
}

/**
 * Of all the parts together, if the bridge could roll each of them again.
 * @param {Part[]} parts
 */
function diceOf(parts) {
  const formulas = parts.map(({ formula }) => formula);
  const formula = formulas.includes(undefined) ? undefined : plainFormula(formulas.join("+"));
  return formula && { formula, faces: allFaces(parts.map(({ faces }) => faces)) };
}

/** @param {Means} means */
function casting({ save, casterLevel }) {
  return {
    saving_throw: save && { ...save, typed: save.typed.slice(0, LONGEST_TEXT) },
    caster_level: casterLevel,
  };
}

/**
 * The bridge gives a part one type. A bite's other edges go among the `properties`.
 * @param {Part} part
 */
function typed({ types, ...part }) {
  const kinds = types.filter((type) => type !== "precision" && type !== "untyped");
  const others = kinds.filter((type) => !WEAPON_TYPES.includes(type));
  const physical = others.every((type) => type === "nonlethal");
  const type = physical ? (others[0] ?? kinds[0] ?? "untyped") : kinds.join(" and ");
  return stated({ ...part, type, precision: types.includes("precision") || undefined });
}

/**
 * The bestiary types a shadow's Strength damage as "Touch", so an unknown word waits for the GM.
 * @param {{type: string}[]} damage
 */
function unknownTypes(damage) {
  const types = new Set(damage.map(({ type }) => type));
  const unknown = [...types].filter((type) => !DAMAGE_TYPES.includes(type));
  return unknown.map((type) => say("Allows.UnknownType", { type }));
}

/**
 * @param {{spell: boolean, weapon: boolean}} item What kind of item it is.
 * @param {unknown} actionType
 * @returns {Means["source"]}
 */
export function sourceOf({ spell, weapon }, actionType) {
  const is = (/** @type {unknown[]} */ ...types) => types.includes(actionType);
  if (spell || is("msak", "rsak", "spellsave")) return "spell";
  // A breath weapon is stored as a natural attack that calls for a save.
  return is("mwak", "rwak", "twak") || (weapon && !is("save")) ? "weapon" : "other";
}

/**
 * The name that players know, since the GM's browser sees through an unidentified item.
 * @param {Raw} item
 * @returns {string | undefined}
 */
export function publicName({ name, system }) {
  return system.identified === false ? system.unidentified?.name || undefined : name;
}

/**
 * Spell resistance against what is no spell, unless every target is known to have none. The bridge
 * holds a spell by itself.
 * @param {Raw[]} targets
 */
export function spellResistance(targets) {
  const resists = (/** @type {Raw} */ token) => numberIn(token.actor?.system.attributes?.sr?.total);
  return !targets.length || targets.some(resists) ? [say("Allows.SpellResistance")] : [];
}

/**
 * The attack dialog can change the grip for one roll, so the item must agree with the dice.
 * @param {Raw} actor
 * @param {number} usual The item's multiple.
 * @param {number | undefined} added What the roll added for Strength, if it shows that.
 */
export function strengthMultiple(actor, usual, added) {
  const modifier = numberIn(actor.system.abilities?.str?.mod) ?? 0;
  const explains = (/** @type {number} */ multiple) => Math.floor(modifier * multiple) === added;
  if (added === undefined || modifier <= 0 || explains(usual)) return usual;
  const grips = GRIPS.filter(explains);
  return grips.length === 1 ? grips[0] : undefined;
}
