// The boxes of a creature's sheet. The bridge reads what is typed in them.

import { ROLES, signed, spoken } from "../words.js";

/** @import { Sheet } from "../protocol.js" */
/** @import { Choice } from "../ui/controls.js" */

/**
 * @typedef {object} Field
 * @property {string} key As `typed` names it.
 * @property {string} label
 * @property {"count" | "modifier" | "short" | "text" | "lines" | "flag" | "menu"} kind
 * @property {string} [brief] What stands before its value in a summary, if not the label.
 * @property {string} [example]
 * @property {Choice[]} [choices]
 * @property {string} [usual] What a sheet that lacks the key counts as.
 */

/** @typedef {{title: string, fields: Field[], note?: string}} Section */

const SIZES = "fine diminutive tiny small medium large huge gargantuan colossal";
const STATES = "up staggered unconscious disabled dying stable dead";

/** @type {(words: string) => Choice[]} */
const choicesOf = (words) => words.split(" ").map((word) => [word, spoken(word)]);

/** @type {(kind: Field["kind"]) => (key: string, label: string, brief?: string, example?: string) => Field} */
const ofKind = (kind) => (key, label, brief, example) => ({ key, label, kind, brief, example });
const [count, modifier, short] = [ofKind("count"), ofKind("modifier"), ofKind("short")];
const [text, lines, flag] = [ofKind("text"), ofKind("lines"), ofKind("flag")];

/** @type {(key: string, label: string, choices: Choice[], usual: string) => Field} */
const menu = (key, label, choices, usual) => ({ key, label, kind: "menu", choices, usual });

/** In no section: each form puts those that it needs at its top. */
const LEADING = [
  text("name", "Name"),
  menu("role", "Role", Object.entries(ROLES), "ordinary"),
  short("hp", "Hit points now"),
  count("temp_hp", "Temporary"),
  count("nonlethal", "Nonlethal"),
  menu("state", "State", [["", "Work it out"], ...choicesOf(STATES)], ""),
];

export const MASSIVE_DAMAGE = "massive_damage";
export const NO_MASSIVE_DAMAGE = flag(MASSIVE_DAMAGE, "Immune to massive damage");

/** @type {Section[]} */
export const SECTIONS = [
  {
    title: "Kind",
    fields: [
      { ...menu("size", "Size", choicesOf(SIZES), "medium"), brief: "" },
      { ...short("type", "Type", ""), usual: "humanoid" },
      short("subtypes", "Subtypes", "", "orc"),
      short("alignment", "Alignment", "", "CE"),
    ],
  },
  {
    title: "Hit points, AC",
    fields: [
      count("max_hp", "Maximum hit points", "hp"),
      short("hp_formula", "Dice for hit points", "", "4d8+11"),
      count("hit_dice", "Hit dice", "HD"),
      count("ac", "Armour class", "AC"),
      count("touch_ac", "Touch AC", "touch"),
      count("flat_footed_ac", "Flat-footed AC", "flat-footed"),
      count("force_ac", "AC from force", "force"),
    ],
  },
  {
    title: "Saves, abilities",
    fields: [
      modifier("fort", "Fortitude", "Fort"),
      modifier("ref", "Reflex", "Ref"),
      modifier("will", "Will"),
      count("strength", "Strength", "Str"),
      count("dex", "Dexterity", "Dex"),
      short("con", "Constitution", "Con", "14, or - for none"),
      modifier("initiative", "Initiative", "Init"),
    ],
  },
  {
    title: "Defences",
    note: "What follows from its type or subtypes, as for undead or a swarm, needn’t be listed.",
    fields: [
      text("dr", "Damage reduction", "DR", "10/silver"),
      text("immunities", "Immunities", "Immune", "fire, critical hits"),
      text("resistances", "Resistances", "Resist", "cold and fire 10"),
      text("vulnerabilities", "Vulnerabilities", "Vulnerable", "cold"),
      text("regeneration", "Regeneration", undefined, "5 (acid or fire)"),
      count("fast_healing", "Fast healing"),
      count("spell_resistance", "Spell resistance", "SR"),
      count("channel_resistance", "Channel resistance"),
      count("fortification", "Fortification %"),
      menu("evasion", "Evasion", choicesOf("none evasion improved"), "none"),
      count("threshold_feats", "Threshold feats", "Improved Damage Threshold ×"),
      flag("fights_on", "Fights on below 0"),
      flag("ferocity", "Ferocity"),
      flag("negative_energy_affinity", "Negative energy affinity"),
      text("special", "Special defences", "Asks you about", "mirror image"),
    ],
  },
  {
    title: "Attacks",
    note: "One on each line, as the book prints it. Spells, breath and healing go here too.",
    fields: [lines("attacks", "Attack lines", "", "Greataxe +11/+6 (1d12+4/×3)")],
  },
  {
    title: "Armour, feats",
    note: "For house rules that ask about them. The bonuses are part of its armour class already.",
    fields: [
      count("armour", "Armour bonus", "armour"),
      count("shield", "Shield bonus", "shield"),
      count("natural_armour", "Natural armour bonus", "natural"),
      text("features", "Feats and armour", "", "Weapon Focus (bite), chain shirt"),
    ],
  },
  {
    title: "Levels",
    note: "Class levels by their base attack, for house rules that work it out anew.",
    fields: [
      count("levels.good", "Good levels"),
      count("levels.average", "Average levels"),
      count("levels.poor", "Poor levels"),
      modifier("base_attack", "Base attack"),
      flag("noncombatant", "Non-combatant"),
    ],
  },
];

export const FIELDS = [...LEADING, ...SECTIONS.flatMap(({ fields }) => fields)];

/**
 * A sheet's value as its box shows it, which the bridge would read back as the same.
 * @param {Sheet} sheet
 * @param {Field} field
 */
export function textOf(sheet, { key, kind, usual = "" }) {
  const [outer = "", inner] = key.split(".");
  const value = inner ? Object(sheet[outer])[inner] || undefined : sheet[outer];
  if (value === null && key === "con") return "-";
  if (value === undefined || value === null || value === false) return usual;
  if (kind === "modifier") return signed(value);
  if (Array.isArray(value)) return value.map(unjoined).join(kind === "lines" ? "\n" : ", ");
  if (typeof value !== "object") return String(value);
  if (key === "regeneration") {
    return value.except?.length
      ? `${value.amount} (${value.except.join(" or ")})`
      : `${value.amount}`;
  }
  return Object.entries(value)
    .map((pair) => pair.join(" "))
    .join(", ");
}

/** @param {string} word */
function unjoined(word) {
  return word === MASSIVE_DAMAGE ? "massive damage" : word;
}
