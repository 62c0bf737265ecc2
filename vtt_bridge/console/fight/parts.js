import { h } from "../dom.js";

/** @import { Part, Preview, TableEvent } from "../protocol.js" */

/**
 * One for each target. An event on one target has the keys of a part itself.
 * @param {Pick<Preview, "event" | "parts">} outcome
 * @returns {Part[]}
 */
export function partsOf({ event, parts }) {
  return event.targets ? parts : [event];
}

/** @param {Pick<Preview, "event" | "parts">} outcome */
export function secrecyTag(outcome) {
  const secret = partsOf(outcome).filter((part) => part.secret);
  const whose = outcome.event.secret
    ? ""
    : `: ${secret.map((part) => part.target_name).join(", ")}`;
  if (secret.length)
    return h("span", { className: "tag secret", title: "Kept from players" }, `Secret${whose}`);
}

/** @param {TableEvent} event */
export function eventTitle({ attacker_name, target_name, targets = [], name }) {
  const whom = targets.length > 1 ? `${targets.length} targets` : target_name;
  return [[attacker_name, whom].filter(Boolean).join(" → "), name].filter(Boolean).join(", ");
}
