import { MODULE, say } from "../../words.js";
import * as blows from "../blows.js";
import { numberIn } from "../sheets.js";
import { Unreadable } from "../unreadable.js";
import { decoded, list, malformed, records, text, tokensAt, wholeNumber } from "../untrusted.js";
import { ALIGNMENTS } from "../vocabulary.js";
import { cardOf, d20Of } from "./card.js";
import { damageOf } from "./damage.js";

/**
 * @typedef {import("../untrusted.js").Raw} Raw
 * @typedef {import("../adapter.js").Use} Use
 */

/** The last are those of a turn's regeneration and fast healing. */
export const APPLY_BUTTONS =
  '[data-action="applyDamage"], [data-action="applyDamageHalf"], .single-use[data-action]';

const SAVES = /** @type {const} */ (["fortitude", "reflex", "will"]);
const MATERIALS = {
  isAdamantineEquivalent: "adamantine",
  isAlchemicalSilverEquivalent: "silver",
  isColdIronEquivalent: "cold iron",
};

/**
 * @param {Raw} message
 * @returns {Use | null}
 */
export function readMessage(message) {
  const command = cardOf(message, "simple-attack-roll.html");
  if (command) return readCommand(message, command);
  const card = cardOf(message, "attack-roll.html");
  const rows = records(card?.attacks ?? [], "attacks").filter((row) => row.hasDamage);
  if (rows.length) return readCard(message, card, rows);
  if (message.content.includes('data-action="applyDamage"')) throw new Unreadable("Layout");
  return null;
}

/** @param {Raw} message */
export function offersHealingTo(message) {
  const isOffer = cardOf(message, "fastheal-roll.html");
  return isOffer ? ChatMessage.getSpeakerActor(message.speaker) : null;
}

/**
 * Targets are stored by the attack dialog, which a shift-click or a right-click skips, or by a
 * template.
 * @param {Raw} message
 */
export function omitsTargets(message) {
  const card = message.flags.D35E?.chatTemplateData;
  return Boolean(card?.attacks && !card.targets?.length && !card.measureId);
}

/**
 * @param {Raw} message
 * @param {Raw} card
 * @param {Raw[]} rows
 * @returns {Use | null}
 */
function readCard(message, card, rows) {
  const attacker = /** @type {Raw} */ (ChatMessage.getSpeakerActor(message.speaker));
  if (!attacker) throw new Unreadable("AttackerGone");
  const item = attacker.items.get(text(card.item?._id ?? card.item?.id, "item"));
  if (!item) throw new Unreadable("ItemGone", { name: attacker.name });

  const targets = targetsOf(message, card);
  const means = meansOf(card, item, targets);
  // Only the dialog asks about nonlethal damage, so without it a sap's card says lethal.
  means.nonlethal ||= omitsTargets(message) && Boolean(item.system.nonLethal);
  const rolls = rows.flatMap((row) => rollsOf(row, attacker, item, means));
  if (!rolls.length) return null;
  const { actionType, attackType } = item.system;
  const ranged = ["rwak", "rsak"].includes(actionType);
  const iterative = attackType === "weapon" && ["mwak", "rwak"].includes(actionType);
  const { ignoresResistance } = means;
  const template =
    card.measureId && `Scene.${message.speaker.scene}.MeasuredTemplate.${card.measureId}`;
  return { attacker, targets, template, rolls, ranged, iterative, ignoresResistance };
}

/**
 * @param {Raw} message
 * @param {Raw} card
 */
function targetsOf({ flags, speaker }, card) {
  if (card.hiddenTargets?.length) return []; // under a template, and stored without their ids
  const stored = records(card.targets ?? [], "targets");
  const noted = list(flags[MODULE]?.targets ?? [], "targets");
  return tokensAt([...stored.map(({ id }) => `Scene.${speaker.scene}.Token.${id}`), ...noted]);
}

/**
 * @param {Raw} card
 * @param {Raw} item
 * @param {TokenDocument[]} targets
 * @returns {blows.Means}
 */
function meansOf(card, item, targets) {
  const { actionType, attackType, isFromSpell, ability, sr, pr } = item.system;
  const kind = {
    spell: item.type === "spell" || Boolean(isFromSpell),
    weapon: ["weapon", "natural"].includes(attackType),
  };
  const source = blows.sourceOf(kind, actionType);
  return {
    name: blows.publicName(item),
    source,
    wielded: attackType === "natural" ? "natural" : undefined,
    ignoresResistance: source === "spell" && !(sr || pr),
    touch: Boolean(card.item.vsTouchAc ?? ability?.vsTouchAc),
    nonlethal: Boolean(card.nonLethal),
    ...saveOf(card.dc),
    casterLevel: source === "spell" ? numberIn(card.spellPenetration ?? card.cl) : undefined,
    doubts: [
      ...(source !== "spell" && (sr || pr) ? blows.spellResistance(targets) : []),
      ...(card.spellFailureSuccess === false ? [say("Allows.SpellFailure")] : []),
    ],
  };
}

/**
 * Its type is guessed from its description where the item has none, and can be "reflexnegateshalf",
 * a bare "will", or nothing.
 * @param {Raw} dc
 * @returns {Partial<blows.Means>}
 */
function saveOf(dc) {
  if (!dc?.dc) return {};
  const [type, number] = [String(dc.type), wholeNumber(dc.dc, "dc")];
  const kind = SAVES.find((each) => type.startsWith(each));
  if (!kind) {
    const save = text(dc.description, "dc.description");
    return { unknownSave: say("Allows.Save", { save, dc: number }) };
  }
  const typed = [say(`Saves.${kind}`), ...(type.match(/half|negates|partial/g) ?? [])].join(" ");
  return { save: { kind, dc: number, typed } };
}

/**
 * One attack's first Apply button has its damage, and any others are Manyshot's further arrows.
 * @param {Raw} row
 * @param {Raw} attacker
 * @param {Raw} item
 * @param {blows.Means} means
 */
function rollsOf(row, attacker, item, means) {
  const buttons = records(row.cards, "cards");
  if (!buttons.length) throw malformed("cards");
  const aim = row.hasAttack ? aimOf(row, item) : null;
  const alternative = row.hasAltDamage ? [say("Allows.Alternative")] : [];
  const doubts = [...(means.doubts ?? []), ...alternative];
  return buttons.flatMap((button, index) => {
    const { parts, abilityAdded } =
      row.hasCritConfirm && !index
        ? damageOf(button.normalDamage, text(button.data, "cards.data"))
        : damageOf(button.data);
    if (!parts.length) throw malformed("cards.data");
    if (item.system.actionType === "heal" || heals(parts)) return [blows.healing(means, parts)];
    parts[0].strength = strengthOf(attacker, item, abilityAdded);
    const arrow = aim && index ? blows.furtherArrow(aim) : aim;
    return blows.blow({ ...means, doubts, properties: propertiesOf(button) }, arrow, parts);
  });
}

/** @param {blows.Part[]} parts */
function heals(parts) {
  return parts.every(({ types }) => types.includes("healing") || types.includes("repair"));
}

/**
 * @param {Raw} row
 * @param {Raw} item
 * @returns {blows.Aim}
 */
function aimOf(row, item) {
  const attack = d20Of(row.attack, "attack");
  const confirmation = row.hasCritConfirm ? d20Of(row.critConfirm, "critConfirm") : null;
  // Feats widen the item's range as it is rolled, so the card has the last word on this die.
  const usual = numberIn(item.system.ability?.critRange) || 20;
  const threat = confirmation
    ? Math.min(usual, attack.natural)
    : Math.max(usual, attack.natural + 1);
  const multiplier = threat > 20 ? 1 : numberIn(item.system.ability?.critMult) || 2;
  return { ...blows.d20s(attack, confirmation), threat: Math.min(threat, 20), multiplier };
}

/**
 * @param {Raw} attacker
 * @param {Raw} item
 * @param {number} added
 */
function strengthOf(attacker, { system: { ability, attackType, primaryAttack } }, added) {
  if (ability?.damage !== "str") return undefined;
  const onlyAttack = attacker.system.naturalAttackCount === 1;
  const natural = primaryAttack === false ? 0.5 : onlyAttack ? 1.5 : 1;
  const automatic = attackType === "natural" ? natural : 1;
  const stated = Number(ability.damageMult);
  return blows.strengthMultiple(attacker, stated > 0 ? stated : automatic, added);
}

/** @param {Raw} button */
function propertiesOf({ enh, alignment, material, incorporeal }) {
  const plus = numberIn(enh) ?? 0;
  const sides = decoded(alignment || null, "cards.alignment");
  const made = decoded(material || null, "cards.material");
  const traits = made?.system ?? made?.data;
  return [
    ...(plus > 0 ? [`+${plus}`] : []),
    ...Object.entries(MATERIALS).flatMap(([flag, name]) => (traits?.[flag] ? [name] : [])),
    ...ALIGNMENTS.filter((side) => sides?.[side]),
    ...(incorporeal ? ["ghost touch"] : []),
  ];
}

/**
 * The card of a `Damage` action, such as a buff's each round, which names no targets.
 * @param {Raw} message
 * @param {Raw} card
 * @returns {Use | null}
 */
function readCommand({ speaker }, card) {
  const { parts } = damageOf(card.json);
  if (!parts.length) throw malformed("json");
  const rolls = heals(parts)
    ? [blows.healing({ source: "other" }, parts)]
    : blows.blow({ source: "other" }, null, parts);
  const attacker = ChatMessage.getSpeakerActor(speaker);
  return rolls.length ? { attacker, targets: [], rolls, ranged: false, iterative: false } : null;
}
