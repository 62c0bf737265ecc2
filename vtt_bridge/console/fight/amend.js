// A dialog, so that the event being amended stays put while the feed moves on.

import { h } from "../dom.js";
import { command, numberBox, numberForm, openDialog } from "../ui/controls.js";
import { guardingMoves } from "../ui/guards.js";
import { CALLS, callsIn } from "../words.js";
import { gmCard, saveOf } from "./card.js";
import { amountForm, callButtons, D20, HALF, saveRolled, targetForm } from "./rulings.js";

/** @import { EventOutcome, Overrides } from "../protocol.js" */
/** @import { Table } from "../table.js" */
/** @import { Child } from "../dom.js" */
/** @import { Rule } from "./rulings.js" */

/**
 * @param {Table} table
 * @param {EventOutcome} outcome
 */
export function openAmendment(table, outcome) {
  const { element, show } = amendment(table, outcome);
  show(outcome);
  const dialog = openDialog("Amend", element);
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());

  let status = outcome.event.status;
  table.on(
    "outcome",
    ({ event, ...news }) => {
      if (event?.id !== outcome.event.id) return;
      const needsTheGm = news.pending && event.status !== status;
      status = event.status;
      if (needsTheGm) scrollTo(0, 0);
      if (needsTheGm || status === "undone") dialog.close();
      else guardingMoves(() => show({ ...news, event }));
    },
    { signal: closed.signal },
  );
}

/**
 * @param {Table} table
 * @param {EventOutcome} first
 */
function amendment(table, { event: { id, type } }) {
  /** @type {Rule} */
  const amend = (ruling) => table.send({ type: "amend", of: id, ...ruling });
  const override = (/** @type {Overrides} */ overrides) =>
    amend(overrides.half ? HALF : { overrides });
  const calls = callButtons(override);
  const retarget = targetForm(table, amend);
  const { miss, hit, critical, cover, concealment, unseen, flatFooted, touch } = CALLS;

  const card = h("div", "entry");
  const inForce = h("div", "row");
  const clearing = group("Your calls", inForce);
  const save = group(
    "Save",
    calls.add(CALLS.waive),
    command("Reroll the save", () => amend(saveRolled(null))),
    numberForm(numberBox("Natural d20", D20), "Use", (roll) => amend(saveRolled(roll))),
  );
  const controls = h(
    "div",
    "item stack",
    type === "attack" && group("Verdict", ...[miss, hit, critical].map(calls.add)),
    type === "attack" &&
      group("Defence", ...[cover, concealment, unseen, flatFooted, touch].map(calls.add)),
    group(type === "heal" ? "Healing" : "Damage", calls.add(CALLS.half), amountForm(amend)),
    type !== "heal" && group("Massive", ...[CALLS.sniper, CALLS.noMassive].map(calls.add)),
    group("Target", retarget.element),
    save,
    clearing,
  );

  /** @param {EventOutcome} outcome */
  function show(outcome) {
    const { overrides, target } = outcome.event;
    card.replaceChildren(gmCard(outcome));
    calls.show(overrides);
    retarget.offerAllBut(target);
    save.hidden = !saveOf(outcome);
    inForce.replaceChildren(
      ...callsIn(overrides).map(({ key, label }) =>
        command(`Clear: ${label}`, () => override({ [key]: null }), "quiet"),
      ),
    );
    clearing.hidden = !inForce.children.length;
  }

  return { element: h("div", "stack", card, controls), show };
}

/**
 * @param {string} label
 * @param {Child[]} controls
 */
function group(label, ...controls) {
  return h(
    "div",
    { className: "group", role: "group", ariaLabel: label },
    h("span", "hint", label),
    h("div", "row", ...controls),
  );
}
