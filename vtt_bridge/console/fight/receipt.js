// On a phone a roll's card is a screen away from its button, and a GM who saw nothing would roll again.

import { showDone } from "../ui/notice.js";
import { gmCard } from "./card.js";

/** @import { Outcome } from "../protocol.js" */

const PLAYED = ["attack", "damage", "heal", "turn", "effect", "first_aid"];
const MOST_LINES = 4;

/**
 * @param {import("../table.js").Table} table
 * @param {HTMLElement} feed
 */
export function showReceipts(table, feed) {
  /** @type {Outcome[]} */
  let fresh = [];
  table.on("outcome", (outcome) => {
    if (PLAYED.includes(outcome.answers) && outcome.cards.length) fresh.push(outcome);
  });
  table.on("state", () => {
    const { top, height } = feed.getBoundingClientRect();
    const isOutOfSight = height > 0 && (top < 0 || top > innerHeight * 0.8);
    if (fresh.length && isOutOfSight) showDone(fresh.slice(-MOST_LINES).map(receipt).join("\n"));
    fresh = [];
  });
}

/** @param {Outcome} outcome */
function receipt(outcome) {
  const parts = gmCard(outcome).querySelectorAll(".vtt-verdict, .vtt-house, .vtt-result");
  return [...parts].map(({ textContent }) => textContent).join(" · ");
}
