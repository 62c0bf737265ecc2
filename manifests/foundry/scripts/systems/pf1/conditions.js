// Every state but "up" is a condition of the same name. From version 11 one condition can carry
// others, as sleep carries unconscious, and `setConditions` takes the carrier for what it carries.

/** @typedef {import("../untrusted.js").Raw} Raw */

/** @type {import("../adapter.js").Adapter["showState"]} */
export async function showState(/** @type {Raw} */ actor, before, after) {
  if (before.state !== after.state) {
    const markers = actor.effects.filter((/** @type {Raw} */ effect) =>
      marks(effect, before.state),
    );
    for (const marker of markers) await marker.delete();
  }
  // `setConditions` would not see a status that comes from a buff, and would add a lasting one.
  if (after.state === "up" || actor.statuses.has(after.state)) return;
  await actor.setConditions({ [after.state]: true });
}

/**
 * An effect's own condition comes first. One that is timed is a spell's, or the GM's.
 * @param {Raw} effect
 * @param {string} state
 */
function marks(effect, state) {
  const { statuses, duration } = effect.toObject();
  const isTimed = ["seconds", "rounds", "turns", "value"].some((key) => duration?.[key]);
  return statuses?.[0] === state && !isTimed;
}
