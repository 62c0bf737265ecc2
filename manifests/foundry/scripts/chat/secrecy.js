// Whether players may have an outcome's card. Whoever sent the event may not know what is hidden.

import { actorOf, tokensNearest } from "../creatures.js";
import { creaturesOf, partsOf } from "../parts.js";

/** @param {import("../protocol.js").EventOutcome} outcome */
export function isKeptFromPlayers(outcome) {
  const { event } = outcome;
  const named = new Set(creaturesOf(outcome));
  for (const { target, secret } of partsOf(outcome)) if (secret) named.delete(target);
  return event.secret || [event.attacker ?? "", ...named].some(isHidden);
}

/** @param {string} id A creature's. */
function isHidden(id) {
  const actor = actorOf(id);
  const tokens = actor ? tokensNearest(actor) : [];
  return tokens.length > 0 && tokens.every(({ hidden }) => hidden);
}
