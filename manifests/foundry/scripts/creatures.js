// Actors as the protocol's creatures. An actor's uuid names its pool of hit points: linked tokens
// share one, and each unlinked token has its own.

import { inThisWorld, localPart } from "./ids.js";
import { progress } from "./settings.js";
import { adapter } from "./systems/index.js";
import { Unreadable } from "./systems/unreadable.js";
import { MODULE } from "./words.js";

/** @import { Circumstances } from "./systems/adapter.js" */

/** The id of an attacker who has no actor. */
export const NOBODY = "nobody";

/** @param {Actor} actor */
export function creatureId(actor) {
  return inThisWorld(actor.uuid);
}

/** @param {string} id A creature's. */
export function actorOf(id) {
  const uuid = localPart(id);
  const found = /^(Actor|Scene)\./.test(uuid) ? fromUuidSync(uuid, { strict: false }) : null;
  return found instanceof Actor ? found : null;
}

/** @param {string} uuid */
export function tokenAt(uuid) {
  const found = uuid.startsWith("Scene.") ? fromUuidSync(uuid, { strict: false }) : null;
  return found instanceof TokenDocument ? found : null;
}

/**
 * @param {Actor} actor
 * @param {Scene | null} scene
 */
export function tokensOf(actor, scene) {
  if (actor.token) return [actor.token];
  return scene?.tokens.filter((token) => token.actorLink && token.actorId === actor.id) ?? [];
}

/**
 * Those on the scene in view or, failing that, on the first that has any.
 * @param {Actor} actor
 */
export function tokensNearest(actor) {
  const byScene = [canvas.scene, ...game.scenes].map((scene) => tokensOf(actor, scene));
  return byScene.find((tokens) => tokens.length) ?? [];
}

/**
 * A token's name comes first, because a linked one may be in disguise.
 * @param {Actor} actor
 */
export function nameOf(actor) {
  const [token] = tokensNearest(actor);
  return token?.name ?? (actor.prototypeToken.name || actor.name);
}

/**
 * The last outcome whose update this actor has.
 * @param {Actor} actor
 */
export function lastApplied(actor) {
  const { epoch, seq } = progress();
  const mark = actor.getFlag(MODULE, "applied");
  return mark?.epoch === epoch ? Math.max(mark.seq, seq) : seq;
}

/**
 * @param {Actor} actor
 * @param {string} name Players may read it on a card.
 * @param {Circumstances} [use]
 */
export function describe(actor, name, use) {
  const sheet = filledSheet(actor);
  if (use?.ignoresResistance) delete sheet.spell_resistance;
  return { ...sheet, ...identity(actor, name), seq: lastApplied(actor) };
}

/**
 * Null for an unreadable sheet, which the GM hears of when somebody attacks it.
 * @param {Actor} actor
 */
export function sheetOf(actor) {
  try {
    return adapter().readSheet(actor);
  } catch (error) {
    if (error instanceof Unreadable) return null;
    throw error;
  }
}

/**
 * With the numbers that it lacks, and that the GM has filled in.
 * @param {Actor} actor
 * @returns {import("./systems/adapter.js").Sheet}
 */
export function filledSheet(actor) {
  return { ...actor.getFlag(MODULE, "filled"), ...adapter().readSheet(actor) };
}

/**
 * @param {TokenDocument} token
 * @param {Circumstances} [use]
 */
export function describeTarget(token, use) {
  if (!token.actor) throw new Unreadable("NoActor", { name: token.name });
  return describe(token.actor, token.name, use);
}

/**
 * A trap or a vehicle can attack without a sheet that we can read.
 * @param {Actor} actor
 * @param {string} name
 */
export function describeAttacker(actor, name) {
  try {
    return describe(actor, name);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { ...actor.getFlag(MODULE, "filled"), ...identity(actor, name) };
  }
}

/**
 * The combats that an actor is in, with its place in each.
 * @param {string} id A creature's.
 */
export function combatantsOf(id) {
  return game.combats.contents.flatMap((combat) =>
    combat.combatants
      .filter((combatant) => combatant.actor?.uuid === localPart(id))
      .map((combatant) => ({ combat, combatant })),
  );
}

/** The uuids of the tokens that this user has targeted. */
export function targeted() {
  return [...game.user.targets].map((token) => token.document.uuid);
}

/**
 * @param {Actor} actor
 * @param {string} name
 */
function identity(actor, name) {
  return { id: creatureId(actor), name, role: actor.hasPlayerOwner ? "pc" : "ordinary" };
}
