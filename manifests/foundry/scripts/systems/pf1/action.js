// What a card leaves to the item and the action that it names.
import { publicName, sourceOf, strengthMultiple } from "../blows.js";
import { namesOf } from "../features.js";
import { itemsOf, numberIn } from "../sheets.js";
import { Unreadable } from "../unreadable.js";
import { malformed, records, wholeNumber } from "../untrusted.js";
import { ALIGNMENTS, entriesOf } from "../vocabulary.js";
import { SAVES } from "./save.js";

/** @typedef {import("../untrusted.js").Raw} Raw */
/** @typedef {import("../blows.js").Means} Means */

const BYPASSING_MATERIALS = new Map([
  ["adamantine", "adamantine"],
  ["alchemicalSilver", "silver"],
  ["coldIron", "cold iron"],
  ["epic", "epic"],
  ["magic", "magic"],
  ["mithral", "silver"],
  ["nexavaranSteel", "cold iron"],
  ["silversheen", "silver"],
  ["sunsilver", "silver"],
]);
const HELD = new Map([
  ["2h", 1.5],
  ["oh", 0.5],
]);
/** @type {Map<string, Means["wielded"]>} */
const GRIPS = new Map([
  ["2h", "two handed"],
  ["oh", "off hand"],
]);
/** The kinds of action whose `_default` damage ability is Strength. */
const ADD_STRENGTH = ["mwak", "rwak", "twak"];
const HIGHEST_MULTIPLIER = 10;
const PENETRATION = /^(greater )?spell penetration$/;

/** An action as its item stores it, which leaves out whatever is at its default. */
export class Action {
  #actor;
  #item;
  #action;

  /**
   * @param {Raw} actor
   * @param {Raw} card
   */
  constructor(actor, card) {
    const [itemId, actionId] = [card.item?.id ?? card.item, card.action?.id ?? card.action];
    this.#actor = actor;
    this.#item = typeof itemId === "string" ? findItem(actor, itemId) : undefined;
    this.#action = this.#item?.system?.actions?.find((/** @type {Raw} */ a) => a._id === actionId);
    if (!this.#action) throw new Unreadable("ItemGone", { name: actor.name });
  }

  get isManoeuvre() {
    return ["mcman", "rcman"].includes(this.#action.actionType);
  }

  get isHealing() {
    return this.#action.actionType === "heal";
  }

  get isRanged() {
    return ["rwak", "twak", "rsak"].includes(this.#action.actionType);
  }

  get isIterative() {
    return ["standard", "advanced", "flurry", "unflurry"].includes(this.#action.extraAttacks?.type);
  }

  get multiplier() {
    const { critMult = 2 } = this.#action.ability ?? {};
    const multiplier = Math.max(numberIn(critMult) ?? 1, 1);
    if (multiplier > HIGHEST_MULTIPLIER) throw malformed("ability.critMult");
    return multiplier;
  }

  /** @returns {Raw[]} */
  get criticalParts() {
    return records(this.#action.damage?.critParts ?? [], "damage.critParts");
  }

  /**
   * @param {Raw} card
   * @returns {Means}
   */
  means({ save, spell, config }) {
    const { type, system } = this.#item;
    const kind = {
      spell: type === "spell" || ["potion", "scroll", "wand", "staff"].includes(system.subType),
      weapon: type === "weapon" || ["weapon", "natural"].includes(system.subType),
    };
    return {
      name: publicName(this.#item),
      source: sourceOf(kind, this.#action.actionType),
      properties: this.#properties(),
      wielded: system.subType === "natural" ? "natural" : this.#grip(),
      touch: Boolean(this.#action.touch),
      nonlethal: Boolean(this.#action.nonlethal || system.properties?.nnl),
      save: this.#save(save),
      casterLevel: kind.spell ? this.#againstResistance(spell?.cl ?? config?.cl) : undefined,
      ignoresResistance: !kind.spell || system.sr === false,
    };
  }

  /** @param {number | undefined} added What the roll added for Strength. */
  strength(added) {
    if (!this.#addsStrength) return undefined;
    const { ability, held, naturalAttack } = this.#action;
    const { system } = this.#item;
    const usual =
      system.subType === "natural" &&
      (naturalAttack?.primary ?? naturalAttack?.primaryAttack) === false
        ? (naturalAttack.secondary?.damageMult ?? 0.5)
        : (ability.damageMult ?? HELD.get(held || system.held) ?? 1);
    const capped = (ability.max ?? Infinity) < this.#actor.system.abilities?.str?.mod;
    return capped ? undefined : strengthMultiple(this.#actor, usual, added);
  }

  get #addsStrength() {
    const { ability, actionType } = this.#action;
    const isDefault = ability?.damage === "_default" && ADD_STRENGTH.includes(actionType);
    return ability?.damage === "str" || isDefault;
  }

  /** Where the roll adds Strength, its multiple tells more, as the dialog can change the grip. */
  #grip() {
    return this.#addsStrength ? undefined : GRIPS.get(this.#action.held || this.#item.system.held);
  }

  /** @param {Raw} save Every spell has a DC, even one that allows no save. */
  #save(save) {
    const kind = SAVES.get(save?.type);
    const typed = String(this.#action.save?.description ?? "");
    return kind && { kind, dc: wholeNumber(save.dc, "save.dc"), typed };
  }

  /**
   * The system has the Spell Penetration feats only as notes, and so not in the card's number.
   * @param {unknown} level
   */
  #againstResistance(level) {
    const feats = namesOf(this.#actor).filter((name) => PENETRATION.test(name));
    const number = numberIn(level);
    return number ? number + 2 * new Set(feats).size : undefined;
  }

  #properties() {
    const { name, system } = this.#item;
    const { enh, material, alignments } = this.#action;
    const plus = numberIn(enh?.value ?? system.enh) ?? 0;
    const materials = [
      material?.normal?.value || system.material?.normal?.value || system.material?.base?.value,
      ...entriesOf(material?.addon),
      ...entriesOf(system.material?.addon),
    ];
    // The claws and teeth of a creature with DR/magic are magic themselves.
    const isMagic =
      system.subType === "natural" &&
      this.#actor.system.traits?.dr?.value?.some((/** @type {Raw} */ dr) =>
        entriesOf(dr.types).includes("magic"),
      );
    return [
      ...(isMagic ? ["magic"] : []),
      ...(plus > 0 ? [`+${plus}`] : []),
      ...materials.flatMap((id) => BYPASSING_MATERIALS.get(id) ?? []),
      ...ALIGNMENTS.filter((side) => alignments?.[side] ?? system.alignments?.[side]),
      ...(/ghost touch/i.test(name) ? ["ghost touch"] : []),
    ];
  }
}

/**
 * A potion can be drunk straight from the backpack.
 * @param {Raw} actor
 * @param {string} id
 * @returns {Raw}
 */
function findItem(actor, id) {
  const packed = itemsOf(actor, "container").map(({ system }) => system.items?.[id]);
  return actor.items.get(id) ?? packed.find(Boolean);
}
