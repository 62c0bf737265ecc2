// pf1's critical damage is extra: it rolls the multiplied parts again, once for each step above ×1.
import { allFaces, amountOf, plainFormula } from "../rolls.js";
import { list, malformed, records, text } from "../untrusted.js";
import { DAMAGE_TYPES, entriesOf, word } from "../vocabulary.js";

/**
 * @typedef {import("../untrusted.js").Raw} Raw
 * @typedef {import("../blows.js").Part} Part
 */

const ON_CRIT = new Map([
  ["normal", "multiply"],
  ["nonCrit", "once"],
  ["crit", "only"],
]);

/**
 * @param {Raw} row One attack of the card.
 * @param {import("./action.js").Action} action
 * @returns {{parts: Part[], multiplier: number}}
 */
export function damageOf(row, action) {
  const rolls = records(row.damage ?? [], "damage"); // version 11 stores no empty list
  const parts = rolls.map((roll) => partOf(roll, "damage"));
  const extra = records(row.critDamage ?? [], "critDamage").map((r) => partOf(r, "critDamage"));
  if (parts.length) parts[0].strength = action.strength(strengthAdded(rolls[0]));

  const [first, again] = [parts, extra].map((all) => all.filter((p) => p.on_crit === "multiply"));
  const repeats = again.length && again.length / first.length;
  if (!Number.isInteger(repeats)) throw malformed("critDamage");
  for (const [at, part] of repeats ? first.entries() : []) {
    const rolled = [part, ...again.filter((_, index) => index % first.length === at)];
    part.crit_total = rolled.reduce((sum, { total }) => sum + total, 0);
    part.crit_faces = allFaces(rolled.map(({ faces }) => faces));
  }
  const critOnly =
    extra.length || !row.attack ? extra.filter((part) => !again.includes(part)) : unrolled(action);
  return {
    parts: [...parts, ...critOnly.map((part) => ({ ...part, on_crit: "only" }))],
    multiplier: repeats ? repeats + 1 : action.multiplier,
  };
}

/**
 * A flaming burst's dice are on the card only after a threat, but the GM can make any hit a critical.
 * @param {import("./action.js").Action} action
 * @returns {Part[]}
 */
function unrolled(action) {
  const once = action.criticalParts.flatMap((part) => {
    const formula = plainFormula(part.formula);
    const types = typesOf(part.types ?? part.type ?? []);
    // An odd type, such as bleed, would hold up every hit for a ruling.
    return formula && types.every((type) => DAMAGE_TYPES.includes(type))
      ? [{ formula, types }]
      : [];
  });
  return Array.from({ length: action.multiplier - 1 }, () => once).flat();
}

/**
 * @param {Raw} roll
 * @param {string} what
 * @returns {Part & {total: number}}
 */
function partOf(roll, what) {
  const on_crit = ON_CRIT.get(roll.options?.type);
  if (!on_crit) throw malformed(`${what}.options.type`);
  return { ...amountOf(roll, what), on_crit, types: typesOf(roll.options.damageType) };
}

/** @param {Raw} damageType `{values, custom}` in version 10, and a list in 11. */
function typesOf(damageType) {
  const ids = list(Array.isArray(damageType) ? damageType : damageType?.values, "damageType");
  const all = [...ids.map((id) => text(id, "damageType")), ...entriesOf(damageType.custom)];
  return all.map(word).filter(Boolean);
}

/**
 * Undefined if the player's Foundry is in another language.
 * @param {Raw} roll
 */
function strengthAdded(roll) {
  const added = String(roll.formula).match(/(\d+)\[Strength\]/)?.[1];
  return added === undefined ? undefined : Number(added);
}
