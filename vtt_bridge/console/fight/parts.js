/** @import { Part, Preview } from "../protocol.js" */

/**
 * One for each target. An event on one target has the keys of a part itself.
 * @param {Pick<Preview, "event" | "parts">} outcome
 * @returns {Part[]}
 */
export function partsOf({ event, parts }) {
  return event.targets ? parts : [event];
}
