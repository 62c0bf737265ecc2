// Above the list: the fight's name and round, and the buttons that move it on.

import { h } from "../dom.js";
import { openRecap } from "../history/recap.js";
import { button, command, footer, openDialog } from "../ui/controls.js";
import { showDone } from "../ui/notice.js";
import { openJoining } from "./initiative.js";

/** @import { Table } from "../table.js" */
/** @import { Plan } from "./plan.js" */

const RESTS = { night: "A night’s rest", bed: "A day in bed", full: "Heal them in full" };

/**
 * @param {Table} table
 * @param {Plan} plan
 */
export function turnBar(table, plan) {
  /** @type {(label: string, step: "next" | "back" | "delay", key: string, style?: string) => HTMLButtonElement} */
  const stepping = (label, step, key, style) =>
    Object.assign(
      button(label, () => plan.moves.make(step, label), style),
      { ariaKeyShortcuts: key },
    );
  const next = stepping("Next turn", "next", "N", "primary next");
  const [back, delay] = [stepping("Back", "back", "B"), stepping("Delay", "delay", "L")];
  const [name, round] = [h("strong"), h("span", { className: "round", ariaLive: "polite" })];

  async function end() {
    const over = `${table.state?.order?.name} is over.`;
    if (!(await table.send({ type: "initiative", do: "end" }, "End the fight"))) return;
    showDone(
      over,
      button("Recap…", () => openRecap(table)),
    );
  }

  const fighting = h(
    "div",
    "turns",
    h("div", "title", name, round, command("End the fight", end, "quiet")),
    h("div", "row", next, back, delay),
  );
  const living = () => table.targets.filter(({ state }) => state !== "dead");
  const begin = button("Begin a fight…", () => openJoining(table, living()), "primary");
  const idle = h(
    "div",
    "row turns",
    begin,
    button("Rest…", () => openRest(table)),
  );

  table.on("state", ({ order }) => {
    const hadFocus = document.activeElement === begin;
    fighting.hidden = !order;
    idle.hidden = Boolean(order);
    begin.disabled = !living().length;
    back.disabled = delay.disabled = !order?.current;
    name.textContent = name.title = order?.name ?? "";
    round.textContent = `Round ${order?.round}`;
    if (order && hadFocus) next.focus();
  });
  return h("div", "head", idle, fighting);
}

/** @param {Table} table */
function openRest(table) {
  const buttons = Object.entries(RESTS).map(([kind, label]) =>
    command(label, async () => {
      await table.send({ type: "rest", kind }, label);
      dialog.close();
    }),
  );
  const dialog = openDialog("Rest", h("p", "", "This is for every PC."), footer(...buttons));
  dialog.classList.add("narrow");
}
