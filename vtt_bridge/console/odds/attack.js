// Who attacks, and with what: one of its own rolls, or a typed line.

import { fold, h } from "../dom.js";
import { field, offer, select } from "../ui/controls.js";
import { reasonOf } from "../ui/notice.js";
import { distinct, rollName } from "./rolls.js";
import { sidePicker } from "./side.js";

/** @import { PrintedAttack, Sheet } from "../protocol.js" */
/** @import { Choice } from "../ui/controls.js" */

const EXAMPLE = "Greataxe +4 (1d12+4/x3)";

/** @param {import("../table.js").Table} table */
export function attackPicker(table) {
  const line = h("input", { value: EXAMPLE, required: true, spellcheck: false });
  const [which, problems] = [select([]), h("div", "stack remarks")];
  const [whichField, lineField] = [field("Its attack", which), field("Printed attack", line)];
  /** @type {PrintedAttack[]} */
  let rolls = [];
  let offered = "";

  function showLine() {
    // Disabled too, or an empty box that nobody can see would hold up the form.
    lineField.hidden = line.disabled = Boolean(which.value);
  }
  which.onchange = showLine;

  /** @param {PrintedAttack[]} some */
  function offerRolls(some) {
    rolls = distinct(some);
    const own = rolls.map((roll, index) => /** @type {Choice} */ ([`${index}`, rollName(roll)]));
    offer(which, [...own, ["", "Another line…"]]);
    which.selectedIndex = 0;
    whichField.hidden = !rolls.length;
    showLine();
  }

  /** @param {Sheet} attacker */
  async function readLines({ attacks = [] }) {
    const mine = JSON.stringify(attacks);
    if (mine === offered) return;
    offered = mine;
    offerRolls([]);
    const answers = await Promise.allSettled(attacks.map((line) => table.query("line", { line })));
    if (mine !== offered) return;
    const read = answers.flatMap((one) => (one.status === "fulfilled" ? one.value.routines : []));
    offerRolls(read.flatMap((routine) => routine.attacks));
    problems.replaceChildren(
      ...answers.flatMap((one) =>
        one.status === "rejected" ? h("p", "problem", reasonOf(one.reason)) : [],
      ),
    );
  }

  const { sheet, element } = sidePicker(table, {
    label: "Attacker",
    unnamed: "Anyone",
    first: {},
    known: () => table.creatures,
    onChosen: readLines,
  });
  const attacks = sheet.box("attacks");
  attacks.control.onchange = () => readLines({ attacks: attacks.text.split("\n").filter(Boolean) });
  offerRolls([]);
  element.append(whichField, lineField, problems, fold("The attacker’s sheet", sheet.element));
  const chosen = () => (which.value ? rolls[Number(which.value)] : undefined);

  return {
    element,
    sheet,
    read() {
      const { hp, temp_hp, nonlethal, state, ...keys } = sheet.whole();
      return { ...(chosen() ?? { line: line.value }), attacker: { ...keys, id: "attacker" } };
    },
    describe() {
      const [roll, name] = [chosen(), sheet.box("name").text];
      return `${name ? `${name}’s ` : ""}${roll ? rollName(roll) : line.value}`;
    },
  };
}
