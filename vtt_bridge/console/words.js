// What the GM reads for the protocol's words.

/** @import { Described, Moment, Overrides, Value } from "./protocol.js" */

export const OWN_RULES = "This table";

/** @type {Record<string, string>} */
export const ROLES = { ordinary: "Ordinary", pc: "PC", villain: "Villain" };

/** @type {Record<string, string>} */
const HOLDS = {
  pc_death: "a PC’s death",
  allows: "damage that allows a save",
  special: "special defences",
  dropped: "attacks on a dropped target",
  cannot_act: "attacks by the dead or unconscious",
};

/** @typedef {{label: string, key: string, value: boolean | number | string}} Call */

/** The overrides that take one click. @satisfies {Record<string, Call>} */
export const CALLS = {
  miss: { label: "Miss", key: "verdict", value: "miss" },
  hit: { label: "Hit", key: "verdict", value: "hit" },
  critical: { label: "Critical", key: "verdict", value: "critical" },
  cover: { label: "Cover +4", key: "ac_bonus", value: 4 },
  concealment: { label: "Concealment 20%", key: "miss_chance", value: 20 },
  unseen: { label: "Concealment 50%", key: "miss_chance", value: 50 },
  flatFooted: { label: "Flat-footed", key: "against", value: "flat_footed" },
  touch: { label: "Touch", key: "against", value: "touch" },
  half: { label: "Half", key: "half", value: true },
  sniper: { label: "Sniper shot", key: "massive_damage", value: "constitution" },
  noMassive: { label: "No massive damage", key: "massive_damage", value: "skip" },
  waive: { label: "Waive the save", key: "save", value: "pass" },
};

/** @param {string} word */
export function spoken(word) {
  const text = word.replaceAll("_", " ");
  return ROLES[word] ?? text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} number */
export function signed(number) {
  return number < 0 ? String(number) : `+${number}`;
}

/**
 * @param {number} count
 * @param {string} noun One whose plural takes an s.
 */
export function counted(count, noun) {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Moment} moment */
export function momentText({ at, encounter, round }) {
  const time = new Date(at * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return [encounter, typeof round === "number" && `Round ${round}`, time]
    .filter(Boolean)
    .join(" · ");
}

/** @param {string} kind */
export function holdName(kind) {
  return HOLDS[kind] ?? kind;
}

/** @param {Value} value */
export function valueText(value) {
  if (typeof value === "boolean") return value ? "on" : "off";
  return Array.isArray(value) ? value.join(", ") || "none" : String(value);
}

/** @param {Overrides | null} overrides */
export function callsIn(overrides) {
  return Object.entries(overrides ?? {}).map(([key, value]) => {
    const call = Object.values(CALLS).find((call) => call.key === key && call.value === value);
    return { key, label: call?.label ?? `${spoken(key)} ${value}` };
  });
}

/** @param {string} text */
export function commaList(text) {
  return text
    .split(",")
    .map((word) => word.trim())
    .filter(Boolean);
}

/** @param {Described} pack */
export function isFaulty({ description }) {
  return description.startsWith("Faulty:");
}

/** @param {Described} pack */
export function packLabel(pack) {
  return isFaulty(pack) ? `${pack.name} (faulty)` : pack.name;
}
