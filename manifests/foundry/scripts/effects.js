// The bridge's effects, as icons on their tokens. Each has a status of our own: one of the system's
// would change its totals, or set off another module, and so count twice.

import { actorOf } from "./creatures.js";
import { MODULE } from "./words.js";

/** @import { Effect } from "./protocol.js" */

/** Among Foundry's own, by a word of the effect's name. */
const ICONS = {
  acid: "acid",
  bleed: "blood",
  constitution: "degen",
  dazed: "daze",
  fire: "fire",
  negative: "degen",
  paralyzed: "paralysis",
  prone: "falling",
  stunned: "daze",
};
/** From version 14, an effect that has no duration is shown only with this. */
const SHOWN_ALWAYS = 2;

/**
 * Players see a token's icons, so it gets only those that they may know of.
 * @param {string} id A creature's.
 * @param {Effect[]} effects All that it has.
 */
export async function showEffects(id, effects = []) {
  const actor = actorOf(id);
  if (!actor) return;
  const missing = new Set(effects.filter(({ shown }) => shown).map(({ name }) => name));
  for (const icon of actor.effects.filter((each) => Boolean(each.getFlag(MODULE, "icon")))) {
    if (!missing.delete(icon.name)) await icon.delete();
  }
  for (const name of missing) await ActiveEffect.create(iconOf(name), { parent: actor });
}

/** @param {string} name */
function iconOf(name) {
  const words = name.toLowerCase();
  const [, icon = "aura"] = Object.entries(ICONS).find(([word]) => words.includes(word)) ?? [];
  return {
    name,
    img: `icons/svg/${icon}.svg`,
    statuses: [`${MODULE}-${words.replace(/\W+/g, "-")}`],
    flags: { [MODULE]: { icon: true } },
    ...(game.release.generation >= 14 && { showIcon: SHOWN_ALWAYS }),
  };
}
