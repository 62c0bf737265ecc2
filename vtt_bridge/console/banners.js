// What the GM must not forget, above every view.

import { h } from "./dom.js";
import { command } from "./ui/controls.js";
import { guardingMoves } from "./ui/guards.js";
import { armedCalls } from "./words.js";

/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function banners(table) {
  const banner = (/** @type {string} */ kind, /** @type {(Node | string)[]} */ ...content) =>
    h("p", { className: `banner ${kind}`, hidden: true }, ...content);
  const calls = h("strong");
  const lost = banner(
    "lost",
    "The bridge can’t be reached. Keep this page open: what you do now is sent when it is back.",
  );
  const armed = banner(
    "armed",
    h("span", "", "Armed for the next attack: ", calls),
    command("Disarm", () => table.set({ next: null })),
  );
  const watching = banner(
    "watching",
    "Watch only: new rolls change no hit points. Commands on earlier events, and sheet edits," +
      " still apply.",
    command("Apply hits again", () => table.set({ settings: { apply: true } })),
  );

  table.on("status", (status) =>
    guardingMoves(() => {
      lost.hidden = status !== "lost";
    }),
  );
  table.on("state", (state) =>
    guardingMoves(() => {
      const labels = armedCalls(state);
      calls.textContent = labels.join(", ");
      armed.hidden = !labels.length;
      watching.hidden = state.settings.apply;
    }),
  );
  return [lost, armed, watching];
}
