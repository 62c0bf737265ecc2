// What the GM must not forget, above every view.

import { h } from "./dom.js";
import { queuePanel } from "./outbox/queue.js";
import { sampleBanner } from "./setup/sample.js";
import { command } from "./ui/controls.js";
import { guardingMoves } from "./ui/guards.js";
import { warnings } from "./warnings.js";
import { armedCalls } from "./words.js";

/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {import("./shell.js").Visit} visit
 */
export function banners(table, visit) {
  const banner = (/** @type {string} */ kind, /** @type {(Node | string)[]} */ ...content) =>
    h("p", { className: `banner ${kind}`, hidden: true }, ...content);
  const calls = h("strong");
  const lost = banner(
    "lost",
    "The bridge can’t be reached. What you do now waits here, and is sent in order when it is back.",
  );
  const armed = banner(
    "armed",
    h("span", "", "Armed for the next attack: ", calls),
    command("Disarm", () => table.set({ next: null }, "Disarm")),
  );
  const watching = banner(
    "watching",
    "Watch only: new rolls change no hit points. Commands on earlier events, and sheet edits," +
      " still apply.",
    command("Apply hits again", () => table.set({ settings: { apply: true } }, "Watch only: off")),
  );

  table.on("status", (status) =>
    guardingMoves(() => {
      lost.hidden = status !== "lost";
    }),
  );
  table.on("state", (state) => {
    const labels = armedCalls(state);
    calls.textContent = labels.join(", ");
    armed.hidden = !labels.length;
    watching.hidden = state.settings.apply;
  });
  return [
    lost,
    queuePanel(table),
    warnings(visit.owner, table),
    sampleBanner(table, visit),
    armed,
    watching,
  ];
}
