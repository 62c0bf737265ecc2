// What pf1's and D35E's sheets keep in the same place, the one having grown out of the other.
import { Unreadable } from "./unreadable.js";

/**
 * @typedef {import("./untrusted.js").Raw} Raw
 * @typedef {import("./adapter.js").Sheet} Sheet
 * @typedef {import("./adapter.js").Vitals} Vitals
 */

const SIZES = new Map([
  ["fine", "fine"],
  ["dim", "diminutive"],
  ["tiny", "tiny"],
  ["sm", "small"],
  ["med", "medium"],
  ["lg", "large"],
  ["huge", "huge"],
  ["grg", "gargantuan"],
  ["col", "colossal"],
]);

const PROGRESSIONS = /** @type {const} */ ({ high: "good", med: "average", low: "poor" });

// The bridge would refuse a far larger formula, and with it every roll of that creature.
const [MOST_HIT_DICE, MOST_SIDES, MOST_CLASSES] = [200, 100, 20];

/**
 * A number of a sheet, where forms leave some as text.
 * @param {unknown} value
 */
export function numberIn(value) {
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? Math.floor(number) : undefined;
}

/**
 * @param {Raw} actor
 * @param {(condition: string) => boolean} has
 * @returns {Sheet}
 */
export function vitalsOf(actor, has) {
  const stored = actor.system.attributes?.hp;
  const [hp, max] = [numberIn(stored?.value), numberIn(stored?.max)];
  if (hp === undefined) throw new Unreadable("NoHitPoints", { name: actor.name });
  if (max === undefined || max < 1) throw new Unreadable("NoMaximum", { name: actor.name });
  // The dying are unconscious too, which says less than their hit points do.
  const telling = /** @type {const} */ (["dead", hp < 0 ? "stable" : "unconscious"]);
  return {
    hp,
    max_hp: max,
    temp_hp: Math.max(numberIn(stored.temp) ?? 0, 0),
    nonlethal: Math.max(numberIn(stored.nonlethal) ?? 0, 0),
    state: telling.find(has),
  };
}

/**
 * @param {Actor} _actor
 * @param {Vitals} vitals
 */
export function numbersUpdate(_actor, vitals) {
  return {
    "system.attributes.hp.value": vitals.hp,
    "system.attributes.hp.temp": vitals.temp_hp,
    "system.attributes.hp.nonlethal": vitals.nonlethal,
  };
}

/**
 * The list is sent even if it is empty, or the bridge would recall an attacker's last one.
 * @param {Sheet} vitals
 * @param {(condition: string) => boolean} has
 * @param {string[]} uncounted Those whose modifiers to armour class are not in the system's totals.
 */
export function conditionsOf({ hp, state }, has, uncounted) {
  // The fallen have these as markers of their state. Listed, they would outlast a cure.
  const isFallen = state !== undefined || (hp < 0 && has("dying"));
  const markers = isFallen ? ["helpless", "unconscious"] : [];
  return { totals: true, conditions: uncounted.filter((id) => has(id) && !markers.includes(id)) };
}

/** @param {Raw} actor */
export function armourClasses(actor) {
  const { normal, touch, flatFooted } = actor.system.attributes.ac ?? {};
  return {
    ac: numberIn(normal?.total),
    touch_ac: numberIn(touch?.total),
    flat_footed_ac: numberIn(flatFooted?.total),
  };
}

/** @param {Raw} actor */
export function statistics(actor) {
  const { abilities, attributes } = actor.system;
  return {
    fort: numberIn(attributes.savingThrows?.fort?.total),
    ref: numberIn(attributes.savingThrows?.ref?.total),
    will: numberIn(attributes.savingThrows?.will?.total),
    hit_dice: numberIn(attributes.hd?.total),
    strength: score(abilities?.str),
    dex: score(abilities?.dex),
    initiative: numberIn(attributes.init?.total),
    base_attack: numberIn(attributes.bab?.total),
    spell_resistance: score(attributes.sr) || undefined,
  };
}

/**
 * Penalties can take a total below 0, which the bridge would refuse.
 * @param {Raw} ability
 */
export function score(ability) {
  const total = numberIn(ability?.total);
  return total === undefined ? undefined : Math.max(total, 0);
}

/**
 * @param {Raw} actor
 * @param {string | number} size One of the systems' keys, or its place among them.
 */
export function sizeNamed(actor, size) {
  const name = typeof size === "number" ? [...SIZES.values()][size] : SIZES.get(size);
  if (!name) throw new Unreadable("NoSize", { name: actor.name });
  return name;
}

/**
 * Nothing if a class has a progression of its own, so that the sheet's base attack stands.
 * @param {{progression: keyof PROGRESSIONS, levels: unknown}[]} classes
 */
export function levelsOf(classes) {
  const pooled = { good: 0, average: 0, poor: 0 };
  for (const { progression, levels } of classes) {
    const count = numberIn(levels);
    if (count === 0) continue;
    if (count === undefined || !PROGRESSIONS[progression]) return undefined;
    pooled[PROGRESSIONS[progression]] += count;
  }
  return classes.length ? pooled : undefined;
}

/**
 * As a stat block prints it, but without the likes of Toughness.
 * @param {{hd: unknown, levels: unknown}[]} classes
 * @param {Raw} ability The one that adds to each die.
 */
export function hitDiceOf(classes, ability) {
  const dice = classes
    .map(({ hd, levels }) => ({ sides: numberIn(hd) ?? 0, count: numberIn(levels) ?? 0 }))
    .filter(({ count }) => count > 0);
  const all = dice.reduce((sum, { count }) => sum + count, 0);
  const isOdd = dice.some(({ sides }) => sides < 1 || sides > MOST_SIDES);
  if (!all || all > MOST_HIT_DICE || dice.length > MOST_CLASSES || isOdd) return undefined;
  const bonus = all * (numberIn(ability?.mod) ?? 0);
  const terms = [...dice.map(({ count, sides }) => `${count}d${sides}`), ...(bonus ? [bonus] : [])];
  return terms.join("+").replace("+-", "-");
}

/**
 * @param {Raw} actor
 * @param {string} type
 * @returns {Raw[]}
 */
export function itemsOf(actor, type) {
  return actor.items.filter((/** @type {Raw} */ item) => item.type === type);
}

/** @param {Raw} actor */
export function wornBy(actor) {
  return itemsOf(actor, "equipment").filter(({ system }) => system.equipped);
}

/**
 * Without the keys that have nothing to say, so that the bridge's defaults and refusals apply.
 * @template {object} T
 * @param {T} keys
 * @returns {T}
 */
export function stated(keys) {
  const says = (/** @type {unknown} */ value) =>
    value !== undefined && !(Array.isArray(value) && !value.length);
  return /** @type {T} */ (Object.fromEntries(Object.entries(keys).filter(([, v]) => says(v))));
}
