// What the bridge may ask back before it carries a message out.

import { askForMissing } from "../creatures/missing.js";
import { askForDie } from "../fight/dice.js";
import { BridgeError } from "../link.js";
import { confirmed } from "../ui/controls.js";

/** @import { Acted, Message } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {Message} message
 * @param {unknown} reply
 * @returns {Promise<Message | undefined>} What to send next, if the GM has answered.
 */
export async function clarify(table, message, reply) {
  if (!(reply instanceof BridgeError)) {
    const { asks } = /** @type {Partial<Acted>} */ (reply);
    const called = asks && (await askForDie(asks));
    return called ? { ...message, called } : undefined;
  }
  const { missing, doubt } = reply;
  if (doubt && (await confirmed(reply.message, "Keep it"))) return { ...message, careful: false };
  if (missing && (await askForMissing(table, missing))) return message;
}
