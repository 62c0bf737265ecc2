// The creatures of the fight, with their hit points.

import { openAdding } from "../creatures/add.js";
import { openSheet } from "../creatures/edit.js";
import { fold, h, region } from "../dom.js";
import { nameOf } from "../table.js";
import { boundSelect, boundSwitch } from "../ui/bound.js";
import { button, command, field, form, submit, toggle } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";
import { showDone } from "../ui/notice.js";
import { counted, ROLES, spoken } from "../words.js";
import { play } from "./lines.js";

/** @import { Creature } from "../protocol.js" */
/** @import { Table } from "../table.js" */

const MASSIVE_DAMAGE = "massive_damage";
const MOST_REMOVED = 100;

/** @param {Table} table */
export function creaturesPanel(table) {
  const [living, dead, deadCount] = [h("div"), h("div"), h("span")];
  const theDead = () => table.targets.filter(({ state }) => state === "dead");
  const clearAway = command("Remove the dead", () => remove(table, theDead()), "quiet");
  const fallen = h("div", "folds", fold(deadCount, dead), h("span", "item", clearAway));
  const listIn = (/** @type {HTMLElement} */ container) =>
    keyedList(
      container,
      (/** @type {Creature} */ creature) => creature.id,
      (creature) => creatureRow(table, creature.id),
    );
  const [showLiving, showDead] = [listIn(living), listIn(dead)];

  table.on("state", () => {
    const slain = theDead();
    showLiving(table.targets.filter((creature) => !slain.includes(creature)));
    showDead(slain);
    deadCount.textContent = `${slain.length} dead`;
    fallen.hidden = !slain.length;
  });

  return region(
    "Creatures",
    "panel creatures",
    button("Add creatures", () => openAdding(table), "quiet corner"),
    living,
    h("p", "empty", "Creatures appear when your VTT rolls against them, or when you add them."),
    fallen,
  );
}

/**
 * @param {Table} table
 * @param {Creature[]} creatures
 */
async function remove(table, creatures) {
  const going = creatures.slice(0, MOST_REMOVED);
  const id = (await table.send({ type: "remove", creatures: going.map(({ id }) => id) }))?.id;
  const who = going.length > 1 ? counted(going.length, "creature") : going.map(nameOf).join();
  showDone(
    `Removed ${who}.`,
    command("Undo", () => table.send({ type: "undo", of: id })),
  );
}

/**
 * @param {Table} table
 * @param {string} id
 */
function creatureRow(table, id) {
  const summary = h("summary");
  const traits = traitControls(table, id);
  const edit = button("Edit…", () => openSheet(table, id), "quiet");
  const secret = toggle();
  const tools = h(
    "div",
    "stack",
    quickChange(table, id, secret),
    h("div", "inline", field("Damage or heal in secret", secret)),
    traits.element,
    h(
      "div",
      "row",
      edit,
      command("Remove", () => remove(table, [table.creature(id)]), "quiet danger"),
    ),
  );
  return {
    element: h("details", "item creature", summary, tools),
    /** @param {Creature} creature */
    update(creature) {
      const effects = table.effects(id).map(({ text }) => text);
      summary.replaceChildren(...vitals(creature));
      if (effects.length) summary.append(h("span", "hint effects", effects.join(", ")));
      traits.show(creature);
    },
  };
}

/** @param {Creature} creature */
function vitals(creature) {
  const { role = "ordinary", state = "up", hp = 0, max_hp = 1 } = creature;
  const { temp_hp = 0, nonlethal = 0 } = creature;
  const left = Math.max(hp, 0);
  const whole = Math.max(max_hp, left + temp_hp);
  const bruised = Math.min(nonlethal, left);

  /** @type {(className: string, points: number) => HTMLElement} */
  const segment = (className, points) => {
    const element = h("span", className);
    element.style.width = `${(100 * points) / whole}%`;
    return element;
  };
  const health = left > max_hp / 2 ? "hale" : left > max_hp / 4 ? "hurt" : "low";

  return [
    h(
      "span",
      "who",
      h("strong", "", nameOf(creature)),
      role !== "ordinary" && h("span", "tag", spoken(role)),
      state !== "up" && h("span", "tag state", spoken(state)),
      creature.immunities?.includes(MASSIVE_DAMAGE) && h("span", "tag", "No massive damage"),
      temp_hp > 0 && h("span", "tag temporary", `+${temp_hp} temporary`),
      nonlethal > 0 && h("span", "tag", `${nonlethal} nonlethal`),
    ),
    h("span", "points", h("strong", "", String(hp)), ` / ${max_hp}`),
    h(
      "span",
      "meter",
      segment(health, left - bruised),
      segment(`${health} nonlethal`, bruised),
      segment("temporary", temp_hp),
    ),
  ];
}

/**
 * @param {Table} table
 * @param {string} id
 * @param {HTMLInputElement} secret
 */
function quickChange(table, id, secret) {
  const box = h("input", { required: true, ariaLabel: "Amount", placeholder: "12 or 2d6 fire" });
  Object.assign(box, { spellcheck: false, autocapitalize: "none" });
  const heal = submit("Heal");

  /** @param {HTMLElement | null} pressed */
  async function send(pressed) {
    const line = `${pressed === heal ? "heal" : "damage"} ${box.value}`;
    const [only, ...others] = (await table.query("line", { line })).routines;
    if (!only || others.length) throw new Error("That line has alternatives. Type one of them.");
    await play(table, only.attacks, { target: { id }, secret: secret.checked });
    box.value = "";
  }

  return form("joined quick", send, box, submit("Damage"), heal);
}

/**
 * @param {Table} table
 * @param {string} id
 */
function traitControls(table, id) {
  const setTraits = (/** @type {object} */ traits) => table.set({ creature: id, traits });
  const role = boundSelect([["", "As on its sheet"], ...Object.entries(ROLES)], (chosen) =>
    setTraits({ role: chosen || null }),
  );
  const immune = boundSwitch((on) => {
    const others = (table.traits(id).immunities ?? []).filter((kind) => kind !== MASSIVE_DAMAGE);
    const immunities = on ? [...others, MASSIVE_DAMAGE] : others;
    return setTraits({ immunities: immunities.length ? immunities : null });
  });
  return {
    element: h(
      "div",
      "stack inline",
      field("Role", role.element),
      field("Immune to massive damage", immune.element),
    ),
    /** @param {Creature} creature */
    show(creature) {
      const traits = table.traits(id);
      const isImmune = creature.immunities?.includes(MASSIVE_DAMAGE) ?? false;
      role.show(traits.role ?? "");
      immune.show(isImmune);
      // A trait can add an immunity, but can't take away the sheet's own.
      immune.element.disabled = isImmune && !traits.immunities?.includes(MASSIVE_DAMAGE);
    },
  };
}
