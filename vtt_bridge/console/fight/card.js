import { fold, h } from "../dom.js";
import { button } from "../ui/controls.js";

/** @import { Card } from "../protocol.js" */

/** @typedef {{cards: Card[]}} Carded An outcome, a preview or an entry of the history. */

/**
 * @param {Carded} outcome
 * @param {Card["audience"]} audience
 */
export function cardFor(outcome, audience) {
  return outcome.cards.find((card) => card.audience === audience);
}

/**
 * The only markup that the console takes from elsewhere. The bridge has escaped every name in it.
 * @param {Carded} outcome
 */
export function gmCard(outcome) {
  const holder = h("div");
  holder.innerHTML = cardFor(outcome, "gm")?.html ?? "";
  return holder;
}

/**
 * The players' card as text, for a table whose VTT doesn't show it.
 * @param {Carded} outcome
 */
export function playersText(outcome) {
  const card = cardFor(outcome, "all");
  if (!card) return undefined;
  const text = h("pre", "", card.text);
  const copy = button("Copy", () => {
    // `navigator.clipboard` is missing on plain http, which is how a phone reaches the bridge.
    getSelection()?.selectAllChildren(text);
    copy.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  });
  return fold("What players see", h("div", "players", text, copy));
}

/**
 * What stands in place of a card's result, since an earlier event was corrected.
 * @param {string | null} [text]
 */
export function restatement(text) {
  return h("p", "restated", text);
}
