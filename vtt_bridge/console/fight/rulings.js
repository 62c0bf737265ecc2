// Controls that approving, amending and arming share.

import { h } from "../dom.js";
import { nameOf } from "../table.js";
import { command, form, numberBox, numberForm, offer, submit } from "../ui/controls.js";

/** @import { Creature, Overrides, Ruling } from "../protocol.js" */
/** @import { Table } from "../table.js" */
/** @import { Choice } from "../ui/controls.js" */
/** @import { Call } from "../words.js" */

/** @typedef {(ruling: Ruling) => Promise<unknown>} Rule */

export const D20 = { min: "1", max: "20" };

// Each of these clears the override that would otherwise hide its effect.
export const HALF = { overrides: { half: true, amount: null } };

/** @param {number} amount */
export function exactly(amount) {
  return { overrides: { amount, half: null } };
}

/** @param {number | null} roll Null has it rolled again. */
export function saveRolled(roll) {
  return { rolled: { save: roll }, overrides: { save: null } };
}

/** @param {Rule} rule */
export function amountForm(rule) {
  return numberForm(numberBox("Amount", { min: "0" }), "Apply", (amount) => rule(exactly(amount)));
}

/**
 * @param {string} prompt
 * @param {Creature[]} creatures
 * @returns {Choice[]}
 */
export function creatureChoices(prompt, creatures) {
  const names = creatures.map(nameOf);
  /** @type {(creature: Creature) => Choice} */
  const choice = (creature) => {
    const name = nameOf(creature);
    const shared = names.indexOf(name) !== names.lastIndexOf(name);
    return [creature.id, shared ? `${name} (${creature.hp ?? "no"} hp)` : name];
  };
  return [["", prompt], ...creatures.map(choice)];
}

/**
 * @param {Table} table
 * @param {Rule} rule
 */
export function targetForm(table, rule) {
  const menu = h("select", { required: true, ariaLabel: "Another target" });
  async function send() {
    await rule({ target: { id: menu.value } });
    menu.value = "";
  }
  return {
    element: form("joined", send, menu, submit("Move it")),
    /** @param {string} present */
    offerAllBut(present) {
      const others = table.targets.filter(({ id }) => id !== present);
      offer(menu, creatureChoices("Another target…", others));
    },
  };
}

/**
 * Buttons that stay pressed while their override is in force, and clear it when pressed again.
 * @param {(change: Overrides) => Promise<unknown>} override
 */
export function callButtons(override) {
  /** @type {Map<Call, HTMLButtonElement>} */
  const buttons = new Map();
  return {
    /** @param {Call} call */
    add(call) {
      const press = () => override({ [call.key]: made.ariaPressed === "true" ? null : call.value });
      const made = command(call.label, press);
      buttons.set(call, made);
      return made;
    },
    /** @param {Overrides | null} inForce */
    show(inForce) {
      for (const [{ key, value }, made] of buttons) {
        made.ariaPressed = String(inForce?.[key] === value);
      }
    },
  };
}
