// What happens at each connection: catch up, take in hand edits, ask about what was missed, and
// renew old cards.

import { bridge } from "./bridge.js";
import { renewCards } from "./chat/old-cards.js";
import { recentMessages } from "./chat/recent.js";
import { followFrom, presentPlaces } from "./combat/tracker.js";
import { showEffects } from "./effects.js";
import { noticeEditsSince } from "./hand-edits.js";
import { newId } from "./link.js";
import { askAboutTheMissed } from "./missed.js";
import { enqueue } from "./queue.js";
import { refuseMissedRequests } from "./requests.js";
import { answerEarlierSaves } from "./saves.js";
import { progress, saveProgress } from "./settings.js";
import { adapter } from "./systems/index.js";

/** @param {import("./protocol.js").Welcome} welcome */
export async function resume(welcome) {
  if (welcome.table !== progress().table || welcome.seq < progress().seq) await join(welcome);
  // Its answer comes behind the outcomes that we missed, so this job is queued behind theirs.
  const table = await bridge.query("table", { previews: true });
  enqueue(async () => {
    await noticeEditsSince(table.creatures);
    for (const { id } of table.creatures) await showEffects(id, table.effects[id]);
    const missed = recentMessages();
    await refuseMissedRequests(missed);
    await answerEarlierSaves(missed);
    await askAboutTheMissed(missed);
    bridge.caughtUp();
  });
  enqueue(() => renewCards(table, recentMessages()));
}

/** @param {import("./protocol.js").Welcome} welcome */
async function join({ table, seq, settings }) {
  const { book } = adapter();
  if (book && !settings.book) await bridge.send({ type: "set", settings: { book } });
  const joined = game.messages.contents.at(-1)?.timestamp ?? 0;
  await saveProgress({ table, seq, epoch: newId(), joined });
  await followFrom(presentPlaces());
}
