// A saving throw that was rolled from a card or a sheet.
import { answerOf, d20Of } from "../rolls.js";
import { decoded } from "../untrusted.js";

/** @typedef {import("../untrusted.js").Raw} Raw */

/** @type {Map<unknown, import("../adapter.js").SaveKind>} */
export const SAVES = new Map([
  ["fort", "fortitude"],
  ["ref", "reflex"],
  ["will", "will"],
]);

/**
 * Only version 11 stores the DC, and the card that it came from.
 * @param {Raw} message
 * @returns {import("../adapter.js").RolledSave | null}
 */
export function readSave(message) {
  const { system, flags, rolls } = JSON.parse(JSON.stringify(message));
  const kind = SAVES.get((system?.subject ?? flags?.pf1?.subject)?.save);
  if (!kind) return null;
  return {
    kind,
    dc: system?.dc,
    card: system?.reference?.replace?.("ChatMessage.", ""),
    answer: answerOf(() => d20Of(decoded(rolls?.[0], "rolls"), "rolls")),
  };
}
