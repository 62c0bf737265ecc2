// A pack's keys and values in the GM's words.

import { spoken, valueText } from "../words.js";

/** @import { RuleKey, Value } from "../protocol.js" */

/**
 * @param {string} section Its title.
 * @param {RuleKey} key
 * @param {string | null} [onlyFor]
 */
export function ruleName(section, { title }, onlyFor) {
  return [...new Set([section, title, onlyFor && spoken(onlyFor)])].filter(Boolean).join(" › ");
}

/**
 * @param {unknown} value
 * @param {RuleKey} [key] Without one it may be an effect's, which has lists of maps.
 * @returns {string}
 */
export function ruleText(value, key) {
  if (Array.isArray(value)) return value.map((each) => ruleText(each, key)).join(", ") || "none";
  if (value && typeof value === "object") {
    return Object.entries(value)
      .map(([name, each]) => `${name.replaceAll("_", " ")} ${ruleText(each)}`)
      .join(" ");
  }
  const text = valueText(/** @type {Value} */ (value));
  if (key?.kind === "formula") return text; // as the GM typed it
  return key?.choices ? spoken(text) : text.replaceAll("_", " ");
}
