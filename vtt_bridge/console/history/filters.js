import { h } from "../dom.js";
import { button, field, select } from "../ui/controls.js";
import { creatureMenu, fightMenu } from "./menus.js";

/** @type {import("../ui/controls.js").Choice[]} */
const KINDS = [
  ["", "Everything"],
  ["change", "Changes of hit points"],
  ["critical", "Criticals"],
  ["massive", "Massive damage saves"],
  ["death", "Deaths"],
  ["override", "Your calls and changes"],
  ["house", "House rules that mattered"],
];

/**
 * @param {import("../table.js").Table} table
 * @param {() => void} onChange
 */
export function filtersPanel(table, onChange) {
  const fights = fightMenu(table);
  const creatures = creatureMenu(table);
  const [from, to] = [dateBox(), dateBox()];
  const round = h("input", { type: "number", min: "0", placeholder: "Any" });
  const kind = select(KINDS);
  const controls = [fights.menu, from, to, round, creatures.menu, kind];
  const details = h(
    "div",
    "details",
    field("Round", round),
    creatures.element,
    field("Kind", kind),
  );

  for (const control of controls) {
    control.onchange = () => control.validity.valid && onChange();
  }

  function clear() {
    for (const control of controls) control.value = "";
    onChange();
  }

  const element = h(
    "section",
    { className: "panel filters", ariaLabel: "Filters" },
    fights.element,
    field("From", from),
    field("To", to),
    details,
    button("Clear", clear, "quiet"),
  );

  return {
    element,

    /** The keys of a query, from the controls that are on show. */
    read() {
      const keys = {
        fight: numberIn(fights.menu),
        from_date: from.value,
        to_date: to.value,
        // The page shows times by this clock, so the bridge must filter and print by it too.
        time_zone: timeZone(),
        ...(!details.hidden && {
          round: numberIn(round),
          creature: creatures.menu.value,
          kind: kind.value,
        }),
      };
      return Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== ""));
    },

    /** @param {boolean} offered */
    offerDetails(offered) {
      details.hidden = !offered;
    },

    loadChoices() {
      fights.load();
      creatures.load();
    },

    /** @param {import("../protocol.js").Named} creature */
    chooseTimeline(creature) {
      creatures.choose(creature);
      kind.value = "change";
      round.value = "";
    },
  };
}

/** The range keeps a half-typed year from being looked up. */
function dateBox() {
  return h("input", { type: "date", min: "1971-01-01", max: "2999-12-31" });
}

/** @param {{value: string}} control */
function numberIn({ value }) {
  return value && Number(value);
}

/** A browser that doesn't know its zone shows UTC. */
export function timeZone() {
  return Intl.DateTimeFormat().resolvedOptions().timeZone.replace("Etc/Unknown", "UTC");
}
