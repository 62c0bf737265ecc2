// What can't go on without the GM: held events and players' saves.

import { fold, h, region } from "../dom.js";
import { nameOf } from "../table.js";
import { button, command, numberBox, numberForm } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";
import { holdName, signed } from "../words.js";
import { openAmendment } from "./amend.js";
import { gmCard, playersText, saveOf } from "./card.js";
import { amountForm, D20, exactly, HALF, saveRolled, targetForm } from "./rulings.js";

/** @import { EventOutcome, TableEvent } from "../protocol.js" */
/** @import { Table } from "../table.js" */
/** @import { Rule } from "./rulings.js" */

/** @param {Table} table */
export function waitingPanel(table) {
  const list = h("div", { className: "stack", ariaLive: "polite" });
  const show = keyedList(
    list,
    (/** @type {EventOutcome} */ outcome) => outcome.seq,
    (outcome) => (outcome.pending === "save" ? pendingSave : heldEvent)(table, outcome),
  );
  table.on("state", ({ waiting }) => show(waiting));
  return region("Waiting for you", "waiting", list, h("p", "empty", "Nothing needs your say."));
}

/**
 * @param {Table} table
 * @param {EventOutcome} outcome
 */
function heldEvent(table, outcome) {
  const { event } = outcome;
  /** @type {Rule} */
  const approve = (ruling) => table.send({ type: "approve", of: event.id, ...ruling });
  const retarget = targetForm(table, approve);
  const failedSave = saveOf(outcome)?.saved === false;
  const actions = h(
    "div",
    "actions",
    h(
      "div",
      "row",
      command("Approve", () => approve({}), "primary"),
      command("Half", () => approve(HALF)),
      command("None", () => approve(exactly(0))),
      amountForm(approve),
      failedSave && command("Waive the save", () => approve({ overrides: { save: "pass" } })),
      failedSave && command("Reroll the save", () => approve(saveRolled(null))),
      event.amendment
        ? command("Withdraw", () => table.send({ type: "withdraw", of: event.id }), "danger")
        : command("Drop", () => table.send({ type: "undo", of: event.id }), "danger"),
    ),
    fold(
      "More choices",
      h(
        "div",
        "row",
        retarget.element,
        button("Amend…", () => openAmendment(table, outcome)),
      ),
      ...event.holds
        .filter(({ kind }) => kind !== "always")
        .map(({ kind }) => stopAsking(table, event, kind, approve)),
    ),
  );
  return {
    element: h("article", "item entry", gmCard(outcome), actions),
    update: () => retarget.offerAllBut(event.target),
  };
}

/**
 * @param {Table} table
 * @param {TableEvent} event
 * @param {string} kind
 * @param {Rule} approve
 */
function stopAsking(table, { attacker, target }, kind, approve) {
  const creature = (kind === "cannot_act" && attacker) || target;
  const plus = (/** @type {string[]} */ kinds = []) => [...new Set([...kinds, kind])];

  // The approval goes first: if it comes too late, nothing else should change.
  async function forCreature() {
    await approve({});
    const traits = { never_ask: plus(table.creature(creature).never_ask) };
    await table.set({ creature, traits });
  }
  async function forAnyone() {
    await approve({});
    await table.set({ settings: { never_ask: plus(table.state?.settings.never_ask) } });
  }

  return h(
    "div",
    "row",
    h("span", "hint", `Approve, and don’t ask again about ${holdName(kind)}:`),
    command(`For ${nameOf(table.creature(creature))}`, forCreature),
    command("For anyone", forAnyone),
  );
}

/**
 * @param {Table} table
 * @param {EventOutcome} outcome
 */
function pendingSave(table, outcome) {
  const { id: of, target, save } = outcome.event;
  const name = nameOf(table.creature(target));
  const actions = h(
    "div",
    "actions",
    save &&
      h("p", "ask", `Ask ${name} for a Fortitude save: d20 ${signed(save.bonus)}, DC ${save.dc}`),
    h(
      "div",
      "row",
      numberForm(numberBox("Natural d20", D20), "Answer", (roll) =>
        table.send({ type: "save", of, roll }),
      ),
      command("Roll for them", () => table.send({ type: "save", of })),
      command("Waive the save", () =>
        table.send({ type: "amend", of, overrides: { save: "pass" } }),
      ),
      button("Amend…", () => openAmendment(table, outcome)),
      command("Undo", () => table.send({ type: "undo", of }), "danger"),
    ),
    playersText(outcome),
  );
  return { element: h("article", "item entry", gmCard(outcome), actions) };
}
