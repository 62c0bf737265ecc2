// A roll's card may be a screen away from its button, and a GM who saw nothing would roll again.

import { nameOf } from "../table.js";
import { showDone } from "../ui/notice.js";
import { gmCard } from "./card.js";

/** @import { Creature, Outcome } from "../protocol.js" */

/**
 * @param {Outcome[]} outcomes
 * @param {Creature} target As they have left it.
 */
export function showReceipt(outcomes, target) {
  const verdicts = outcomes.map((one) => gmCard(one).querySelector(".vtt-verdict")?.textContent);
  const tally = [...new Set(verdicts)].map((verdict) => {
    const times = verdicts.filter((other) => other === verdict).length;
    return times > 1 ? `${times} × ${verdict}` : verdict;
  });
  const state = target.state && target.state !== "up" ? `, ${target.state}` : "";
  showDone(`${tally.join(" · ")}. ${nameOf(target)} is at ${target.hp} hp${state}.`);
}
