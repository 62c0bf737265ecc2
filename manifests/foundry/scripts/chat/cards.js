// One chat message for the players and one for the GMs per full attack, with a section for each
// event that is rewritten as the event is approved, amended or undone.

import { h } from "../dom.js";
import { messageOf } from "../events.js";
import { concernsThisWorld, localPart } from "../ids.js";
import { creaturesOf } from "../parts.js";
import { publicAsks } from "../saves.js";
import { adapter } from "../systems/index.js";
import { MODULE } from "../words.js";
import { whenDrawn } from "./drawing.js";
import { isKeptFromPlayers } from "./secrecy.js";
import { gmIds, SPEAKER } from "./whispers.js";

/** @import { Card, EventOutcome, Preview, Restatement, TableEvent } from "../protocol.js" */

/**
 * An event on creatures from elsewhere does once it has changed one of this world's.
 * @param {EventOutcome} outcome
 */
export async function belongsInChat(outcome) {
  if (concernsThisWorld(outcome.event) || creaturesOf(outcome).some(localPart)) return true;
  const { earlier } = await posted("gm", outcome.event);
  return earlier.some(({ dataset }) => localPart(dataset.target ?? ""));
}

/** @param {EventOutcome} outcome */
export async function showCards(outcome) {
  const isKept = isKeptFromPlayers(outcome);
  const cards = outcome.cards.filter(({ audience }) => audience === "gm" || !isKept);
  for (const card of cards) await show(card, outcome);
  if (isKept) await removeFromPlayers(outcome.event);
  else if (!cards.some(({ audience }) => audience === "all")) await closeSaves(outcome);
}

/**
 * Players get no new card for an answer that is held, but its button has to go.
 * @param {EventOutcome} outcome
 */
async function closeSaves(outcome) {
  const { message, body, earlier } = await posted("all", outcome.event);
  const [last, asks] = [earlier.at(-1), JSON.stringify(publicAsks(outcome))];
  if (!message || !last || Number(last.dataset.seq) > outcome.seq) return;
  if ((last.dataset.asks ?? asks) === asks) return;
  last.dataset.asks = asks;
  await message.update({ content: body.outerHTML });
}

/**
 * Redraws the GMs' card of an event as it stands now, if there is one.
 * @param {Preview} preview
 * @param {number} [seq] The table's when the preview was made, unless that was just now.
 */
export async function showPreview(preview, seq) {
  const { message, body, earlier } = await posted("gm", preview.event);
  const [old] = earlier;
  const card = preview.cards.find(({ audience }) => audience === "gm");
  if (!message || !old || !card) return;
  const shown = Number(old.dataset.seq);
  if (seq !== undefined && seq < shown) return;

  const section = sectionOf(card, { ...preview, seq: seq ?? shown }, old);
  keepMark(old, section);
  if (section.isEqualNode(old)) return;
  old.replaceWith(section);
  await message.update({ content: body.outerHTML });
}

/**
 * Marks a GMs' card that a correction of an earlier event has overturned, and redraws the players'.
 * @param {Restatement} restatement
 * @param {number} seq That of the correction.
 */
export async function showRestated({ id, text, card }, seq) {
  await rewrite("gm", id, seq, (section) => {
    section.querySelector(".vtt-restated")?.remove();
    section.append(h("div", "vtt-warning vtt-restated", text));
  });
  if (!card) return;
  await rewrite("all", id, seq, (section, [save]) => {
    section.innerHTML = card.html;
    save?.remove(); // the new card tells of it too
  });
}

/**
 * Changes an event's sections, if it has any, and none is newer than `seq`.
 * @param {Card["audience"]} audience
 * @param {string} eventId
 * @param {number} seq
 * @param {(first: HTMLElement, rest: HTMLElement[]) => void} change
 */
async function rewrite(audience, eventId, seq, change) {
  /** @param {Element} body */
  const within = (body) =>
    [...body.querySelectorAll("section")].filter(({ dataset }) => dataset.event === eventId);
  const message = game.messages.contents.findLast(
    (each) => keyOf(each)?.startsWith(`${audience}:`) && within(bodyOf(each)).length,
  );
  if (!message) return;
  await whenDrawn(message);
  const body = bodyOf(message);
  const [first, ...rest] = within(body);
  if (!first || [first, ...rest].some(({ dataset }) => Number(dataset.seq) > seq)) return;
  change(first, rest);
  await message.update({ content: body.outerHTML });
}

/**
 * @param {HTMLElement | undefined} old
 * @param {HTMLElement} section
 */
function keepMark(old, section) {
  const mark = old?.querySelector(".vtt-restated");
  if (mark) section.append(mark.cloneNode(true));
}

/**
 * None unless it is one of the GMs' cards.
 * @param {ChatMessage} message
 */
export function gmSections(message) {
  return keyOf(message)?.startsWith("gm:") ? [...bodyOf(message).querySelectorAll("section")] : [];
}

/**
 * A player could put our flag on a message of their own.
 * @param {ChatMessage} message
 */
function keyOf(message) {
  return message.author?.isGM ? message.getFlag(MODULE, "card") : undefined;
}

/** @param {ChatMessage} [message] */
function bodyOf(message) {
  const page = new DOMParser().parseFromString(message?.content ?? "", "text/html");
  return page.querySelector(".vtt-bridge") ?? h("div", "vtt-bridge");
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
  const message = game.messages.contents.findLast((each) => keyOf(each) === key);
  if (message) await whenDrawn(message);
  const body = bodyOf(message);
  const earlier = [...body.querySelectorAll("section")].filter((s) => s.dataset.event === event.id);
  return { key, message, body, earlier };
}

/**
 * @param {Card} card
 * @param {EventOutcome} outcome
 */
async function show(card, outcome) {
  const { audience } = card;
  const { key, message, body, earlier } = await posted(audience, outcome.event);
  if (earlier.some((section) => Number(section.dataset.seq) >= outcome.seq)) return;
  // The row of a target whose move is held names the old one, which may be why there was no card.
  if (audience === "all" && outcome.event.amendment && !earlier.length) return;
  const section = sectionOf(card, outcome, earlier[0]);
  // A correction that only waits, or is withdrawn, leaves the event as it was.
  if (outcome.event.amendment || outcome.answers === "withdraw") keepMark(earlier[0], section);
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
  if (section.querySelector(".vtt-all.vtt-save")) hit.dataset.asks = "[]";
  else hit.remove();
}

/**
 * The buttons go into the GMs' message, so that a GM who isn't connected to the bridge has them too.
 * @param {Card} card
 * @param {Pick<EventOutcome, "event" | "seq" | "result" | "parts" | "choices">} outcome
 * @param {HTMLElement} [old] The section whose place it takes.
 */
function sectionOf({ audience, html }, outcome, old) {
  const { event, seq, result, choices } = outcome;
  const section = h("section");
  section.innerHTML = html;
  const { dataset } = section;
  Object.assign(dataset, { event: event.id, seq });
  if (audience === "all") dataset.asks = JSON.stringify(publicAsks(outcome));
  else {
    dataset.status = event.status;
    const creatures = [...creaturesOf(outcome), old?.dataset.target ?? ""];
    dataset.target = creatures.find(localPart) ?? event.target;
    if (choices) dataset.choices = JSON.stringify(choices);
    dataset.extra = earnsMore(event.id) ? (result?.extra_attacks ?? []).join() : "";
  }
  return section;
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
