// Rolling an attack from a stat block's line. The bridge reads the line.

import { h, region } from "../dom.js";
import { newId } from "../link.js";
import { command, field, offer, toggle } from "../ui/controls.js";
import { guardingMoves } from "../ui/guards.js";
import { signed } from "../words.js";
import { creatureChoices } from "./creature-menu.js";
import { ownSheet } from "./sheet.js";

/** @import { PrintedAttack, Routine } from "../protocol.js" */
/** @import { Table } from "../table.js" */

const TYPING_PAUSE_MS = 250;

/** @param {Table} table */
export function attackPanel(table) {
  const attacker = h("select", { required: true });
  const target = h("select", { required: true });
  const dice = h("input", { placeholder: "Optional", pattern: "[ ,]*((20|1\\d|[1-9])([ ,]+|$))*" });
  dice.title = "A natural d20 for each attack, such as 17 or 17 4. The bridge rolls the rest.";
  const secret = toggle();
  const line = lineReader(table, roll);

  /** @type {Map<string, string>} */
  const lastLines = new Map();
  attacker.onchange = () => line.fill(lastLines.get(attacker.value) ?? line.box.value);
  table.on("state", () => {
    offer(attacker, creatureChoices("Choose…", table.creatures));
    offer(target, creatureChoices("Choose…", table.targets));
  });

  /** @param {PrintedAttack[]} attacks */
  async function roll(attacks) {
    if (![attacker, target, dice].every((control) => control.reportValidity())) return;
    const typed = dice.value.match(/\d+/g)?.map(Number) ?? [];
    if (typed.length > attacks.length) throw new Error("You typed more dice than attacks.");
    const shared = {
      attacker: asAttacker(table, attacker.value),
      target: { id: target.value },
      group: attacks.length > 1 ? newId() : undefined,
      secret: secret.checked,
    };
    lastLines.set(attacker.value, line.box.value);
    for (const attack of attacks) {
      const natural = attack.type === "attack" ? typed.shift() : undefined;
      await table.send({ ...attack, ...shared, rolled: natural && { attack: natural } });
      dice.value = "";
    }
  }

  return region(
    "Roll an attack",
    "panel stack attack",
    h("div", "fields", field("Attacker", attacker), field("Target", target)),
    h("div", "fields line", field("Attack line", line.box), field("Your d20", dice)),
    h("div", "inline", field("Attack in secret", secret)),
    line.choices,
  );
}

/**
 * Its sheet, so that Strength and levels count, but no hit points, which may be out of date.
 * @param {Table} table
 * @param {string} id
 */
function asAttacker(table, id) {
  const { hp, max_hp, temp_hp, nonlethal, state, ...sheet } = ownSheet(table, id);
  return sheet;
}

/**
 * A box for a printed line, and a button for each way to attack with it.
 * @param {Table} table
 * @param {(attacks: PrintedAttack[]) => Promise<void>} roll
 */
function lineReader(table, roll) {
  const box = h("input", { placeholder: "Greataxe +11/+6 (1d12+4/×3)", spellcheck: false });
  const prompt = h("p", "hint", "Type or paste the attack line from a stat block.");
  const choices = h("div", { className: "item stack", ariaLive: "polite" }, prompt);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pause;

  async function read() {
    const line = box.value;
    const shown = await table.query("line", { line }).then(
      ({ routines }) => routines.map((routine) => routineButtons(routine, roll)),
      (error) => [h("p", "problem", error.message)],
    );
    if (line === box.value) guardingMoves(() => choices.replaceChildren(...shown));
  }

  function changed() {
    // The old line's buttons go at once, or a quick click would roll the wrong weapon.
    choices.replaceChildren(prompt);
    clearTimeout(pause);
    if (box.value.trim()) pause = setTimeout(read, TYPING_PAUSE_MS);
  }

  box.oninput = changed;
  return {
    box,
    choices,
    /** @param {string} line */
    fill(line) {
      if (line === box.value) return;
      box.value = line;
      changed();
    },
  };
}

/**
 * @param {Routine} routine
 * @param {(attacks: PrintedAttack[]) => Promise<void>} roll
 */
function routineButtons({ text, attacks }, roll) {
  const distinct = new Map(attacks.map((attack) => [JSON.stringify(attack), attack]));
  const singles = [...distinct.values()].map((attack) => {
    const bonus = attack.bonus === undefined ? "" : ` ${signed(attack.bonus)}`;
    const label = `${attack.name || "Attack"}${bonus}`;
    return command(label, () => roll([attack]), attacks.length === 1 ? "primary" : "");
  });
  return h(
    "div",
    { className: "row", role: "group", ariaLabel: text, title: text },
    ...singles,
    attacks.length > 1 && command("Full attack", () => roll(attacks), "primary"),
  );
}
