// D35E's critical damage is whole: it rolls every part afresh, in place of the normal damage.
import { amountOf } from "../rolls.js";
import { decoded, malformed, records, text } from "../untrusted.js";
import { WEAPON_TYPES, word } from "../vocabulary.js";

/**
 * @typedef {import("../untrusted.js").Raw} Raw
 * @typedef {import("../blows.js").Part & {total: number}} Part
 */

// A part's `base` is its formula as the system wrote it, which tells where the part came from.
const ABILITY = /^@ablDamage/;
const MULTIPLIED = /^@(ablDamage|item\.enh|attributes\.damage\.)|@critMult/;
const BONUS =
  /^@(ablDamage|item\.enh|attributes\.damage\.|damageBonus)|featDamageBonus|powerAttack/;
const PRECISION = /featDamagePrecision/;

/** @param {string} uid Such as "energy-fire" or "damage-piercing-or-slashing". */
export function typesOfUid(uid) {
  // Despite its id, this is the type of a bite.
  if (uid === "damage-piercing-or-bludgeoning") return WEAPON_TYPES;
  const name = uid.replace(/^(damage|energy)-/, "");
  return name === "untyped-energy" ? ["energy"] : name.split(/-(?:or-)?/).map(word);
}

/**
 * @param {unknown} normal The parts of a normal hit, as JSON.
 * @param {unknown} [critical] Those of the critical, if the system rolled one.
 * @returns {{parts: Part[], abilityAdded: number}}
 */
export function damageOf(normal, critical) {
  const { parts, ability } = readParts(normal);
  const rerolls = critical === undefined ? [] : pair({ parts, ability }, readParts(critical));
  const abilityAdded = ability?.total ?? 0;
  return { parts: [...parts, ...(ability ? [ability] : []), ...rerolls], abilityAdded };
}

/**
 * The ability's part is kept apart, as a modifier of 0 has one only on a critical.
 * @param {unknown} json
 * @returns {{parts: Part[], ability?: Part}}
 */
function readParts(json) {
  const stored = records(decoded(json, "cards.data"), "cards.data");
  const parts = stored.map((part, index) => ({
    ...amountOf(part.roll, "cards.data.roll"),
    types: typesOf(BONUS.test(part.base) ? stored[0] : part),
    on_crit: index === 0 || MULTIPLIED.test(part.base) ? "multiply" : "once",
  }));
  const ability = parts[stored.findIndex((part, index) => index && ABILITY.test(part.base))];
  return { parts: parts.filter((part) => part !== ability), ability };
}

/** @param {Raw} part */
function typesOf({ base, damageType, damageTypeUid }) {
  if (damageTypeUid) return typesOfUid(text(damageTypeUid, "damageTypeUid"));
  if (PRECISION.test(base)) return ["precision"];
  const label = word(text(damageType ?? "", "damageType"));
  return label ? [label] : [];
}

/**
 * Gives the multiplied parts their critical totals. The others were rolled again too, and the
 * differences are returned as parts, so that a critical comes to what the system's card shows.
 * @param {{parts: Part[], ability?: Part}} normal
 * @param {{parts: Part[], ability?: Part}} critical
 * @returns {Part[]}
 */
function pair(normal, critical) {
  if (normal.parts.length !== critical.parts.length) throw malformed("cards.normalDamage");
  if (normal.ability) normal.ability.crit_total = critical.ability?.total;
  return normal.parts.flatMap((part, index) => {
    const { total, faces } = critical.parts[index];
    if (part.on_crit === "multiply" && !part.types.includes("precision")) {
      Object.assign(part, { crit_total: total, crit_faces: faces });
      return [];
    }
    const difference = total - part.total;
    return difference
      ? [{ types: part.types, total: difference, formula: "0", on_crit: "only" }]
      : [];
  });
}
