// The system's own Apply button would deal a handled hit again, so it is switched off.

import { messageOf } from "../events.js";
import { localPart } from "../ids.js";
import { adapter } from "../systems/index.js";
import { MODULE, say } from "../words.js";
import { whenDrawn } from "./drawing.js";

/** @param {Pick<import("../protocol.js").TableEvent, "id" | "status">} event */
export async function markHandled({ id, status }) {
  const message = messageOf(id);
  if (!message) return;
  await whenDrawn(message);
  await message.setFlag(MODULE, "events", { [flagKey(id)]: status });
}

/** @param {ChatMessage} message Its events are played whole or not at all. */
export function hasOutcome(message) {
  return Object.keys(message.getFlag(MODULE, "events") ?? {}).length > 0;
}

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
export function lockApplyButtons(message, html) {
  const statuses = Object.values(message.getFlag(MODULE, "events") ?? {});
  const { applyButtons } = adapter();
  if (!applyButtons || statuses.every((status) => ["undone", "watched"].includes(status))) return;
  for (const button of html.querySelectorAll(applyButtons)) {
    button.classList.add("vtt-locked");
    button.setAttribute("title", say("Card.Locked"));
    button.toggleAttribute("disabled", true);
    // Some are links, which can't be disabled, and the systems listen from further up.
    button.addEventListener("click", (click) => click.stopImmediatePropagation(), true);
  }
}

/**
 * Foundry would read an id's dots as a path. The world is left out, so a copy knows what was handled.
 * @param {string} eventId
 */
function flagKey(eventId) {
  return localPart(eventId).replaceAll(".", "-");
}
