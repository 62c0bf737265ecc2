// Outcomes in, tokens and cards out. Each step can be done twice without harm, because the GM's
// browser may close between any two.

import { bridge } from "./bridge.js";
import { markHandled } from "./chat/apply-buttons.js";
import { belongsInChat, showCards, showPreview, showRestated } from "./chat/cards.js";
import { showEffects } from "./effects.js";
import { messageOf } from "./events.js";
import { concernsThisWorld } from "./ids.js";
import { isRetraction, retract } from "./retraction.js";
import { progress, saveProgress } from "./settings.js";
import { writeUpdates } from "./tokens.js";
import { say } from "./words.js";

const LONGEST_DICE_MS = 10_000;

/** The last message whose dice we waited for: a full attack has one animation. */
let landed = "";

/** @param {import("./protocol.js").Outcome} outcome */
export async function onOutcome(outcome) {
  const { event, seq } = outcome;
  if (seq <= progress().seq) return;
  if (event) await markHandled(event);
  if (event && !isRetraction(outcome)) await apply({ ...outcome, event });
  else if (event?.targets && concernsThisWorld(event)) await showCards({ ...outcome, event });
  for (const { creature, effects } of outcome.effects ?? []) await showEffects(creature, effects);
  for (const preview of outcome.previews ?? []) await showPreview(preview, seq);
  for (const restatement of outcome.restated ?? []) await showRestated(restatement, seq);
  await saveProgress({ seq });
  bridge.changed();
}

/** @param {import("./protocol.js").EventOutcome} outcome */
async function apply(outcome) {
  await diceHaveLanded(outcome.id);
  const refusals = await writeUpdates(outcome);
  if (refusals.length && !(await retract(outcome, refusals))) return;
  if (!(await belongsInChat(outcome))) return;
  await showCards(outcome);
  if (outcome.pending === "approval") ui.notifications.warn(say("Notice.Held"));
}

/**
 * Dice So Nice never finishes in a tab that is in the background, hence the limit.
 * @param {string} id
 */
async function diceHaveLanded(id) {
  const rolled = messageOf(id)?.id;
  if (!rolled || !game.dice3d || landed === rolled) return;
  const patience = new Promise((resolve) => setTimeout(resolve, LONGEST_DICE_MS));
  await Promise.race([game.dice3d.waitFor3DAnimationByMessageID(rolled), patience]);
  landed = rolled;
}
