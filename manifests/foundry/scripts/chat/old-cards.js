// A card from an earlier version of the module or the bridge has no buttons stored with it, and a
// waiting one may be out of date. The bridge is asked for both as they stand now.

import { bridge } from "../bridge.js";
import { concernsThisWorld } from "../ids.js";
import { isRefusal } from "../link.js";
import { gmSections, showPreview } from "./cards.js";

/** @param {DOMStringMap} facts A section's. */
export function lacksButtons({ choices, status }) {
  return choices === undefined && status !== "undone";
}

/** @param {string} eventId */
export async function renewCard(eventId) {
  await showPreview(await bridge.query("event", { of: eventId }));
}

/**
 * Not the whole log, which may have thousands: any other card is renewed when a GM asks.
 * @param {import("../protocol.js").TableState} table
 * @param {ChatMessage[]} recent
 */
export async function renewCards({ previews = [], seq }, recent) {
  for (const preview of previews) await showPreview(preview, seq);
  for (const { dataset } of recent.flatMap(gmSections)) {
    const { event: id = "", target = "" } = dataset;
    if (!lacksButtons(dataset) || !concernsThisWorld({ id, target })) continue;
    await renewCard(id).catch((error) => {
      if (!isRefusal(error, "not_found")) throw error;
    });
  }
}
