// The filters, and the panes that follow them. Nothing moves under a GM who is reading: new
// outcomes wait for a press of Refresh, or for the next visit.

import { h } from "../dom.js";
import { button } from "../ui/controls.js";
import { downloadsPane } from "./downloads.js";
import { eventsPane } from "./events.js";
import { filtersPanel } from "./filters.js";
import { recapPane } from "./recap.js";
import { replayPane } from "./replay.js";
import { statisticsPane } from "./statistics.js";

/** @import { Message, Named } from "../protocol.js" */

/**
 * @typedef {object} Pane
 * @property {string} title
 * @property {HTMLElement} element
 * @property {boolean} [wholeFights] It is narrowed only by the fight and the dates.
 * @property {(filter: Message) => void} show
 */

/** @typedef {(creature: Named) => HTMLElement} NameLink A name that leads to its timeline. */

/** @param {import("../table.js").Table} table */
export function historyPage(table) {
  const filters = filtersPanel(table, () => open(current));
  const events = eventsPane(table, nameLink);
  const panes = [
    events,
    statisticsPane(table, nameLink),
    recapPane(table),
    downloadsPane(table),
    replayPane(table),
  ];
  const switches = new Map(panes.map((pane) => [pane, button(pane.title, () => press(pane))]));
  const refresh = button("Refresh: more has happened", catchUp, "quiet");
  /** What each pane last showed, so that going back to it finds it as it was left. */
  const shown = new Map();
  let current = events;

  /** @param {Pane} chosen */
  function open(chosen) {
    current = chosen;
    for (const [pane, control] of switches) {
      pane.element.hidden = pane !== chosen;
      control.ariaPressed = String(pane === chosen);
    }
    filters.offerDetails(!chosen.wholeFights);
    const filter = filters.read();
    if (shown.get(chosen) !== JSON.stringify(filter)) chosen.show(filter);
    shown.set(chosen, JSON.stringify(filter));
  }

  /** @param {Pane} pane */
  function press(pane) {
    if (pane === current) shown.delete(pane); // a second press asks again
    open(pane);
  }

  function catchUp() {
    if (refresh.hidden) return;
    if (document.activeElement === refresh) switches.get(current)?.focus();
    refresh.hidden = true;
    shown.clear();
    filters.loadChoices();
    open(current);
  }

  /** @type {NameLink} */
  function nameLink(creature) {
    function openTimeline() {
      filters.chooseTimeline(creature);
      open(events);
      events.element.querySelector("h2")?.focus();
    }
    return Object.assign(button(creature.name, openTimeline, "link"), {
      title: `Timeline of ${creature.name}`,
    });
  }

  for (const topic of /** @type {const} */ (["outcome", "start"])) {
    table.on(topic, () => {
      refresh.hidden = false;
    });
  }

  const element = h(
    "div",
    "history stack",
    h("div", "row spread", h("div", "joined panes", ...switches.values()), refresh),
    filters.element,
    ...panes.map((pane) => pane.element),
  );
  return { element, catchUp };
}
