// A copy of a world has the same actors, messages and connection string. So the ids that the
// bridge sees begin with the world's, which is all that tells the two apart.

/** @param {string} localId */
export function inThisWorld(localId) {
  return `${game.world.id}:${localId}`;
}

/**
 * Empty for an id of another world's, or of the console's.
 * @param {string} id
 */
export function localPart(id) {
  const prefix = inThisWorld("");
  return id.startsWith(prefix) ? id.slice(prefix.length) : "";
}

/** @param {{id: string, target: string, targets?: string[]}} event */
export function concernsThisWorld({ id, target, targets = [target] }) {
  return [id, ...targets].some(localPart);
}
