// The statistics, as the charts want them.

import { barChart, columnChart } from "../charts/bar-chart.js";
import { lineChart } from "../charts/line-chart.js";

/** @import { Statistics, Tally } from "../protocol.js" */

const MOST_BARS = 8;

/**
 * @param {NonNullable<Statistics["hit_points"]>} hitPoints
 * @param {(id: string) => string} named
 */
export function hitPointsChart(hitPoints, named) {
  const lines = Object.entries(hitPoints);
  const start = Math.min(...lines.map(([, [first]]) => first?.[0] ?? Infinity));
  return lineChart({
    title: "Hit points, event by event",
    series: lines.map(([id, points]) => ({
      name: named(id),
      points: points.map(([seq, hp]) => [seq - start, hp]),
    })),
    xName: "event",
    stepped: true,
    height: 290,
  });
}

/** @param {Tally[]} creatures */
export function damageChart(creatures) {
  const busiest = creatures
    .toSorted((a, b) => b.dealt + b.taken - (a.dealt + a.taken))
    .slice(0, MOST_BARS);
  const cut = creatures.length > MOST_BARS ? `: the top ${MOST_BARS}` : "";
  return barChart({
    title: `Damage by creature${cut}`,
    categories: busiest.map(({ name }) => name),
    series: [
      { name: "Dealt", values: busiest.map(({ dealt }) => dealt) },
      { name: "Taken", values: busiest.map(({ taken }) => taken) },
    ],
  });
}

/** @param {Tally[]} creatures */
export function diceCharts(creatures) {
  return creatures.flatMap(({ name, d20s }) => {
    if (!d20s?.some(Boolean)) return [];
    return columnChart({
      title: `${name}’s d20s`,
      categories: d20s.map((_, index) => String(index + 1)),
      series: [{ name: "Times rolled", values: d20s }],
    });
  });
}
