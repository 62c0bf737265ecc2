// A dialog, so that the event being amended stays put while the feed moves on.

import { h } from "../dom.js";
import { button, openDialog, whileOpen } from "../ui/controls.js";
import { guardingMoves } from "../ui/guards.js";
import { buttonGroups, groupsAt } from "./buttons.js";
import { gmCard } from "./card.js";
import { partsOf } from "./parts.js";

/** @import { Preview } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/**
 * The button that opens the dialog. It shows only for an event that can be amended.
 * @param {Table} table
 * @param {HTMLElement} [mark] Says that the card no longer stands, which the dialog must say too.
 */
export function amendButton(table, mark) {
  /** @type {Preview} */
  let latest;
  const element = button("Amend…", () => openAmendment(table, latest, mark), "quiet");
  element.hidden = true;
  return {
    element,
    /** @param {Preview} preview */
    show(preview) {
      latest = preview;
      element.hidden = !groupsAt(preview, "amend").length;
    },
  };
}

/**
 * @param {Table} table
 * @param {Preview} first
 * @param {HTMLElement} [mark]
 */
function openAmendment(table, first, mark) {
  const card = h("div", "entry");
  const buttons = buttonGroups(table, "amend");
  let waits = waitsOf(first);

  /** @param {Preview} preview */
  function show(preview) {
    card.replaceChildren(gmCard(preview));
    buttons.show(preview);
  }

  /** @param {Preview} preview */
  function follow(preview) {
    const needsTheGm = waitsOf(preview).some((wait) => !waits.includes(wait));
    waits = waitsOf(preview);
    if (needsTheGm) scrollTo(0, 0);
    if (needsTheGm || !groupsAt(preview, "amend").length) dialog.close();
    else guardingMoves(() => show(preview));
  }

  show(first);
  if (mark) card.append(mark.cloneNode(true));
  const dialog = openDialog("Amend", card, h("div", "item", buttons.element));
  dialog.classList.add("wide");
  table.on(
    "outcome",
    (outcome) => {
      const { event, choices = [], previews = [] } = outcome;
      const news = event ? [{ ...outcome, event, choices }, ...previews] : previews;
      const own = news.find((preview) => preview.event.id === first.event.id);
      if (own) follow(own);
    },
    whileOpen(dialog),
  );
}

/** @param {Preview} preview */
function waitsOf(preview) {
  return partsOf(preview)
    .filter(({ status }) => status === "held" || status === "save")
    .map(({ status, target }) => `${status}:${target}`);
}
