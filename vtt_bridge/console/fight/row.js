// One creature in the list: its place, its hit points, its effects and its counters.

import { countersOf } from "../creatures/counters.js";
import { MASSIVE_DAMAGE } from "../creatures/fields.js";
import { h } from "../dom.js";
import { nameOf } from "../table.js";
import { button } from "../ui/controls.js";
import { spoken } from "../words.js";

/** @import { Creature } from "../protocol.js" */
/** @import { Table } from "../table.js" */
/** @import { Plan } from "./plan.js" */

/**
 * @param {Table} table
 * @param {Plan} plan
 * @param {string} id
 * @returns {import("../ui/list.js").Row<Creature>}
 */
export function creatureRow(table, plan, id) {
  const who = button("", () => (plan.intent.isAiming ? plan.aimAt(id) : plan.actAs(id)), "who");
  const aim = button("", () => plan.aimAt(id), "aim");
  const counters = countersOf(table, id, { inBrief: true });
  const element = h("li", "item creature", who, aim, counters.element);
  element.dataset.id = id;
  let drawn = "";

  /** @param {Creature} creature */
  function update(creature) {
    const content = summary(table, creature);
    // Drawn anew between the press and the release of a mouse, it would lose the click.
    if (drawn !== content.innerHTML) who.replaceChildren(content);
    drawn = content.innerHTML;
    counters.update();

    const { option, isForSeveral } = plan;
    const isPicked = plan.intent.picked.includes(id);
    aim.textContent = isForSeveral ? "Pick" : (option?.verb ?? "");
    aim.ariaLabel = `${aim.textContent} ${nameOf(creature)}`;
    aim.title = option?.label ?? "";
    aim.ariaPressed = isForSeveral ? String(isPicked) : null;
    aim.disabled = !plan.canAimAt(id);
    element.ariaCurrent = id === plan.current ? "true" : null;
    element.classList.toggle("acting", id === plan.actor);
    element.classList.toggle("picked", isPicked);
    element.classList.toggle("dead", creature.state === "dead");
  }

  return { element, update };
}

/**
 * @param {Table} table
 * @param {Creature} creature
 */
function summary(table, creature) {
  const { id, role = "ordinary", state = "up", hp, temp_hp = 0, nonlethal = 0 } = creature;
  const [place, most] = [table.place(id), table.maxHitPoints(id)];
  const notes = [
    temp_hp > 0 && `+${temp_hp} temporary`,
    nonlethal > 0 && `${nonlethal} nonlethal`,
    ...table.effects(id).map(({ text }) => text),
    state === "up" && place?.flat_footed && "Flat-footed",
    creature.immunities?.includes(MASSIVE_DAMAGE) && "No massive damage",
  ];
  return h(
    "span",
    "summary",
    h("span", { className: "place", title: "Initiative" }, place && String(place.initiative)),
    h(
      "span",
      "name",
      h("strong", "", nameOf(creature)),
      role !== "ordinary" && h("span", "tag", spoken(role)),
      state !== "up" && h("span", "tag state", spoken(state)),
      place?.secret && h("span", "tag secret", "Hidden"),
    ),
    h("span", "hint effects", notes.filter(Boolean).join(", ")),
    hp !== undefined && h("span", "points", h("strong", "", String(hp)), ` / ${most}`),
    hp !== undefined && meter(Math.max(hp, 0), most, temp_hp, nonlethal),
  );
}

/**
 * @param {number} left
 * @param {number} most
 * @param {number} temporary
 * @param {number} nonlethal
 */
function meter(left, most, temporary, nonlethal) {
  const whole = Math.max(most, left + temporary);
  const bruised = Math.min(nonlethal, left);
  const health = left > most / 2 ? "hale" : left > most / 4 ? "hurt" : "low";

  /** @type {(className: string, points: number) => HTMLElement} */
  const segment = (className, points) => {
    const element = h("span", className);
    element.style.width = `${(100 * points) / whole}%`;
    return element;
  };
  return h(
    "span",
    "meter",
    segment(health, left - bruised),
    segment(`${health} nonlethal`, bruised),
    segment("temporary", temporary),
  );
}
