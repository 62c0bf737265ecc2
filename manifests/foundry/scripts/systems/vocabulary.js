// The words that pf1 and D35E share, as the bridge spells them.

export const WEAPON_TYPES = ["bludgeoning", "piercing", "slashing"];

export const DAMAGE_TYPES = [
  ...WEAPON_TYPES,
  ...["acid", "cold", "electricity", "fire", "sonic", "force", "positive", "negative", "divine"],
  ...["energy", "nonlethal", "precision", "untyped"],
];

export const ALIGNMENTS = ["good", "evil", "lawful", "chaotic"];

const SPELLINGS = new Map([
  ["alchemical silver", "silver"],
  ["b", "bludgeoning"],
  ["bludg", "bludgeoning"],
  ["coldiron", "cold iron"],
  ["electric", "electricity"],
  ["negative energy", "negative"],
  ["p", "piercing"],
  ["positive energy", "positive"],
  ["s", "slashing"],
  ["sneak attack", "precision"],
  ["untyped energy", "energy"],
]);

/**
 * An id such as "coldIron", or what a GM has typed in its place.
 * @param {string} id
 */
export function word(id) {
  const spaced = id.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return SPELLINGS.get(spaced.trim()) ?? spaced.trim();
}

/**
 * What a field of free text holds, which some versions keep as a list.
 * @param {unknown} field
 * @returns {string[]}
 */
export function textsOf(field) {
  const many = Array.isArray(field) || field instanceof Set;
  const texts = many ? [...field] : ["string", "number"].includes(typeof field) ? [field] : [];
  return texts.map((text) => String(text).trim()).filter(Boolean);
}

/**
 * The names in a field, such as a creature's subtypes or a weapon's materials.
 * @param {unknown} field
 */
export function entriesOf(field) {
  return textsOf(typeof field === "string" ? field.split(/[;,\n]/) : field);
}
