// The creatures, in the order of initiative while a fight is on. Each is also a target.

import { openAdding } from "../creatures/add.js";
import { h, region } from "../dom.js";
import { button, command } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";
import { counted } from "../words.js";
import { openJoining } from "./initiative.js";
import { helpButton } from "./keys.js";
import { remove } from "./removing.js";
import { creatureRow } from "./row.js";
import { turnBar } from "./turns.js";

/** @import { Creature } from "../protocol.js" */
/** @import { Table } from "../table.js" */
/** @import { Plan } from "./plan.js" */

/**
 * @param {Table} table
 * @param {Plan} plan
 */
export function orderPanel(table, plan) {
  const [placed, others] = [h("ol"), h("ul")];
  const listIn = (/** @type {HTMLElement} */ container) =>
    keyedList(
      container,
      (/** @type {Creature} */ creature) => creature.id,
      ({ id }) => creatureRow(table, plan, id),
    );
  const [showPlaced, showOthers] = [listIn(placed), listIn(others)];
  const isDead = (/** @type {Creature} */ { state }) => state === "dead";
  const isOutside = (/** @type {Creature} */ { id }) => !table.place(id);
  const canJoin = (/** @type {Creature} */ creature) => isOutside(creature) && !isDead(creature);
  const join = button(
    "Join the fight…",
    () => openJoining(table, table.targets.filter(canJoin)),
    "quiet",
  );
  const divider = h("div", "row spread divider", h("span", "hint", "Not in the fight"), join);
  const empty = h(
    "p",
    "empty",
    "No creatures yet. Press Add creatures below, or roll against one in your VTT.",
  );
  const pane = h("div", "pane", placed, divider, others, empty);

  const clearAway = command(
    "Remove the dead",
    () => remove(table, table.targets.filter(isDead)),
    "quiet",
  );
  const add = button("Add creatures", () => openAdding(table), "quiet");
  const tools = h("div", "row spread foot", add, h("span", "item", clearAway), helpButton());
  const element = region("Creatures", "panel order", turnBar(table, plan), pane, tools);
  element.append(aimingBar(plan));

  let shown = plan.current;
  plan.onChange(() => {
    const [order, { targets }] = [table.state?.order, table];
    const outside = targets.filter(isOutside);
    showPlaced(order?.places.map(({ creature }) => table.creature(creature)) ?? []);
    showOthers([...outside.filter(canJoin), ...outside.filter(isDead)]);
    divider.hidden = !(order && outside.length);
    join.hidden = !outside.some(canJoin);
    empty.hidden = targets.length > 0;
    clearAway.hidden = !targets.some(isDead);
    element.classList.toggle("aiming", plan.intent.isAiming);
    tools.hidden = Boolean(plan.intent.chosen);
    if (shown !== plan.current && pane.scrollHeight > pane.clientHeight) {
      pane.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    }
    shown = plan.current;
  });
  return element;
}

/** @param {Plan} plan */
function aimingBar(plan) {
  const prompt = h("span", { className: "prompt", ariaLive: "polite" });
  const go = button("Go", () => plan.go(), "primary");
  go.ariaKeyShortcuts = "G";
  const cancel = button("Cancel", () => plan.choose(undefined), "quiet");
  const element = h("div", "foot aiming-bar", prompt, go, cancel);
  plan.onChange(() => {
    const [{ chosen, picked, isAiming }, { isForSeveral }] = [plan.intent, plan];
    const how = isAiming ? "Choose a target" : `Press ${chosen?.verb} beside a target`;
    const whom = picked.length ? counted(picked.length, "target") : "Pick its targets";
    element.hidden = !chosen;
    prompt.replaceChildren(h("strong", "", chosen?.label), isForSeveral ? whom : how);
    go.hidden = !isForSeveral;
    go.disabled = !picked.length;
  });
  return element;
}
