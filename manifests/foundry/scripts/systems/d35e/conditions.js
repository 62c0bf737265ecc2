// D35E sets conditions of its own whenever hit points are written, by the book's thresholds.
// An update without hit points is left as it is, so the bridge's state is written second.

/** @typedef {import("../adapter.js").Vitals} Vitals */

const OUT_COLD = ["unconscious", "helpless"];
const FALLEN = ["dead", "dying", "stable", ...OUT_COLD];

/** @type {Record<Vitals["state"], string[]>} */
const CONDITIONS = {
  up: [],
  staggered: ["staggered"],
  disabled: ["disabled"],
  unconscious: OUT_COLD,
  dying: ["dying", ...OUT_COLD],
  stable: ["stable", ...OUT_COLD],
  dead: ["dead"],
};

/**
 * @param {import("../untrusted.js").Raw} actor
 * @param {Pick<Vitals, "state">} before
 * @param {Vitals} after
 */
export async function showState(actor, before, after) {
  const { conditions = {}, hp } = actor.system.attributes;
  const wanted = CONDITIONS[after.state];
  const stale = [
    ...CONDITIONS[before.state],
    ...(FALLEN.includes(before.state) || after.hp < 0 ? FALLEN : []),
    ...(after.nonlethal >= hp.max ? ["staggered", ...OUT_COLD] : []),
  ];
  const ids = [...stale, ...wanted];
  if (ids.every((id) => Boolean(conditions[id]) === wanted.includes(id))) return;
  const changes = ids.map((id) => [`system.attributes.conditions.${id}`, wanted.includes(id)]);
  await actor.update(Object.fromEntries(changes));
}
