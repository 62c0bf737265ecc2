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
 * Its targets, and then any others that it changes, such as one on whom a turn ends an effect.
 * @param {Pick<EventOutcome, "event"> & Partial<EventOutcome>} outcome
 */
export function creaturesOf({ event, updates = [], effects = [] }) {
  const changed = [...updates, ...effects].map(({ creature }) => creature);
  return [...(event.targets ?? [event.target]), ...changed];
}

/**
 * The updates that land together: each target's by itself, unless it changes another too.
 * @param {EventOutcome} outcome
 * @returns {Update[][]}
 */
export function lotsOf({ event, updates }) {
  const areApart = updates.every(({ creature }) => event.targets?.includes(creature));
  return areApart ? updates.map((update) => [update]) : [updates];
}
