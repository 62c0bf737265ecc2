// The story to paste into Discord: a pane of the History tab, or a dialog after a fight.

import { h } from "../dom.js";
import { button, openDialog } from "../ui/controls.js";
import { inquiry } from "../ui/inquiry.js";
import { showProblem } from "../ui/notice.js";
import { timeZone } from "./filters.js";
import { piece } from "./piece.js";

/** @import { Answers, Message } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/**
 * Shows the recap of the latest fight.
 * @param {Table} table
 */
export async function openRecap(table) {
  try {
    const { fights } = await table.query("fights", { limit: 1 });
    const pane = recapPane(table);
    openDialog("Recap", pane.element);
    pane.show({ time_zone: timeZone(), fight: fights[0]?.fight });
  } catch (error) {
    showProblem(error);
  }
}

/**
 * @param {Table} table
 * @returns {import("./page.js").Pane}
 */
export function recapPane(table) {
  /** @type {Message} */
  let filter = {};
  const chosen = { short: true, players: true };
  /** By their text, so that a piece keeps its mark until the story changes. */
  const copied = new Set();
  const found = inquiry(table);
  const audience = h("p", { role: "status" });

  function ask() {
    audience.className = chosen.players ? "hint" : "problem";
    audience.textContent = chosen.players
      ? "Only what your players saw. Paste each piece into Discord as one message."
      : "Not for players: this version has your secret rolls, hidden creatures and monsters’ numbers.";
    // Or the GM's pieces could be copied for a moment under the players' label.
    found.clear();
    found.ask("recap", { ...filter, ...chosen }, present);
  }

  /** @param {Answers["recap"]} answer */
  function present({ pieces, more }) {
    const nothing = chosen.short
      ? "No kills, falls, criticals or house rules to tell. Full has every blow."
      : "There is nothing to tell here yet.";
    const whose = chosen.players ? "" : "GM only";
    return [
      !pieces.length && h("p", "nothing", nothing),
      more &&
        h("p", "problem", "This is only the beginning. Choose a fight or dates to get the rest."),
      ...pieces.map((text, at) =>
        piece(text, `Piece ${at + 1} of ${pieces.length}`, whose, copied),
      ),
    ];
  }

  /**
   * @param {string} label
   * @param {keyof typeof chosen} key
   * @param {[on: string, off: string]} names
   */
  function choice(label, key, names) {
    const buttons = names.map((name, at) => button(name, () => choose(at === 0)));
    const mark = () => {
      for (const [at, each] of buttons.entries()) each.ariaPressed = String(chosen[key] === !at);
    };
    /** @param {boolean} value */
    function choose(value) {
      chosen[key] = value;
      mark();
      ask();
    }
    mark();
    return h("div", { className: "joined", role: "group", ariaLabel: label }, ...buttons);
  }

  const choices = h(
    "div",
    "row",
    choice("Length", "short", ["Short", "Full"]),
    choice("Version", "players", ["For players", "For the GM"]),
  );
  return {
    title: "Recap",
    element: h(
      "section",
      { className: "stack recap", ariaLabel: "Recap" },
      choices,
      audience,
      found.element,
    ),
    show(keys) {
      filter = keys;
      ask();
    },
  };
}
