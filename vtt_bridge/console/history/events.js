// What the filters find, latest first, one page at a time.

import { h, region } from "../dom.js";
import { cardFor, gmCard } from "../fight/card.js";
import { button } from "../ui/controls.js";
import { inquiry } from "../ui/inquiry.js";
import { momentText } from "../words.js";

/** @import { Entry, Message } from "../protocol.js" */
/** @import { NameLink, Pane } from "./page.js" */

const PAGE = 25;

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
  const { event, later, rules } = found;
  const card = cardFor(found, "gm");
  const names = new Map();
  if (event?.attacker) names.set(event.attacker, event.attacker_name);
  if (event) names.set(event.target, event.target_name);
  const links = [...names].map(([id, name]) => nameLink({ id, name: name || id }));

  return h(
    "article",
    later === "undone" ? "entry undone" : "entry",
    card ? gmCard(found) : h("p", "vtt-card vtt-title", withoutCard(found)),
    h(
      "div",
      "context",
      h("div", "row", ...links, later && h("span", "badge", `Later ${later}`)),
      h("p", "hint", momentText(found)),
      !card?.text.endsWith(rules) && h("p", "hint", `Rules: ${rules}`),
    ),
  );
}

/** @param {Entry} found */
function withoutCard({ event, edit }) {
  if (!event) return "Settings changed";
  const name = event.target_name;
  if (!edit || edit.from === edit.to) return `${name}: sheet set by hand`;
  return `${name}: hit points set by hand, ${edit.from} → ${edit.to}`;
}
