// Foundry draws a new message in its own time. Changed before that, it is drawn twice, or throws
// (foundryvtt/foundryvtt issues 13067 and 14206). So every change to a message waits here.

const LONGEST_DRAWING_MS = 2_000;
/** For this log to take it in, and for the other browsers, which say nothing, to do the same. */
const GRACE_MS = 100;

/** @type {Map<string | null, {drawn: () => void, settled: Promise<unknown>}>} */
const fresh = new Map();

/** @param {ChatMessage} message */
export function noteCreated({ id, visible }) {
  let drawn = () => {};
  const settled = new Promise((resolve) => {
    drawn = () => resolve(undefined);
    setTimeout(resolve, visible ? LONGEST_DRAWING_MS : 0);
  })
    .then(() => new Promise((resolve) => setTimeout(resolve, GRACE_MS)))
    .then(() => fresh.delete(id));
  fresh.set(id, { drawn, settled });
}

/** @param {ChatMessage} message */
export function noteDrawn({ id }) {
  fresh.get(id)?.drawn();
}

/** @param {ChatMessage} message */
export async function whenDrawn({ id }) {
  await fresh.get(id)?.settled;
}
