// Rolling one of the attacker's own lines, or any that is typed.

import { h, region } from "../dom.js";
import { nameOf } from "../table.js";
import { command, field, offer, toggle } from "../ui/controls.js";
import { guardingMoves } from "../ui/guards.js";
import { reasonOf } from "../ui/notice.js";
import { asYouType } from "../ui/typing.js";
import { creatureChoices } from "./creature-menu.js";
import { play, routineButtons } from "./lines.js";
import { showReceipt } from "./receipt.js";

/** @import { Creature, PrintedAttack } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/** @typedef {(rolls: PrintedAttack[]) => Promise<void>} Roll */

/** @param {Table} table */
export function attackPanel(table) {
  const attacker = h("select");
  const target = h("select", { required: true });
  const dice = h("input", { placeholder: "Optional", pattern: "[ ,]*((20|1\\d|[1-9])([ ,]+|$))*" });
  dice.title = "A natural d20 for each attack, such as 17 or 17 4. The bridge rolls the rest.";
  const secret = toggle();
  const [own, typed] = [ownLines(table, roll), typedLine(table, roll)];

  function showAttacker() {
    for (const part of [own, typed]) part.show(table.creature(attacker.value));
  }
  attacker.onchange = showAttacker;
  table.on("state", () => {
    offer(attacker, creatureChoices("Choose…", table.creatures));
    offer(target, creatureChoices("Choose…", table.targets));
    showAttacker();
  });

  /** @type {Roll} */
  async function roll(rolls) {
    attacker.required = rolls.some(({ type }) => type === "attack"); // a trap or a fall has none
    if (![attacker, target, dice].every((control) => control.reportValidity())) return;
    const naturals = dice.value.match(/\d+/g)?.map(Number) ?? [];
    const aimed = rolls.filter((one) => one.type === "attack" && !one.coup_de_grace);
    if (naturals.length > aimed.length) throw new Error("You typed more dice than attack rolls.");
    const withDice = rolls.map((one) => {
      const natural = aimed.includes(one) && naturals.shift();
      return natural ? { ...one, rolled: { attack: natural } } : one;
    });
    const { value: id } = target;
    const outcomes = await play(table, withDice, {
      attacker: attacker.value ? { id: attacker.value } : undefined,
      target: { id },
      secret: secret.checked,
    });
    dice.value = "";
    showReceipt(outcomes, table.creature(id));
  }

  return region(
    "Roll an attack",
    "panel stack attack",
    h("div", "fields", field("Attacker", attacker), field("Target", target)),
    h(
      "div",
      "fields",
      field("Your d20", dice),
      h("div", "inline", field("Attack in secret", secret)),
    ),
    own.element,
    field("Attack line", typed.box),
    typed.element,
  );
}

/**
 * The buttons for the lines on the attacker's sheet.
 * @param {Table} table
 * @param {Roll} roll
 */
function ownLines(table, roll) {
  const element = h("div", "item stack routines");
  let shown = "";

  /** @param {string} line */
  const routinesOf = (line) =>
    table.query("line", { line }).then(
      ({ routines }) => routines,
      (error) => h("p", "problem", h("strong", "", `${line}: `), reasonOf(error)),
    );

  /** @param {Creature} attacker */
  async function show({ attacks = [] }) {
    const mine = JSON.stringify(attacks);
    if (mine === shown) return;
    shown = mine;
    // The last attacker's buttons go at once, or a quick click would roll the wrong weapon.
    element.replaceChildren();
    const read = (await Promise.all(attacks.map(routinesOf))).flat();
    // A book's Attack and Full Attack lines often share a weapon.
    const once = new Map(
      read.map((one) => [one instanceof Element ? one : JSON.stringify(one), one]),
    );
    const rows = [...once.values()].map((one) =>
      one instanceof Element ? one : routineButtons(one, roll),
    );
    if (mine === shown) guardingMoves(() => element.replaceChildren(...rows));
  }

  return { element, show };
}

/**
 * A box for any other line, which the attacker can then keep.
 * @param {Table} table
 * @param {Roll} roll
 */
function typedLine(table, roll) {
  const box = h("input", { placeholder: "e.g. Greataxe +11/+6 (1d12+4/×3)", spellcheck: false });
  const choices = h("div", { className: "stack routines", ariaLive: "polite" });
  /** @type {Creature} */
  let attacker = { id: "" };
  let isRead = false;

  const keep = command("", keepLine, "quiet keep");
  async function keepLine() {
    const { attacks = [] } = table.ownSheet(attacker.id);
    await table.send({
      type: "observe",
      target: { id: attacker.id },
      changes: { attacks: [...attacks, box.value.trim()] },
    });
    box.value = "";
    await read();
  }

  function offerKeeping() {
    const canKeep = attacker.hp !== undefined && !attacker.attacks?.includes(box.value.trim());
    keep.hidden = !(isRead && canKeep);
    keep.textContent = `Keep on ${nameOf(attacker)}’s sheet`;
  }

  /** @param {HTMLElement[]} content */
  function showChoices(content, readWell = false) {
    isRead = readWell;
    guardingMoves(() => {
      choices.replaceChildren(...content);
      offerKeeping();
    });
  }

  const read = asYouType(box, {
    outdate: () => showChoices([]),
    ask: async (line) => (line ? (await table.query("line", { line })).routines : []),
    show: (routines) =>
      showChoices(
        routines.map((routine) => routineButtons(routine, roll)),
        routines.length > 0,
      ),
    refuse: (error) => showChoices([h("p", "problem", reasonOf(error))]),
  });

  return {
    box,
    element: h("div", "item typed", choices, keep),
    /** @param {Creature} chosen */
    show(chosen) {
      attacker = chosen;
      offerKeeping();
    },
  };
}
