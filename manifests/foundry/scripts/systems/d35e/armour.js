// D35E totals natural armour, but not armour or shields. Those are read from the items, and count
// only if they explain the gap between its armour class and its touch armour class.
import { armourClasses, numberIn, wornBy } from "../sheets.js";

/** @typedef {import("../untrusted.js").Raw} Raw */

/** @param {Raw} actor */
export function armourOf(actor) {
  return inUse(actor).filter(({ system }) => ["armor", "shield"].includes(system.equipmentType));
}

/** @param {Raw} actor */
export function bonusesOf(actor) {
  const { ac, touch_ac } = armourClasses(actor);
  const natural = numberIn(actor.system.attributes.naturalACTotal);
  if (natural === undefined || natural < 0) return {};
  const rest = Number(ac) - Number(touch_ac) - natural;
  const [suit, held] = [bonusTo("aac", actor), bonusTo("sac", actor)];
  const armour = suit ?? rest - Number(held);
  const shield = held ?? rest - Number(suit);
  const addsUp = armour + shield === rest && Math.min(armour, shield) >= 0;
  return { natural_armour: natural, ...(addsUp && { armour, shield }) };
}

/**
 * The best of its kind, be it worn or a spell. Undefined if anything else changes it, such as magic
 * vestment, whose formula only the system can work out.
 * @param {"aac" | "sac"} target
 * @param {Raw} actor
 */
function bonusTo(target, actor) {
  const worn = inUse(actor);
  const items = actor.items.filter(
    (/** @type {Raw} */ item) =>
      worn.includes(item) || (item.system.active ?? item.type === "feat"),
  );
  /** @type {Raw[][]} */
  const changes = items.flatMap((/** @type {Raw} */ { system }) => system.changes ?? []);
  const bonuses = [
    ...worn
      .filter(({ system }) => (system.equipmentType === "shield") === (target === "sac"))
      .map(({ system: { armor } }) => (armor?.value ? armor.value + (armor.enh || 0) : 0)),
    ...changes
      .filter((change) => change[2] === target)
      .map(([formula, , , type]) => (type === "base" ? formula : undefined)),
  ].map(numberIn);
  return bonuses.includes(undefined) ? undefined : Math.max(0, ...bonuses.map(Number));
}

/** @param {Raw} actor */
function inUse(actor) {
  return wornBy(actor).filter(({ system, broken }) => !system.melded && !broken);
}
