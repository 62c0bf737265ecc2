// Neither system has a coup de grace, so whoever deals one says so on their token, and then attacks.

import { MODULE, say } from "./words.js";

/** @import { Use } from "./systems/adapter.js" */

/** The uuids of the actors whose next attack from this browser is one. @type {Set<string>} */
const declared = new Set();

/** @param {Actor} actor */
export function isDeclared({ uuid }) {
  return declared.has(uuid);
}

/** @param {Actor} actor */
export function toggleDeclared({ uuid }) {
  if (declared.delete(uuid)) return;
  declared.add(uuid);
  ui.notifications.info(say("Notice.CoupDeGrace"));
}

/** One that was not dealt in its turn must not fall on a later attack. */
export function dropDeclared() {
  if (declared.size) ui.notifications.info(say("Notice.NoCoupDeGrace"));
  declared.clear();
}

/**
 * Whether this new roll is one, which uses the declaration up.
 * @param {ChatMessage} message
 */
export function takeDeclared({ speaker }) {
  return declared.delete(ChatMessage.getSpeakerActor(speaker)?.uuid ?? "");
}

/**
 * It takes a whole round, so only the first attack counts.
 * @param {Use} use
 * @param {ChatMessage} message
 * @returns {Use}
 */
export function asCoupDeGrace(use, message) {
  const [first] = use.rolls;
  if (!message.getFlag(MODULE, "coup") || first?.type !== "attack") return use;
  return { ...use, rolls: [{ ...first, coup_de_grace: true }], iterative: false };
}
