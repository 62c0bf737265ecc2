// Beginning a fight, joining one late, or taking a new place in it.

import { h } from "../dom.js";
import { nameOf } from "../table.js";
import { field, footer, form, openDialog, submit } from "../ui/controls.js";
import { signed } from "../words.js";

/** @import { Creature } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/**
 * @param {Table} table
 * @param {Creature[]} creatures
 */
export function openJoining(table, creatures) {
  const isNew = !table.state?.order;
  const title = isNew ? "Begin a fight" : "Initiative";
  const name = h("input", { placeholder: "e.g. The ford", maxLength: 200, autofocus: true });
  const entrants = creatures.map((creature) => entrant(table, creature));

  const everyone = h("input", { type: "checkbox", checked: true });
  everyone.oninput = () => {
    for (const { isIn } of entrants) isIn.checked = everyone.checked;
  };
  const modifier = h("input", { type: "number", placeholder: "e.g. 0" });
  const unrollable = field("Initiative modifier of those whose sheets have none", modifier);
  function offerModifier() {
    modifier.required = entrants.some((each) => each.isIn.checked && each.lacksANumber());
    unrollable.hidden = !modifier.required;
  }

  async function send() {
    const taking = entrants.filter(({ isIn }) => isIn.checked);
    if (!taking.length) throw new Error("Tick at least one creature.");
    const typed = taking.filter(({ total }) => total.value);
    const keys = {
      creatures: taking.map(({ id }) => id),
      totals: Object.fromEntries(typed.map(({ id, total }) => [id, total.valueAsNumber])),
      modifier: modifier.required ? modifier.valueAsNumber : undefined,
      secret: taking.filter(({ isHidden }) => isHidden.checked).map(({ id }) => id),
    };
    const what = isNew ? { do: "begin", name: name.value.trim() || undefined } : { do: "join" };
    await table.send({ type: "initiative", ...what, ...keys }, title);
    if (isNew) await table.send({ type: "initiative", do: "next" }, "The first turn");
    dialog.close();
  }

  // A GM who presses Enter after each total must not begin the fight with the first.
  const boxes = [name, ...entrants.map(({ total }) => total)];
  for (const [at, box] of boxes.entries()) {
    box.onkeydown = (event) => {
      if (event.key !== "Enter" || !box.value || !boxes[at + 1]) return;
      event.preventDefault();
      boxes[at + 1]?.focus();
    };
  }

  const body = form(
    "stack",
    send,
    isNew && field("Its name, which the players’ recap shows", name),
    h("p", "hint", "Type the totals that players call out. The bridge rolls for the rest."),
    creatures[1] && h("label", "check hint", everyone, "Everyone"),
    h("div", "entrants", ...entrants.map(({ element }) => element)),
    unrollable,
    footer(submit(isNew ? "Roll initiative and begin" : "Take their places", "primary")),
  );
  body.oninput = offerModifier;
  offerModifier();
  const dialog = openDialog(title, body);
}

/**
 * @param {Table} table
 * @param {Creature} creature
 */
function entrant(table, creature) {
  const { id, initiative } = creature;
  const name = nameOf(creature);
  const isIn = h("input", { type: "checkbox", checked: true });
  const total = h("input", { type: "number", ariaLabel: `${name}’s initiative` });
  total.placeholder = typeof initiative === "number" ? `d20 ${signed(initiative)}` : "Total";
  const isHidden = h("input", { type: "checkbox", ariaLabel: `Hide ${name} from the players` });
  isHidden.checked = isHidden.disabled = Boolean(table.place(id)?.secret);
  const element = h(
    "div",
    "entrant",
    h("label", "check", isIn, name),
    total,
    h("label", "check hint", isHidden, "Hidden"),
  );
  const lacksANumber = () => initiative === undefined && !total.value;
  return { id, element, isIn, total, isHidden, lacksANumber };
}
