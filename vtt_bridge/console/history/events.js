// What the filters find, latest first, one page at a time.

import { h, region } from "../dom.js";
import { cardFor, gmCard, restatement } from "../fight/card.js";
import { button } from "../ui/controls.js";
import { inquiry } from "../ui/inquiry.js";
import { momentText } from "../words.js";

/** @import { Entry, Message } from "../protocol.js" */
/** @import { NameLink, Pane } from "./page.js" */

const PAGE = 25;
const MOST_NAMED = 2;

/**
 * @param {import("../table.js").Table} table
 * @param {NameLink} nameLink
 * @returns {Pane}
 */
export function eventsPane(table, nameLink) {
  const found = inquiry(table);
  const element = region("Events", "events", found.element);

  /**
   * @param {Message} filter
   * @param {number[]} trail The `seq` that each newer page ended on.
   */
  function show(filter, trail = []) {
    /** @param {number[]} to */
    function turn(to) {
      show(filter, to);
      element.querySelector("h2")?.focus();
    }

    found.ask("history", { ...filter, before: trail.at(-1), limit: PAGE }, ({ entries, more }) => {
      const oldest = entries.at(-1);
      if (!oldest) return [h("p", "nothing", "Nothing found. Widen the filters, or play on.")];
      const pager = h(
        "div",
        "row pager",
        trail.length > 0 && button("Newer", () => turn(trail.slice(0, -1))),
        h("span", "hint", `Page ${trail.length + 1}`),
        more && button("Older", () => turn([...trail, oldest.seq])),
      );
      return [...entries.map((each) => entry(each, nameLink)), (more || trail.length > 0) && pager];
    });
  }

  return { title: "Events", element, show };
}

/**
 * @param {Entry} found
 * @param {NameLink} nameLink
 */
function entry(found, nameLink) {
  const { later, rules, names, edit_text, now } = found;
  const card = cardFor(found, "gm");
  const told = card ? gmCard(found) : h("p", "vtt-card vtt-title", edit_text ?? "Settings changed");
  const links = Object.entries(names).map(([id, name]) => nameLink({ id, name }));

  return h(
    "article",
    later === "undone" ? "entry undone" : "entry",
    h("div", "told", told, restatement(now)),
    h(
      "div",
      "context",
      h("div", "row", ...links, ...laterWords(found).map((words) => h("span", "badge", words))),
      h("p", "hint", momentText(found)),
      !card?.text.endsWith(rules) && h("p", "hint", `Rules: ${rules}`),
    ),
  );
}

/**
 * Of an event with several targets, each says whose part, unless all were undone.
 * @param {Entry} found
 */
function laterWords({ later, later_parts, names }) {
  const parts = Object.entries(later_parts);
  if (later === "undone" || !parts.length) return later ? [`Later ${later}`] : [];
  return [...new Set(Object.values(later_parts))].map((word) => {
    const whose = parts.flatMap(([id, its]) => (its === word ? (names[id] ?? id) : []));
    return `Later ${word} for ${whose.length > MOST_NAMED ? whose.length : whose.join(", ")}`;
  });
}
