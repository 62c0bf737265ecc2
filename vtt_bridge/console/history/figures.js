// The table of figures: a row for each creature, PCs first.

import { h } from "../dom.js";
import { button } from "../ui/controls.js";

/** @import { Tally } from "../protocol.js" */
/** @import { NameLink } from "./page.js" */

const ROWS_AT_ONCE = 30;

/** @type {Record<string, (tally: Tally) => number | string>} */
const COLUMNS = {
  Dealt: ({ dealt }) => dealt,
  Taken: ({ taken }) => taken,
  Healed: ({ healed }) => healed,
  Attacks: ({ attacks }) => attacks,
  Hits: ({ hits, hit_rate }) => withRate(hits, hit_rate),
  Criticals: ({ criticals, critical_rate }) => withRate(criticals, critical_rate),
  Fumbles: ({ fumbles }) => fumbles,
  "Saves made": ({ saves_made }) => saves_made,
  "Saves failed": ({ saves_failed }) => saves_failed,
  Downed: ({ downed }) => downed,
  Stabilised: ({ stabilised }) => stabilised,
  Deaths: ({ deaths }) => deaths,
  Kills: ({ kills }) => kills,
};

/**
 * @param {Tally[]} creatures
 * @param {NameLink} nameLink
 */
export function figuresTable(creatures, nameLink) {
  const unlisted = creatures.toSorted(
    (a, b) => Number(b.role === "pc") - Number(a.role === "pc") || b.dealt - a.dealt,
  );
  const titles = ["Creature", ...Object.keys(COLUMNS)].map((title) =>
    h("th", { scope: "col" }, title),
  );
  const body = h("tbody");
  const more = button("More creatures", listMore, "quiet");

  function listMore() {
    body.append(...unlisted.splice(0, ROWS_AT_ONCE).map((tally) => row(tally, nameLink)));
    more.hidden = !unlisted.length;
  }

  listMore();
  return h(
    "section",
    // Focusable, so that a keyboard can scroll it sideways.
    { className: "panel figures", ariaLabel: "Figures", tabIndex: 0 },
    h("table", "", h("thead", "", h("tr", "", ...titles)), body),
    more,
  );
}

/**
 * @param {Tally} tally
 * @param {NameLink} nameLink
 */
function row(tally, nameLink) {
  const cells = Object.values(COLUMNS)
    .map((figureOf) => figureOf(tally))
    .map((figure) => h("td", figure ? "" : "hint", figure.toLocaleString()));
  return h("tr", "", h("th", { scope: "row" }, nameLink(tally)), ...cells);
}

/**
 * @param {number} count
 * @param {number | null} rate
 */
function withRate(count, rate) {
  return rate ? `${count.toLocaleString()} (${Math.round(rate * 100)}%)` : count;
}
