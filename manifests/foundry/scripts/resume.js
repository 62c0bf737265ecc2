// What happens at each connection: catch up, take in hand edits, ask about missed rolls, and renew
// old cards.

import { bridge } from "./bridge.js";
import { renewCards } from "./chat/old-cards.js";
import { noticeEditsSince } from "./hand-edits.js";
import { askAboutMissedRolls } from "./intake.js";
import { newId } from "./link.js";
import { enqueue } from "./queue.js";
import { refuseMissedRequests } from "./requests.js";
import { answerMissedSaves } from "./saves.js";
import { progress, saveProgress } from "./settings.js";
import { adapter } from "./systems/index.js";

const MESSAGES_LOOKED_BACK = 200;

/** @param {import("./protocol.js").Welcome} welcome */
export async function resume(welcome) {
  if (welcome.table !== progress().table || welcome.seq < progress().seq) await join(welcome);
  // Its answer comes behind the outcomes that we missed, so this job is queued behind theirs.
  const table = await bridge.query("table", { previews: true });
  enqueue(async () => {
    await noticeEditsSince(table.creatures);
    const missed = recentMessages();
    await refuseMissedRequests(missed);
    await answerMissedSaves(missed);
    await askAboutMissedRolls(missed);
    bridge.caughtUp();
  });
  enqueue(() => renewCards(table, recentMessages()));
}

function recentMessages() {
  const latest = game.messages.contents.slice(-MESSAGES_LOOKED_BACK);
  return latest.filter((message) => (message.timestamp ?? 0) > progress().joined);
}

/** @param {import("./protocol.js").Welcome} welcome */
async function join({ table, seq, settings }) {
  const { book } = adapter();
  if (book && !settings.book) await bridge.send({ type: "set", settings: { book } });
  const joined = game.messages.contents.at(-1)?.timestamp ?? 0;
  await saveProgress({ table, seq, epoch: newId(), joined });
}
