// What no line can say: an effect, and first aid. Each is filled in, and then given its targets.

import { h } from "../dom.js";
import { field, footer, form, openDialog, select, submit } from "../ui/controls.js";
import { focusTargets } from "./keys.js";

/** @import { Action, Message } from "../protocol.js" */
/** @import { Table } from "../table.js" */
/** @import { Plan } from "./plan.js" */

const count = () => h("input", { type: "number", min: "1", inputMode: "numeric" });
const numberIn = (/** @type {HTMLInputElement} */ box) =>
  box.value ? box.valueAsNumber : undefined;

/**
 * @param {Table} table
 * @param {Plan} plan
 */
export function openEffect(table, plan) {
  const known = table.rules?.effects ?? [];
  const names = h("datalist", { id: "effects" }, ...known.map(({ name }) => new Option(name)));
  const name = h("input", { required: true, autofocus: true, placeholder: "e.g. Haste, or Prone" });
  name.setAttribute("list", names.id);
  const [rounds, level, dc] = [count(), count(), count()];
  rounds.placeholder = "As usual, or until ended";
  const amount = h("input", { placeholder: "e.g. 3 or 1d6" });
  const absorbs = h("input", { placeholder: "e.g. fire" });
  const save = select([
    ["", "None"],
    ["fortitude", "Fortitude"],
    ["reflex", "Reflex"],
    ["will", "Will"],
  ]);
  const extras = { amount: field("Amount", amount), absorbs: field("Absorbs", absorbs) };
  const does = h("p", { className: "hint", ariaLive: "polite" });
  const typed = () => name.value.trim();
  const named = () => known.find((each) => each.name.toLowerCase() === typed().toLowerCase());

  function update() {
    does.textContent = named()?.does || "A name that the rules know brings its numbers.";
    for (const [key, box] of Object.entries(extras)) box.hidden = !named()?.needs.includes(key);
    dc.disabled = !save.value;
    dc.required = true;
  }

  /** @param {HTMLElement | null} pressed */
  function choose(pressed) {
    const event = {
      type: "effect",
      name: typed(),
      rounds: numberIn(rounds),
      caster_level: numberIn(level),
      amount: (!extras.amount.hidden && amount.value.trim()) || undefined,
      absorbs: (!extras.absorbs.hidden && absorbs.value.trim()) || undefined,
      saving_throw: save.value
        ? { kind: save.value, dc: dc.valueAsNumber, success: "negates" }
        : undefined,
    };
    dialog.close();
    aim(plan, typed(), "Apply", pressed === several ? "usually" : "may", event);
    if (pressed === itself) plan.go([plan.actor ?? ""]);
  }

  const [itself, several] = [submit("On itself"), submit("On several…")];
  itself.hidden = plan.actor === undefined;
  const boxes = [field("Rounds", rounds), field("Caster level", level), ...Object.values(extras)];
  const body = form(
    "stack",
    choose,
    field("Effect", name),
    names,
    does,
    h("div", "fields", ...boxes, field("A save negates it", save), field("DC", dc)),
    footer(submit("On a target…", "primary"), several, itself),
  );
  body.oninput = update;
  update();
  const dialog = openDialog("Effect", body);
  dialog.classList.add("narrow");
}

/** @param {Plan} plan */
export function openFirstAid(plan) {
  const [bonus, total] = [
    h("input", { type: "number", autofocus: true }),
    h("input", { type: "number" }),
  ];

  function choose() {
    if (!bonus.value && !total.value) throw new Error("Type the bonus, or what the check came to.");
    dialog.close();
    const event = { type: "first_aid", bonus: numberIn(bonus), total: numberIn(total) };
    aim(plan, "First aid", "Tend", "never", event);
  }

  const body = form(
    "stack",
    choose,
    h(
      "div",
      "fields",
      field("Bonus, for the bridge to roll", bonus),
      field("Or their total", total),
    ),
    footer(submit("On a target…", "primary")),
  );
  const dialog = openDialog("First aid", body);
  dialog.classList.add("narrow");
}

/**
 * @param {Plan} plan
 * @param {string} label
 * @param {string} verb
 * @param {Action["several"]} several
 * @param {Message} event
 */
function aim(plan, label, verb, several, event) {
  plan.choose({
    text: label,
    label,
    verb,
    several,
    rolls: [],
    switches: ["secret"],
    keys: { event },
  });
  focusTargets(plan);
}
