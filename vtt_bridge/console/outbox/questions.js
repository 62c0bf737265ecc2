// What the bridge may ask back before it carries a message out.

import { askForMissing } from "../creatures/missing.js";
import { askForDie } from "../fight/dice.js";
import { BridgeError } from "../link.js";
import { confirmed } from "../ui/controls.js";
import { showDone } from "../ui/notice.js";
import { counted } from "../words.js";

/** @import { Acted, Message } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {Message} message
 * @param {unknown} reply
 * @param {string} [lateLabel] If it was queued, and so no button waits for its reply.
 * @returns {Promise<Message | undefined>} What to send next, if the GM has answered.
 */
export async function clarify(table, message, reply, lateLabel) {
  if (!(reply instanceof BridgeError)) {
    const { asks, unplayed } = /** @type {Partial<Acted>} */ (reply);
    const called = asks && (await askForDie(asks));
    if (called) return { ...message, called };
    if (unplayed?.length && lateLabel) {
      showDone(`${lateLabel} stopped early, with ${counted(unplayed.length, "roll")} not made.`);
    }
    return;
  }
  const { missing, doubt } = reply;
  if (doubt && (await confirmed(reply.message, "Keep it"))) return { ...message, careful: false };
  if (missing && (await askForMissing(table, missing))) return message;
}
