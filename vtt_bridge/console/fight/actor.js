// The creature in hand: what it does and how, and then what is done to it.

import { h, region } from "../dom.js";
import { ifAllowed } from "../keyring.js";
import { nameOf } from "../table.js";
import { button } from "../ui/controls.js";
import { carePanel } from "./care.js";
import { openEffect, openFirstAid } from "./effects.js";
import { armingFold } from "./next-attack.js";
import { storedOptions, typedLine } from "./options.js";
import { switchRow } from "./switches.js";

/** @import { Table } from "../table.js" */
/** @import { Plan } from "./plan.js" */

const ENDS_TURNS = "vtt-bridge.ends-turns";

/**
 * @param {Table} table
 * @param {Plan} plan
 */
export function actorPanel(table, plan) {
  const [name, remark] = [h("strong", { className: "actor-name", ariaLive: "polite" }), h("span")];
  const back = button("", () => plan.backToTheTurn(), "quiet");
  const endsTurns = endsTurnsBox(plan);
  const effect = button("Effect…", () => openEffect(table, plan));
  effect.ariaKeyShortcuts = "E";
  const others = h(
    "div",
    "row",
    effect,
    button("First aid…", () => openFirstAid(plan)),
  );

  plan.onChange(() => {
    const { actor, current } = plan;
    const creature = actor === undefined ? undefined : table.creature(actor);
    name.textContent = creature ? nameOf(creature) : "Nobody is acting";
    const facts = [
      actor === current ? "Its turn" : current && "Out of turn",
      table.place(actor ?? "")?.secret && "Hidden: its rolls from this page are secret",
      creature?.ac !== undefined && `AC ${creature.ac}`,
    ];
    remark.textContent = creature ? facts.filter(Boolean).join(" · ") : "Click a creature’s name";
    endsTurns.hidden = !current || actor !== current;
    back.hidden = actor === current || Boolean(plan.moves.underWay);
    back.textContent = current ? `Back to ${nameOf(table.creature(current))}` : "Done";
    plan.dice.show(plan.option);
  });

  return region(
    "Acting",
    "panel actor",
    h("div", "head", h("div", "", name, h("p", "hint", remark)), back, endsTurns),
    h(
      "div",
      "pane",
      storedOptions(plan),
      typedLine(table, plan),
      others,
      h("div", "stack how", switchRow(table, plan), plan.dice.element),
      carePanel(table, plan),
      armingFold(table),
    ),
  );
}

/** @param {Plan} plan */
function endsTurnsBox(plan) {
  plan.endsTurns = ifAllowed(() => localStorage.getItem(ENDS_TURNS)) === "true";
  const box = h("input", { type: "checkbox", checked: plan.endsTurns });
  box.onchange = () => {
    plan.endsTurns = box.checked;
    ifAllowed(() => localStorage.setItem(ENDS_TURNS, String(box.checked)));
  };
  return h("label", "check hint ends-turns", box, "A roll ends the turn");
}
