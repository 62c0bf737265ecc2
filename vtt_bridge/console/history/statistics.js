import { h, region } from "../dom.js";
import { nameOf } from "../table.js";
import { inquiry } from "../ui/inquiry.js";
import { counted } from "../words.js";
import { damageChart, diceCharts, hitPointsChart } from "./charts.js";
import { figuresTable } from "./figures.js";

/** @import { Statistics } from "../protocol.js" */
/** @import { NameLink, Pane } from "./page.js" */

/**
 * @param {import("../table.js").Table} table
 * @param {NameLink} nameLink
 * @returns {Pane}
 */
export function statisticsPane(table, nameLink) {
  const figures = inquiry(table);

  /** @param {Statistics} statistics */
  function present(statistics) {
    const { events, creatures, hit_points } = statistics;
    if (!events) return [h("p", "nothing", "There is nothing to add up here yet.")];
    const names = new Map(creatures.map(({ id, name }) => [id, name]));
    const named = (/** @type {string} */ id) => names.get(id) ?? nameOf(table.creature(id));
    const dice = diceCharts(creatures);
    return [
      headlines(statistics, named),
      h(
        "div",
        "pair",
        hit_points && h("div", "panel", hitPointsChart(hit_points, named)),
        h("div", "panel", damageChart(creatures)),
      ),
      !hit_points && h("p", "hint", "Choose one fight to see its hit points drawn."),
      figuresTable(creatures, nameLink),
      h("p", "hint", "Events under Watch only are left out of downs, deaths and kills."),
      dice.length > 0 && region("The PCs’ dice", "panel", h("div", "dice", ...dice)),
      houseRules(statistics),
    ];
  }

  return {
    title: "Statistics",
    element: h("section", { ariaLabel: "Statistics" }, figures.element),
    wholeFights: true,
    show: (filter) => figures.ask("statistics", filter, present),
  };
}

/**
 * @param {Statistics} statistics
 * @param {(id: string) => string} named
 */
function headlines({ events, damage, biggest_hit: hit }, named) {
  const by = hit?.attacker ? `${named(hit.attacker)} →` : "Taken by";
  const who = hit && `${by} ${named(hit.target)}`;
  return h(
    "div",
    "headlines",
    headline("Events", events),
    headline("Damage", damage),
    hit && headline("Biggest hit", hit.damage, [who, hit.name].filter(Boolean).join(" · ")),
  );
}

/**
 * @param {string} title
 * @param {number} number
 * @param {string} [remark]
 */
function headline(title, number, remark) {
  return region(title, "panel", h("p", "", h("strong", "", number.toLocaleString()), remark));
}

/** @param {Statistics} statistics */
function houseRules({ house_rules, rule_titles }) {
  const lines = Object.entries(house_rules).map(([path, count]) =>
    h("p", "", h("strong", "", rule_titles[path]), ` changed ${counted(count, "result")}`),
  );
  const none = !lines.length && h("p", "hint", "No house rule changed a result.");
  return region("House rules", "panel stack", ...lines, none);
}
