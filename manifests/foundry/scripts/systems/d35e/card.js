// D35E draws each card afresh from a template, and stores only what goes into it.
import { d20Face, text, wholeNumber } from "../untrusted.js";

/** @typedef {import("../untrusted.js").Raw} Raw */

// No field has the natural die. The tooltip's first row does, under a label never translated.
const NATURAL_DIE = /<td><b>(?:Attack|Skill) Roll<\/b><\/td>\s*<td><b>(\d+)<\/b>/;

/**
 * Its data, if it is a card of that template.
 * @param {Raw} message
 * @param {string} file
 * @returns {Raw}
 */
export function cardOf(message, file) {
  const { template, chatTemplateData } = message.flags.D35E ?? {};
  return typeof template === "string" && template.endsWith(`/${file}`) ? chatTemplateData : null;
}

/**
 * @param {Raw} roll
 * @param {string} what
 */
export function d20Of(roll, what) {
  const face = text(roll?.tooltip, `${what}.tooltip`).match(NATURAL_DIE)?.[1];
  return {
    natural: d20Face(Number(face), `${what}.tooltip`),
    total: wholeNumber(roll.total, `${what}.total`),
  };
}
