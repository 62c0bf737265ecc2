// Each event's latest card, newest first.

import { h, region } from "../dom.js";
import { command } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";
import { showProblem } from "../ui/notice.js";
import { spoken } from "../words.js";
import { brief } from "./brief.js";
import { cardFor } from "./card.js";
import { eventTitle } from "./parts.js";

/** @import { Outcome, Restatement, TableEvent } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/**
 * @typedef {object} Shown
 * @property {Outcome} outcome
 * @property {number} began The `seq` of its event's first outcome.
 * @property {Restatement} [restated]
 * @property {Outcome} [told] The outcome that has the players' latest card.
 * @property {boolean} [isUndone] Of a move of the initiative order.
 */

const PAGE = 50;
/** Turns in which nothing happens may fill a page, so more are read until there is this much. */
const LEAST_NEWS = 20;

/** @param {Table} table */
export function feedPanel(table) {
  /** A run of the journal that skips no news, newest first. @type {Outcome[]} */
  let outcomes = [];
  let room = PAGE;
  /** @type {Outcome | undefined} */
  let newest;

  const list = h("div", "entries");
  const older = command("Show older", () => loadBefore(outcomes.at(-1)?.seq ?? 1), "older");
  const showEntries = keyedList(list, keyOf, (rolls) => entry(table, rolls));

  function show() {
    const news = latestOfEach(outcomes.filter(isNews));
    showEntries(together(news.filter(({ outcome }) => !outcome.pending)));
    // A new card must be seen, unless the GM is reading the old ones.
    if (newest !== news[0]?.outcome && !pane.matches(":hover")) pane.scrollTop = 0;
    newest = news[0]?.outcome;
    older.hidden = (outcomes.at(-1)?.seq ?? 1) === 1;
  }

  /** @param {number} before */
  async function loadBefore(before, wanted = LEAST_NEWS) {
    // A page to spare, or the next roll would push out what the GM has just gone back for.
    room = outcomes.length + 2 * PAGE;
    const page = await table.query("outcomes", { before, limit: PAGE });
    const stillJoins = (outcomes.at(-1)?.seq ?? before) === before;
    if (stillJoins) outcomes.push(...page.outcomes.reverse());
    show();
    const oldest = page.outcomes.at(-1)?.seq ?? 1;
    const lacking = wanted - page.outcomes.filter(isNews).length;
    if (stillJoins && oldest > 1 && lacking > 0) await loadBefore(oldest, lacking);
  }

  table.on("start", (seq) => {
    outcomes = [];
    show();
    loadBefore(seq + 1).catch(showProblem);
  });
  table.on("outcome", (outcome) => {
    if (isNews(outcome)) outcomes = [outcome, ...outcomes].slice(0, room);
  });
  // Drawn with the rest of the page, so that an event never shows both here and as waiting.
  table.on("state", show);

  const empty = h(
    "p",
    "empty",
    "Every roll shows here, from this page or your VTT, ready to undo or amend.",
  );
  const pane = h("div", "pane", list, empty, older);
  return region("Feed", "feed", pane);
}

/**
 * Each event's latest outcome, with the latest restatement that has come since. What is done to one
 * of several targets may be no news to the players, whose latest card is then an earlier one's.
 * @param {Outcome[]} newestFirst
 * @returns {Shown[]}
 */
function latestOfEach(newestFirst) {
  const seen = new Set();
  /** @type {Map<string, Restatement>} */
  const restated = new Map();
  return newestFirst.flatMap((outcome) => {
    for (const each of outcome.restated ?? []) {
      if (!restated.has(each.id)) restated.set(each.id, each);
    }
    const { event } = outcome;
    if (!event) {
      const isUndone = newestFirst.some(({ undoes }) => undoes === outcome.id);
      return { outcome, began: outcome.seq, isUndone };
    }
    if (seen.has(event.id)) return [];
    seen.add(event.id);
    const own = newestFirst.filter((each) => each.event?.id === event.id);
    const told = event.targets ? own.find((each) => cardFor(each, "all")) : outcome;
    return { outcome, began: own.at(-1)?.seq ?? 0, restated: restated.get(event.id), told };
  });
}

/**
 * A turn in which nothing happens is none. A hand edit is, though it has no card.
 * @param {Outcome} outcome
 */
function isNews({ event, cards }) {
  return cards.length > 0 || event?.type === "observe";
}

/**
 * The rolls of a full attack share a card, which stands where the latest of them would.
 * @param {Shown[]} newestFirst
 */
function together(newestFirst) {
  /** @type {Map<unknown, Shown[]>} */
  const cards = new Map();
  for (const shown of newestFirst) {
    const key = shown.outcome.event?.group ?? shown;
    cards.set(key, [...(cards.get(key) ?? []), shown]);
  }
  return [...cards.values()].map((rolls) => rolls.sort((a, b) => a.began - b.began));
}

/** @param {Shown[]} rolls */
function keyOf([first, second]) {
  return second ? first?.outcome.event?.group : first?.outcome.seq;
}

/**
 * @param {Table} table
 * @param {Shown[]} first
 * @returns {import("../ui/list.js").Row<Shown[]>}
 */
function entry(table, first) {
  /** @type {TableEvent[]} */
  let events = [];
  const isGroup = first.length > 1;
  const [title, list] = [h("strong"), h("div")];
  const targets = () => [...new Set(events.filter(isBlow).map((each) => each.target_name))];

  /** @param {TableEvent} event */
  function nameIn(event) {
    const whom = isBlow(event) && targets().length > 1 ? ` → ${event.target_name}` : "";
    return `${event.name || spoken(event.type)}${whom}`;
  }

  const show = keyedList(
    list,
    (/** @type {Shown} */ { outcome }) => `${outcome.seq} ${targets().length > 1}`,
    (shown) => {
      const { event } = shown.outcome;
      return brief(table, shown, isGroup && event ? nameIn(event) : undefined);
    },
  );

  const standing = () => events.filter(({ status }) => status !== "undone");
  async function undoAll() {
    for (const event of standing().reverse()) {
      await table.send({ type: "undo", of: event.id }, `Undo: ${eventTitle(event)}`);
    }
  }
  const undo = command("Undo all", undoAll, "quiet");
  return {
    element: h("article", "entry", isGroup && h("header", "item", title, undo), list),
    update(rolls) {
      events = rolls.flatMap(({ outcome }) => outcome.event ?? []);
      title.textContent = [events[0]?.attacker_name, targets().join(", ")]
        .filter(Boolean)
        .join(" → ");
      undo.hidden = !standing().length;
      show(rolls);
    },
  };
}

/** @param {TableEvent} event */
function isBlow({ type }) {
  return type !== "effect";
}
