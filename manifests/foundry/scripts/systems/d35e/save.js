// A saving throw that was rolled from a card or a sheet.

import { answerOf } from "../rolls.js";
import { numberIn } from "../sheets.js";
import { cardOf, d20Of } from "./card.js";

/** @typedef {import("../untrusted.js").Raw} Raw */

/** @type {[import("../adapter.js").SaveKind, string][]} */
const SAVES = [
  ["fortitude", "D35E.SavingThrowFort"],
  ["reflex", "D35E.SavingThrowRef"],
  ["will", "D35E.SavingThrowWill"],
];

/**
 * Its name, in the roller's language, is all that says which save it is.
 * @param {Raw} message
 * @returns {import("../adapter.js").RolledSave | null}
 */
export function readSave(message) {
  const card = cardOf(message, "saving-throw.html");
  if (!card) return null;
  const name = String(card.saveTypeName).toLowerCase();
  const isIt = (/** @type {string[]} */ [kind, key = ""]) =>
    name === kind || name === game.i18n.localize(key).toLowerCase();
  const [kind] = SAVES.find(isIt) ?? [];
  if (!kind) return null;
  return { kind, dc: numberIn(card.target), answer: answerOf(() => d20Of(card, "save")) };
}
