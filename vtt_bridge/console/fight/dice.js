// A player's own dice: typed ahead, or asked for one at a time as the bridge comes to need them.

import { h } from "../dom.js";
import { button, field, footer, form, openDialog, submit } from "../ui/controls.js";

/** @import { Action, DieQuestion, Message } from "../protocol.js" */

/** The boxes for an action's first roll. */
export function diceBoxes() {
  const d20 = () => h("input", { type: "number", min: "1", max: "20", inputMode: "numeric" });
  const [attack, confirm] = [d20(), d20()];
  const damage = h("input", { type: "number", min: "0", inputMode: "numeric" });
  const boxes = { attack, confirm, damage };
  const amount = field("Damage rolled", damage);
  const element = h(
    "div",
    { className: "called", role: "group", ariaLabel: "A player’s own dice" },
    field("Their d20", attack),
    field("To confirm", confirm),
    amount,
  );

  return {
    element,
    /** @param {Pick<Action, "rolls" | "verb"> | undefined} action */
    show(action) {
      const [first] = action?.rolls ?? [];
      attack.disabled = confirm.disabled = !first?.d20;
      damage.disabled = !first?.dice;
      if (damage.placeholder !== (first?.dice ?? "")) damage.value = ""; // it was for other dice
      damage.placeholder = first?.dice ?? "";
      damage.ariaLabel = `${action?.verb === "Heal" ? "Healing" : "Damage"} rolled`;
      amount.firstElementChild?.replaceChildren(damage.ariaLabel);
    },
    focus: () => (attack.disabled ? damage : attack).focus(),
    areValid: () => Object.values(boxes).every((box) => box.reportValidity()),
    /** As an `act` has them; nothing if the bridge is to roll. */
    called() {
      const typed = Object.entries(boxes).filter(([, box]) => box.value && !box.disabled);
      const first = Object.fromEntries(typed.map(([key, box]) => [key, box.valueAsNumber]));
      return typed.length ? [first] : undefined;
    },
    clear() {
      for (const box of Object.values(boxes)) box.value = "";
    },
  };
}

/**
 * @param {DieQuestion} question
 * @returns {Promise<Message[] | undefined>} All that has been called out, unless the GM stops.
 */
export function askForDie({ title, text, label, min, max, called, roll, key }) {
  const box = h("input", { type: "number", required: true, autofocus: true, inputMode: "numeric" });
  Object.assign(box, { min, max: max ?? "" });
  /** @type {Message[] | undefined} */
  let answered;

  /** @param {number | null} number */
  function answer(number) {
    answered = called.map((each, at) => (at === roll ? { ...each, [key]: number } : each));
    dialog.close();
  }

  const body = form(
    "stack",
    () => answer(box.valueAsNumber),
    h("p", "", text),
    field(label, box),
    footer(
      button("Stop here", () => dialog.close(), "quiet"),
      button("Roll it for them", () => answer(null)),
      submit("Go on", "primary"),
    ),
  );
  const dialog = openDialog(title, body);
  dialog.classList.add("narrow");
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(answered)));
}
