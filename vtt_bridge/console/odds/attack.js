// Who attacks, and with what: one of its own full attacks or rolls, or a typed line.

import { fold, h } from "../dom.js";
import { field, offer, select } from "../ui/controls.js";
import { reasonOf } from "../ui/notice.js";
import { usesOf } from "./rolls.js";
import { sidePicker } from "./side.js";

/** @import { Message, Sheet } from "../protocol.js" */
/** @import { Choice } from "../ui/controls.js" */
/** @import { OddsAnswer } from "./odds.js" */
/** @import { Use } from "./rolls.js" */

const EXAMPLE = "Greataxe +4 (1d12+4/x3)";

/** @param {import("../table.js").Table} table */
export function attackPicker(table) {
  const line = h("input", { value: EXAMPLE, required: true, spellcheck: false });
  const [which, problems] = [select([]), h("div", "stack remarks")];
  const [whichField, lineField] = [field("Its attack", which), field("Printed attack", line)];
  const choice = select([]);
  const choiceField = field("Which alternative", choice);
  /** @type {Use[]} */
  let uses = [];
  let offered = "";
  let reading = Promise.resolve();

  function showLine() {
    // Disabled too, or an empty box that nobody can see would hold up the form.
    lineField.hidden = line.disabled = Boolean(which.value);
    choiceField.hidden = line.disabled || !choice.length;
  }
  which.onchange = showLine;
  choice.onchange = () => choice.form?.requestSubmit();

  /** @param {string[]} texts */
  function showChoices(texts) {
    offer(choice, numbered(texts));
    showLine();
  }
  line.oninput = () => showChoices([]);

  /** @param {Use[]} some */
  function offerUses(some) {
    uses = some;
    offer(which, [...numbered(uses.map(({ name }) => name)), ["", "Another line…"]]);
    which.selectedIndex = 0;
    whichField.hidden = !uses.length;
    showLine();
  }

  /** @param {Sheet} attacker */
  function readLines({ attacks = [] }) {
    if (JSON.stringify(attacks) !== offered) reading = offerLines(attacks);
  }

  /** @param {string[]} attacks */
  async function offerLines(attacks) {
    const mine = JSON.stringify(attacks);
    offered = mine;
    offerUses([]);
    const answers = await Promise.allSettled(
      attacks.map(async (line) => ({ line, ...(await table.query("line", { line })) })),
    );
    if (mine !== offered) return;
    offerUses(usesOf(answers.flatMap((one) => (one.status === "fulfilled" ? one.value : []))));
    problems.replaceChildren(
      ...answers.flatMap((one) =>
        one.status === "rejected" ? h("p", "problem", reasonOf(one.reason)) : [],
      ),
    );
  }

  const { sheet, element, read } = sidePicker(table, {
    label: "Attacker",
    unnamed: "Anyone",
    first: {},
    known: () => table.creatures,
    onChosen: readLines,
  });
  const attacks = sheet.box("attacks");
  attacks.control.onchange = () => readLines({ attacks: attacks.text.split("\n").filter(Boolean) });
  offerUses([]);
  const folded = fold("The attacker’s sheet", sheet.element);
  element.append(whichField, lineField, choiceField, problems, folded);

  /** @returns {Use} */
  function chosen() {
    const typed = { line: line.value, choice: choice.length ? Number(choice.value) : null };
    return (which.value && uses[Number(which.value)]) || { name: line.value, keys: typed };
  }

  return {
    element,
    sheet,
    /** Once the chosen attacker's own attacks are on offer. */
    ready: () => reading,
    read() {
      return { ...chosen().keys, attacker: { name: "The attacker", ...read("attacker") } };
    },
    describe() {
      const name = sheet.box("name").text;
      const role = sheet.box("role").text;
      const whose = name || (role !== "ordinary" && `A ${role === "pc" ? "PC" : role}`);
      return `${whose ? `${whose}’s ` : ""}${chosen().name}`;
    },
    /**
     * Those of the typed line, if it is still the one that was asked about.
     * @param {Message} asked
     * @param {OddsAnswer} answer
     */
    offerChoices({ attack }, { choices = [] }) {
      if (/** @type {Message} */ (attack).line === line.value) showChoices(choices);
    },
  };
}

/** @type {(labels: string[]) => Choice[]} */
const numbered = (labels) => labels.map((label, index) => [`${index}`, label]);
