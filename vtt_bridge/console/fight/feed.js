// Each event's latest card, newest first.

import { h, region } from "../dom.js";
import { button, command } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";
import { showProblem } from "../ui/notice.js";
import { openAmendment } from "./amend.js";
import { gmCard, playersText } from "./card.js";

/** @import { Outcome } from "../protocol.js" */
/** @import { Table } from "../table.js" */

const PAGE = 50;

/** @param {Table} table */
export function feedPanel(table) {
  /** An unbroken run of the journal, newest first. @type {Outcome[]} */
  let outcomes = [];
  let room = PAGE;

  const list = h("div", "stack");
  const older = command("Show older", () => loadBefore(outcomes.at(-1)?.seq ?? 1));
  const showEntries = keyedList(
    list,
    (/** @type {Outcome} */ outcome) => outcome.seq,
    (outcome) => ({ element: entry(table, outcome) }),
  );

  function show() {
    showEntries(latestOfEach(outcomes).filter(belongsInFeed));
    older.hidden = (outcomes.at(-1)?.seq ?? 1) === 1;
  }

  /** @param {number} before */
  async function loadBefore(before) {
    // A page to spare, or the next roll would push out what the GM has just gone back for.
    room = outcomes.length + 2 * PAGE;
    const page = await table.query("outcomes", { before, limit: PAGE });
    const stillJoins = (outcomes.at(-1)?.seq ?? before) === before;
    if (stillJoins) outcomes.push(...page.outcomes.reverse());
    show();
  }

  table.on("start", (seq) => {
    outcomes = [];
    show();
    loadBefore(seq + 1).catch(showProblem);
  });
  table.on("outcome", (outcome) => {
    outcomes = [outcome, ...outcomes].slice(0, room);
  });
  // Drawn with the rest of the page, so that an event never shows both here and as waiting.
  table.on("state", show);

  const empty = h(
    "p",
    "empty",
    "Every roll shows here with its working, ready to undo or amend. Roll in your VTT, or add" +
      " two creatures and roll an attack from this page.",
  );
  return region("Feed", "feed", list, empty, older);
}

/** @param {Outcome[]} newestFirst */
function latestOfEach(newestFirst) {
  const seen = new Set();
  return newestFirst.filter(({ event }) => !event || (!seen.has(event.id) && seen.add(event.id)));
}

/** @param {Outcome} outcome */
function belongsInFeed(outcome) {
  if (outcome.event) return !outcome.pending;
  return outcome.steps.some(({ rule }) => rule !== "sheet"); // a VTT's storing of one is no news
}

/**
 * @param {Table} table
 * @param {Outcome} outcome
 */
function entry(table, outcome) {
  const { event } = outcome;
  const time = new Date(outcome.at * 1000).toLocaleTimeString([], { timeStyle: "short" });
  const when = h("time", "hint", time);
  if (!event) return h("article", "aside", gmCard(outcome), when);
  const stands = event.status !== "undone";
  const undo = stands && command("Undo", () => table.send({ type: "undo", of: event.id }), "quiet");
  if (event.type === "observe" && stands) {
    const note = h("p", "", `${event.target_name}: sheet set by hand`);
    return h("article", "item aside", note, h("div", "row", when, undo));
  }
  return h(
    "article",
    `item entry ${event.status}`,
    gmCard(outcome),
    h(
      "div",
      "footer",
      event.secret ? h("span", "hint", "Kept from players") : playersText(outcome),
      h(
        "div",
        "row",
        when,
        stands && button("Amend…", () => openAmendment(table, { ...outcome, event }), "quiet"),
        undo,
      ),
    ),
  );
}
