import { Defences } from "../defences.js";
import { featuresOf, isImmuneToMagic } from "../features.js";
import * as sheets from "../sheets.js";
import { entriesOf, word } from "../vocabulary.js";
import { armourOf, bonusesOf } from "./armour.js";
import { typesOfUid } from "./damage.js";

/** @typedef {import("../untrusted.js").Raw} Raw */

// For these the totals lose at most their Dexterity.
const UNCOUNTED = ["prone", "helpless", "paralyzed", "pinned", "unconscious"];

/**
 * @param {Raw} actor
 * @returns {import("../adapter.js").Sheet}
 */
export function readSheet(actor) {
  const { abilities, attributes, traits = {} } = actor.system;
  const has = (/** @type {string} */ condition) => Boolean(attributes.conditions?.[condition]);
  const vitals = sheets.vitalsOf(actor, has);
  const con = sheets.score(abilities?.con);
  const fortification = sheets.numberIn(attributes.fortification?.total) ?? 0;
  const classes = classesOf(actor);
  const sheet = sheets.stated({
    ...vitals,
    ...sheets.armourClasses(actor),
    ...sheets.statistics(actor),
    ...bonusesOf(actor),
    ...featuresOf(actor, armourOf(actor)),
    ...defencesOf(actor).keys,
    size: sheets.sizeNamed(actor, traits.actualSize || traits.size),
    type: attributes.creatureType ? word(attributes.creatureType) : undefined,
    subtypes: subtypesOf(actor),
    con: con === 0 ? null : con,
    fortification: fortification > 0 ? Math.min(fortification, 100) : undefined,
    levels: sheets.levelsOf(classes),
    hp_formula: sheets.hitDiceOf(classes, abilities?.con),
  });
  return { ...sheet, ...sheets.conditionsOf(vitals, has, UNCOUNTED) };
}

/** @param {Raw} actor */
function subtypesOf({ system: { details, traits } }) {
  const printed = entriesOf(String(details?.type ?? "").replace(/[()]/g, ",")).map(word);
  return [...new Set([...printed, ...(traits.incorporeal ? ["incorporeal"] : [])])];
}

/** @param {Raw} actor */
function defencesOf(actor) {
  const { attributes, traits, combinedDR, combinedResistances } = actor.system;
  const defences = new Defences();
  addReductions(defences, combinedDR);
  for (const { uid, value, immunity, vulnerable, half } of combinedResistances ?? []) {
    if (!uid) continue;
    const [type] = typesOfUid(uid);
    defences.resistance(sheets.numberIn(value), type);
    if (immunity) defences.immunity(type);
    if (vulnerable) defences.vulnerability(type);
    if (half) defences.special("Half", type);
  }
  defences.listed(traits);
  if (isImmuneToMagic(actor)) defences.immunity("magic");
  defences.typed("regeneration", regenerationOf(traits, combinedResistances, combinedDR));
  defences.typed("fast_healing", traits.fastHealingTotal || traits.fastHealing);
  defences.special("Hardness", attributes.hardness?.total);
  defences.special("Concealment", attributes.concealment?.total);
  defences.special("Invisible", attributes.conditions?.invisible);
  return defences;
}

/**
 * What gets past it is marked lethal. No compendium monster has that mark, so none means unknown.
 * @param {Raw} traits
 * @param {Raw[] | undefined} resistances
 * @param {Raw} reductions
 */
function regenerationOf({ regen, regenTotal }, resistances, reductions) {
  const lethal = (/** @type {Raw[]} */ rows = []) => rows.filter((row) => row.uid && row.lethal);
  const ways = [
    ...lethal(resistances).map(({ uid }) => typesOfUid(uid)[0]),
    ...lethal(reductions?.types).map(({ uid }) => bypassNamed(uid)),
  ];
  const amount = regenTotal || regen;
  return amount && ways.length ? `${amount} (${ways.join(" or ")})` : amount;
}

/**
 * Each row must be bypassed by itself, except that any one of those marked `or` does for them all.
 * @param {Defences} defences
 * @param {Raw} combined
 */
function addReductions(defences, combined) {
  defences.reduction(sheets.numberIn(combined?.any), "");
  /** @type {Raw[]} */
  const rows = (combined?.types ?? []).filter(
    (/** @type {Raw} */ row) => row.uid && (row.value > 0 || row.immunity),
  );
  const groups = [
    ...rows.filter((row) => !row.or).map((row) => [row]),
    rows.filter((row) => row.or),
  ];
  for (const group of groups) {
    const bypass = group.map(({ uid }) => bypassNamed(uid)).join(" or ");
    const amounts = group.map(({ value }) => sheets.numberIn(value) ?? 0);
    if (group.some((row) => row.immunity)) defences.special("OnlyHurtBy", bypass);
    else defences.reduction(Math.max(0, ...amounts), bypass);
  }
}

/** @param {string} uid */
function bypassNamed(uid) {
  return { any: "", incorporeal: "ghost touch" }[uid] ?? word(uid);
}

/** @param {Raw} actor */
function classesOf(actor) {
  const classes = sheets.itemsOf(actor, "class").map(({ system }) => system);
  // A familiar's or companion's levels are its master's.
  if (classes.some(({ classType }) => classType === "minion")) return [];
  return classes
    .filter(({ classType }) => classType !== "template")
    .map(({ bab, hd, levels }) => ({ progression: bab, hd, levels }));
}
