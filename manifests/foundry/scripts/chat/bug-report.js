// The message and sheets that couldn't be read, as one file. No setting goes in, so nor does the key.

import { MODULE } from "../words.js";

/**
 * @param {ChatMessage} card
 * @param {string[]} messageIds
 */
export function saveBugReport(card, messageIds) {
  const messages = messageIds.flatMap((id) => game.messages.get(id) ?? []);
  const report = {
    foundry: game.version,
    system: { id: game.system.id, version: game.system.version },
    module: game.modules.get(MODULE).version,
    card: card.toObject(),
    messages: messages.map((message) => message.toObject()),
    sheets: actorsIn(card, messages).map((actor) => ({ ...actor.toObject(), live: actor.system })),
  };
  const save = game.release.generation >= 13 ? foundry.utils.saveDataToFile : saveDataToFile;
  save(JSON.stringify(report, spelledOut, 2), "application/json", "vtt-bridge-report.json");
}

/**
 * JSON would write a Set or a Map as `{}`.
 * @param {string} _key
 * @param {unknown} value
 */
function spelledOut(_key, value) {
  if (value instanceof Map) return Object.fromEntries(value);
  return value instanceof Set ? [...value] : value;
}

/**
 * The message's layout may be the very thing that is unknown, so tokens are found by their ids.
 * @param {ChatMessage} card
 * @param {ChatMessage[]} messages
 */
function actorsIn(card, messages) {
  const text = JSON.stringify([card, ...messages].map((message) => message.toObject()));
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  const named = tokens.filter(({ id }) => id && text.includes(id)).map(({ actor }) => actor);
  const speakers = messages.map(({ speaker }) => ChatMessage.getSpeakerActor(speaker));
  return [...new Set([...speakers, ...named])].filter((actor) => actor !== null);
}
