// A creature's standing traits in the GM's words, each with what would take it away.

import { FIELDS, textOf } from "../creatures/fields.js";
import { spoken } from "../words.js";

/** @import { TableState } from "../protocol.js" */
/** @import { Change } from "./changes.js" */

/**
 * The lists that have a row for each entry.
 * @type {Record<string, (word: string, holds: TableState["holds"]) => string>}
 */
const ENTRIES = {
  never_ask: (kind, holds) => `don’t ask about ${holds[kind]}`,
  immunities: (kind) => `immune to ${kind === "critical" ? "critical hits" : lower(spoken(kind))}`,
};

/** Keys whose value doesn't read well after the label of a box. @type {Record<string, string>} */
const LABELS = {
  levels: "levels",
  never_ask: "don’t ask about",
  totals: "its numbers include its conditions",
};

/**
 * @param {TableState} state
 * @returns {Change[]}
 */
export function standingTraits({ traits, names, creatures, holds }) {
  return Object.entries(traits).flatMap(([id, own]) => {
    // The bridge gives the id of one whose name it has never heard.
    const isNamed = names[id] !== id || creatures.some((each) => each.id === id);
    const name = own.name || (isNamed ? names[id] : "A creature that is not in play");
    return Object.entries(own).flatMap(([key, value]) =>
      rowsOf(key, value, holds).map(({ text, patch }) => ({
        text: `${name}: ${text}`,
        undo: { creature: id, traits: { [key]: patch } },
      })),
    );
  });
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {TableState["holds"]} holds
 * @returns {{text: string, patch: object | null}[]}
 */
function rowsOf(key, value, holds) {
  const entry = ENTRIES[key];
  const words = Array.isArray(value) ? [...new Set(value)] : [];
  if (!entry || !words.length) return [{ text: traitText(key, value), patch: null }];
  return words.map((word) => ({ text: entry(word, holds), patch: { remove: [word] } }));
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function traitText(key, value) {
  const field = FIELDS.find((field) => field.key === key);
  const label = LABELS[key] ?? lower(field?.label ?? spoken(key));
  if (typeof value === "boolean") return `${label}: ${value ? "yes" : "no"}`;
  const text = textOf({ [key]: value }, field ?? { key, label, kind: "text" });
  const chosen = field?.choices && spoken(text.toLowerCase());
  return `${label} ${chosen || text.replaceAll("\n", "; ") || "none"}`;
}

/**
 * In the middle of a sentence. "AC from force" stays as it is.
 * @param {string} text
 */
function lower(text) {
  return text.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase());
}
