import { nameOf } from "../table.js";

/** @import { Creature } from "../protocol.js" */
/** @import { Choice } from "../ui/controls.js" */

/**
 * What a menu of creatures offers. Hit points tell namesakes apart.
 * @param {string} prompt
 * @param {Creature[]} creatures
 * @returns {Choice[]}
 */
export function creatureChoices(prompt, creatures) {
  const names = creatures.map(nameOf);
  /** @type {(creature: Creature) => Choice} */
  const choice = (creature) => {
    const name = nameOf(creature);
    const shared = names.indexOf(name) !== names.lastIndexOf(name);
    return [creature.id, shared ? `${name} (${creature.hp ?? "no"} hp)` : name];
  };
  return [["", prompt], ...creatures.map(choice)];
}
