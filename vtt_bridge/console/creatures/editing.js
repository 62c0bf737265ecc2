// The sheet of one of the table's creatures, and the hand edit that its changed boxes come to.

import { boxFor } from "./boxes.js";
import { FIELDS, MASSIVE_DAMAGE, NO_MASSIVE_DAMAGE, textOf } from "./fields.js";
import { SheetForm } from "./sheet.js";

/** @import { Sheet } from "../protocol.js" */

/** @typedef {{changes?: Sheet, clear?: string[], was?: Sheet}} HandEdit */

/** What the bridge needs to know of a sheet that is out of date, whichever of them is changed. */
const VITALS = ["hp", "max_hp", "temp_hp", "nonlethal", "state"];

export class EditedSheet extends SheetForm {
  /** It stands for one of the immunities, which their box leaves out. */
  immune = boxFor(NO_MASSIVE_DAMAGE);
  /** The creature as its boxes first showed it. */
  shown;

  /**
   * @param {Sheet} creature With its traits.
   * @param {HandEdit} refused An edit to put into the boxes again.
   */
  constructor(creature, refused) {
    const { was = {} } = refused;
    const keys = keysOf(refused);
    // Its hit points are a difference from those that it was typed over, not from the present ones.
    const older = keys.some((key) => VITALS.includes(key)) ? [...VITALS, ...keys] : keys;
    const shown = { ...creature };
    for (const key of older.filter((key) => was[key] !== undefined)) {
      shown[key] = was[key] ?? (key === "con" ? null : undefined);
    }
    super(forItsBoxes(shown));
    this.shown = shown;
    this.immune.text = isImmune(shown) ? "true" : "";
    this.#fill(refused);
  }

  /** @override */
  edits() {
    const { keys, changes, clear } = super.edits();
    const isOn = Boolean(this.immune.text);
    if (!keys.has("immunities") && isOn === isImmune(this.shown)) return { keys, changes, clear };
    const others = keys.has("immunities") ? [] : (forItsBoxes(this.shown).immunities ?? []);
    changes.immunities = isOn ? [MASSIVE_DAMAGE, ...others] : others; // what is typed adds to these
    return {
      keys: keys.add("immunities"),
      changes,
      clear: clear.filter((key) => key !== "immunities"),
    };
  }

  /** @override */
  whole() {
    const { immunities } = this.edits().changes;
    return { ...super.whole(), immunities: immunities ?? this.shown.immunities };
  }

  /**
   * Only what the GM changed, and what from, so that all that has happened meanwhile still counts.
   * @returns {HandEdit | undefined}
   */
  handEdit() {
    const { keys, changes, clear } = this.edits();
    if (!keys.size) return undefined;
    // Null is a key's default, but says of Constitution that there is none.
    const was = [...VITALS, ...keys].map((key) => [
      key,
      key === "con" ? this.shown.con : (this.shown[key] ?? null),
    ]);
    return { changes, clear, was: Object.fromEntries(was) };
  }

  /** @param {HandEdit} edit */
  #fill(edit) {
    const { changes = {} } = edit;
    const keys = keysOf(edit);
    for (const field of FIELDS.filter(({ key }) => keys.includes(this.box(key).key))) {
      this.box(field.key).text = changes.typed?.[field.key] ?? textOf(forItsBoxes(changes), field);
      this.reveal(field.key);
    }
    if (changes.immunities) this.immune.text = isImmune(changes) ? "true" : "";
    this.show(forItsBoxes(this.shown), { keepEdits: true });
  }
}

/** @param {Sheet} sheet */
function isImmune({ immunities = [] }) {
  return immunities.includes(MASSIVE_DAMAGE);
}

/**
 * @param {Sheet} sheet
 * @returns {Sheet}
 */
function forItsBoxes(sheet) {
  return { ...sheet, immunities: sheet.immunities?.filter((kind) => kind !== MASSIVE_DAMAGE) };
}

/** @param {HandEdit} edit */
function keysOf({ changes: { typed = {}, ...values } = {}, clear = [] }) {
  return [...Object.keys({ ...typed, ...values }), ...clear].map((key) => key.replace(/\..*/, ""));
}
