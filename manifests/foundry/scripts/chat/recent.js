import { progress } from "../settings.js";

const MESSAGES_LOOKED_BACK = 200;

/** Those among which something may have been missed. */
export function recentMessages() {
  const latest = game.messages.contents.slice(-MESSAGES_LOOKED_BACK);
  return latest.filter((message) => (message.timestamp ?? 0) > progress().joined);
}
