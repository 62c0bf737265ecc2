// An outcome, target by target.

/** @import { EventOutcome, Part, Update } from "./protocol.js" */

/**
 * An event on one target has the keys of a part itself.
 * @param {Pick<EventOutcome, "event" | "parts">} outcome
 * @returns {Part[]}
 */
export function partsOf({ event, parts }) {
  return event.targets ? parts : [event];
}

/**
 * The updates that land together: each target's by itself, unless a hit has been moved.
 * @param {EventOutcome} outcome
 * @returns {Update[][]}
 */
export function lotsOf({ event, updates }) {
  const areApart = updates.every(({ creature }) => event.targets?.includes(creature));
  return areApart ? updates.map((update) => [update]) : [updates];
}
