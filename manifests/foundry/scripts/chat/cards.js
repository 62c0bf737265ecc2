// One chat message for the players and one for the GMs per full attack, with a section for each
// event that is rewritten as the event is approved, amended or undone.

import { h } from "../dom.js";
import { messageOf } from "../events.js";
import { adapter } from "../systems/index.js";
import { MODULE } from "../words.js";
import { whenDrawn } from "./drawing.js";
import { gmIds, SPEAKER } from "./whispers.js";

/** @import { Card, EventOutcome, TableEvent } from "../protocol.js" */

/** @param {EventOutcome} outcome */
export async function showCards(outcome) {
  for (const card of outcome.cards) await show(card, outcome);
  if (outcome.event.secret) await removeFromPlayers(outcome.event);
}

/**
 * A hit that has moved to a hidden token no longer falls where the players' card says.
 * @param {TableEvent} event
 */
async function removeFromPlayers(event) {
  const { message, body, earlier } = await posted("all", event);
  if (!message || !earlier.length) return;
  for (const section of earlier) section.remove();
  await (body.children.length ? message.update({ content: body.outerHTML }) : message.delete());
}

/**
 * The group's message so far, and this event's sections in it.
 * @param {Card["audience"]} audience
 * @param {TableEvent} event
 */
async function posted(audience, event) {
  const key = `${audience}:${event.group ?? event.id}`;
  const message = game.messages.contents.findLast(
    (each) => each.author?.isGM && each.getFlag(MODULE, "card") === key,
  );
  if (message) await whenDrawn(message);
  const page = new DOMParser().parseFromString(message?.content ?? "", "text/html");
  const body = page.querySelector(".vtt-bridge") ?? h("div", "vtt-bridge");
  const earlier = [...body.querySelectorAll("section")].filter((s) => s.dataset.event === event.id);
  return { key, message, body, earlier };
}

/**
 * @param {Card} card
 * @param {EventOutcome} outcome
 */
async function show({ audience, html }, outcome) {
  const { key, message, body, earlier } = await posted(audience, outcome.event);
  if (earlier.some((section) => Number(section.dataset.seq) >= outcome.seq)) return;

  const section = h("section");
  section.innerHTML = html;
  Object.assign(section.dataset, facts(outcome), audience === "gm" && secrets(outcome));
  place(section, earlier, body);

  const content = body.outerHTML;
  if (message) return void (await message.update({ content }));
  const whisper = audience === "gm" ? gmIds() : [];
  const flags = { [MODULE]: { card: key } };
  await ChatMessage.create({ content, speaker: SPEAKER, whisper, flags });
}

/**
 * The players' card of a save follows that of its hit. Any other takes the place of the old.
 * @param {HTMLElement} section
 * @param {HTMLElement[]} earlier
 * @param {Element} body
 */
function place(section, earlier, body) {
  const [hit, ...rest] = earlier;
  if (!hit) return body.append(section);
  hit.after(section);
  for (const old of rest) old.remove();
  if (section.querySelector(".vtt-all.vtt-save")) hit.dataset.status = "applied";
  else hit.remove();
}

/** @param {EventOutcome} outcome */
function facts({ event, seq }) {
  return { event: event.id, seq, status: event.status, target: event.target };
}

/** @param {EventOutcome} outcome */
function secrets({ event, result }) {
  return {
    type: event.type,
    amendment: event.amendment,
    saves: Boolean(result?.massive ?? result?.knockout),
    overrides: JSON.stringify(event.overrides),
    extra: earnsMore(event.id) ? (result?.extra_attacks ?? []).join() : "",
  };
}

/**
 * Further attacks are offered once, under a weapon's first.
 * @param {string} eventId
 */
function earnsMore(eventId) {
  const message = eventId.endsWith(".0") && messageOf(eventId);
  try {
    return Boolean(message && adapter().readMessage(message)?.iterative);
  } catch {
    return false;
  }
}
