// Where a combat stands. A turn's index shifts as combatants come and go, so a place names its own.

/**
 * @typedef {object} Place
 * @property {string} combat
 * @property {number} round
 * @property {string} combatant
 * @property {number} turn Its index, for when the combatant is gone.
 */

const MOST_ROUNDS_MISSED = 10;

/**
 * Null until its first turn.
 * @param {Combat} combat
 * @returns {Place | null}
 */
export function placeOf(combat) {
  return combat.started && combat.turn !== null ? at(combat, combat.round, combat.turn) : null;
}

/** @param {Place} place */
export function combatantAt({ combat, combatant }) {
  return game.combats.get(combat)?.combatants.get(combatant);
}

/**
 * Below 0 if `one` comes first. Both are of one combat.
 * @param {Place} one
 * @param {Place} other
 */
export function compare(one, other) {
  return one.round - other.round || indexOf(one) - indexOf(other);
}

/**
 * The turns after `last`, up to the present one. With no `last`, from the first.
 * @param {Place} now
 * @param {Place} [last]
 */
export function placesSince(now, last) {
  const combat = game.combats.get(now.combat);
  const places = [];
  const first = Math.max(last?.round ?? 1, now.round - MOST_ROUNDS_MISSED);
  for (let round = first; combat && round <= now.round; round++) {
    places.push(...combat.turns.flatMap((_, turn) => at(combat, round, turn) ?? []));
  }
  return places.filter((place) => (!last || compare(last, place) < 0) && compare(place, now) <= 0);
}

/**
 * @param {Combat} combat
 * @param {number} round
 * @param {number} turn
 */
function at({ id, turns }, round, turn) {
  const combatant = turns[turn]?.id;
  return id && combatant ? { combat: id, round, combatant, turn } : null;
}

/**
 * One who has left stands just before the one who took its index.
 * @param {Place} place
 */
function indexOf({ combat, combatant, turn }) {
  const index = game.combats.get(combat)?.turns.findIndex(({ id }) => id === combatant) ?? -1;
  return index < 0 ? turn - 0.5 : index;
}
