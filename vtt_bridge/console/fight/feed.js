// Each event's latest card, newest first.

import { h, region } from "../dom.js";
import { command } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";
import { showProblem } from "../ui/notice.js";
import { amendButton } from "./amend.js";
import { buttonGroups } from "./buttons.js";
import { cardFor, gmCard, playersText, restatement } from "./card.js";

/** @import { Outcome, Preview, Restatement } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/** @typedef {{outcome: Outcome, restated?: Restatement, told?: Outcome}} Shown */

const PAGE = 50;

/** @param {Table} table */
export function feedPanel(table) {
  /** A run of the journal that skips no news, newest first. @type {Outcome[]} */
  let outcomes = [];
  let room = PAGE;

  const list = h("div", "stack");
  const older = command("Show older", () => loadBefore(outcomes.at(-1)?.seq ?? 1));
  const showEntries = keyedList(
    list,
    (/** @type {Shown} */ { outcome }) => outcome.seq,
    (shown) => entry(table, shown),
  );

  function show() {
    showEntries(latestOfEach(outcomes.filter(isNews)).filter(({ outcome }) => !outcome.pending));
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
    const oldest = page.outcomes.at(-1)?.seq ?? 1;
    if (stillJoins && oldest > 1 && !page.outcomes.some(isNews)) await loadBefore(oldest);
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
    "Every roll shows here with its working, ready to undo or amend. Roll in your VTT, or add" +
      " two creatures and roll an attack from this page.",
  );
  return region("Feed", "feed", list, empty, older);
}

/**
 * Each event's latest outcome, with the latest restatement that has come since. What is done to one
 * of several targets may be no news to the players, so `told` is the outcome with their latest card.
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
    if (!event) return { outcome };
    if (seen.has(event.id)) return [];
    seen.add(event.id);
    const told = event.targets
      ? newestFirst.find((each) => each.event?.id === event.id && cardFor(each, "all"))
      : outcome;
    return { outcome, restated: restated.get(event.id), told };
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
 * @param {Table} table
 * @param {Shown} shown
 * @returns {import("../ui/list.js").Row<Shown>}
 */
function entry(table, { outcome, told }) {
  const { event } = outcome;
  const time = new Date(outcome.at * 1000).toLocaleTimeString([], { timeStyle: "short" });
  const when = h("time", "hint", time);
  if (!event) return { element: h("article", "aside", gmCard(outcome), when) };

  const mark = restatement();
  const buttons = [amendButton(table, mark), buttonGroups(table, "main")];
  const controls = h("div", "row", when, ...buttons.map(({ element }) => element));
  const secrecy = event.secret && h("span", "hint", "Kept from players");
  const players = h("div", "", secrecy || (told && playersText(told)));

  /** @param {Preview} preview */
  function showButtons(preview) {
    for (const part of buttons) part.show(preview);
  }
  if (outcome.choices) showButtons({ ...outcome, event, choices: outcome.choices });
  // An earlier version of the bridge stored this outcome, without its buttons.
  else table.query("event", { of: event.id }).then(showButtons, showProblem);

  const hasCard = cardFor(outcome, "gm");
  const note = hasCard ? gmCard(outcome) : h("p", "", `${event.target_name}: sheet set by hand`);
  const element =
    hasCard && !["add", "remove"].includes(event.type)
      ? h(
          "article",
          `item entry ${event.status}${event.targets ? "" : " single"}`,
          note,
          mark,
          h("div", "footer", players, controls),
        )
      : h("article", "item aside", h("div", "", note, mark), controls);
  return {
    element,
    update({ restated }) {
      if (!restated || restated.text === mark.textContent) return;
      mark.textContent = restated.text;
      if (restated.card) players.replaceChildren(playersText({ cards: [restated.card] }) ?? "");
    },
  };
}
