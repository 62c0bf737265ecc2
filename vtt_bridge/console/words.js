// What the GM reads for the protocol's words.

/** @import { Described, Moment, RuleValue, TableState, Value } from "./protocol.js" */

export const OWN_RULES = "This table";

/** @type {Record<string, string>} */
export const ROLES = { ordinary: "Ordinary", pc: "PC", villain: "Villain" };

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

/** @param {number} at In seconds since 1970. */
export function timeText(at) {
  return new Date(at * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** @param {Moment} moment */
export function momentText({ at, encounter, round }) {
  return [encounter, typeof round === "number" && `Round ${round}`, timeText(at)]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Value} value */
export function valueText(value) {
  if (typeof value === "boolean") return value ? "on" : "off";
  return Array.isArray(value) ? value.join(", ") || "none" : String(value);
}

/** @param {TableState} state */
export function armedCalls({ next, calls }) {
  return Object.entries(next ?? {}).flatMap(([key, values]) =>
    [values].flat().map((value) => {
      const call = calls.find((call) => call.key === key && [call.value].flat()[0] === value);
      return call?.label ?? `${spoken(key)} ${value}`;
    }),
  );
}

/**
 * The values that an option wins over, unless that is only the plain one that Restore names.
 * @param {RuleValue} option
 */
export function beatenText({ only_for, beats }) {
  if (beats.every((beaten) => [null, only_for].includes(beaten.only_for))) return "";
  const values = beats.map(
    (beaten) => `${spoken(beaten.only_for ?? "others")}: ${valueText(beaten.value)}`,
  );
  return `in place of ${values.join("; ")}`;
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

/**
 * A pack that is itself a book has no other under it.
 * @param {string} pack
 * @param {Described[]} books
 */
export function isBook(pack, books) {
  return books.some(({ name }) => name === pack);
}

/** @param {Described} pack */
export function packLabel(pack) {
  return isFaulty(pack) ? `${pack.name} (faulty)` : pack.name;
}
