import { chosen, Defences } from "../defences.js";
import { featuresOf, isImmuneToMagic, namesOf } from "../features.js";
import * as sheets from "../sheets.js";
import { Unreadable } from "../unreadable.js";
import { entriesOf, word } from "../vocabulary.js";

/** @typedef {import("../untrusted.js").Raw} Raw */

const CREATURE_TYPES = [
  ...["aberration", "animal", "construct", "dragon", "fey", "humanoid", "magicalBeast"],
  ...["monstrousHumanoid", "ooze", "outsider", "plant", "undead", "vermin"],
];
const ARMOUR = ["armor", "shield"];
// Not pinned, whose -4 is in the totals.
const UNCOUNTED = ["prone", "helpless", "paralyzed", "petrified", "sleep", "unconscious"];

/**
 * @param {Raw} actor
 * @returns {import("../adapter.js").Sheet}
 */
export function readSheet(actor) {
  if (usesWoundsAndVigor(actor)) throw new Unreadable("WoundsAndVigor", { name: actor.name });
  const has = (/** @type {string} */ condition) => actor.statuses.has(condition);
  const { abilities, ac, attributes, details, traits = {} } = actor.system;
  const vitals = sheets.vitalsOf(actor, has);
  const armour = sheets.wornBy(actor).filter(({ system }) => ARMOUR.includes(system.subType));
  const classes = classesOf(actor);
  const sheet = sheets.stated({
    ...vitals,
    ...sheets.armourClasses(actor),
    ...sheets.statistics(actor),
    armour: sheets.score(ac?.normal),
    shield: sheets.score(ac?.shield),
    natural_armour: sheets.score(ac?.natural),
    ...featuresOf(actor, armour),
    ...kindOf(actor),
    ...defencesOf(actor).keys,
    size: sheets.sizeNamed(actor, traits.size?.value ?? traits.size?.base ?? traits.size),
    con: abilities?.con?.value === null ? null : sheets.score(abilities?.con),
    levels: sheets.levelsOf(classes),
    hp_formula: sheets.hitDiceOf(classes, abilities?.[attributes.hpAbility]),
    alignment: /^([lnc][ge]|[ltc]n)$/.test(details?.alignment) ? details.alignment : undefined,
  });
  return { ...sheet, ...sheets.conditionsOf(vitals, has, UNCOUNTED) };
}

/** @param {Raw} actor */
function usesWoundsAndVigor(actor) {
  const config = /** @type {Raw} */ (game.settings).get("pf1", "healthConfig");
  const rules = config.getActorConfig
    ? config.getActorConfig(actor).rules
    : config.variants?.[actor.type === "character" ? "pc" : actor.type]; // version 10
  return rules?.useWoundsAndVigor;
}

/** @param {Raw} actor */
function kindOf(actor) {
  const { traits = {} } = actor.system;
  const [race] = sheets.itemsOf(actor, "race");
  // Most monsters have no race, and only their racial Hit Dice say what they are.
  const racial = sheets.itemsOf(actor, "class").map(({ system }) => system.tag);
  const [type, ...subtypes] = new Set([
    ...racial.filter((tag) => CREATURE_TYPES.includes(tag)).map(word),
    ...chosen(traits.creatureTypes ?? entriesOf(traits.type)), // the second is version 10's
  ]);
  subtypes.push(...chosen(traits.creatureSubtypes), ...chosen(race?.system.subTypes));
  if (actor.statuses.has("incorporeal")) subtypes.push("incorporeal");
  if (namesOf(actor).includes("swarm traits")) subtypes.push("swarm");
  return { type, subtypes: [...new Set(subtypes)] };
}

/** @param {Raw} actor */
function defencesOf(actor) {
  const { dr, eres, di, dv, regen, fastHealing, hardness } = actor.system.traits ?? {};
  const defences = new Defences();
  for (const { amount, types, operator } of dr?.value ?? []) {
    const bypass = chosen(types).join(operator === false ? " and " : " or ");
    defences.reduction(sheets.numberIn(amount), bypass);
  }
  for (const { amount, types } of eres?.value ?? []) {
    for (const type of chosen(types)) defences.resistance(sheets.numberIn(amount), type);
  }
  defences.listed({ dr: dr?.custom, eres: eres?.custom, di, dv });
  if (isImmuneToMagic(actor)) defences.immunity("magic");
  defences.typed("regeneration", regen);
  defences.typed("fast_healing", fastHealing);
  defences.special("Hardness", sheets.numberIn(hardness?.total ?? hardness));
  defences.special("Invisible", actor.statuses.has("invisible"));
  return defences;
}

/** @param {Raw} actor */
function classesOf(actor) {
  const classes = sheets.itemsOf(actor, "class").map(({ system }) => system);
  return classes
    .filter(({ subType }) => subType !== "mythic")
    .map(({ bab, hd, hitDice, level }) => ({ progression: bab, hd, levels: hitDice ?? level }));
}
