// The buttons that choose what the creature does: its own lines, or any that is typed.

import { h } from "../dom.js";
import { nameOf } from "../table.js";
import { button, command, form } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";
import { reasonOf } from "../ui/notice.js";
import { asYouType } from "../ui/typing.js";
import { focusTargets } from "./keys.js";
import { optionsOf, singlesOf } from "./repertoire.js";

/** @import { Table } from "../table.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Option } from "./repertoire.js" */

/** @param {Plan} plan */
export function storedOptions(plan) {
  const [list, faults] = [optionList(plan), h("div", "stack faults")];
  const none = h("p", "hint", "Its sheet has no attacks. Type one below, and keep it.");
  plan.onChange(() => {
    const { options, faults: found } = plan.stored;
    list.show(options);
    faults.replaceChildren(...found.map((fault) => h("p", "problem", fault)));
    none.hidden = plan.actor === undefined || options.length + found.length > 0;
  });
  return h("div", "stored", list.element, faults, none);
}

/**
 * A box for any other line, which the creature can then keep.
 * @param {Table} table
 * @param {Plan} plan
 */
export function typedLine(table, plan) {
  const box = h("input", {
    ariaLabel: "Any other line",
    spellcheck: false,
    autocapitalize: "none",
  });
  box.placeholder = "Any other line: Dagger +4 (1d4+1), 3d6 fire";
  box.ariaKeyShortcuts = "T";
  const [list, fault] = [optionList(plan), h("p", { className: "problem", hidden: true })];
  const keep = command("", keepLine, "quiet");
  /** @type {Option[]} */
  let options = [];
  let { actor } = plan;

  /** @param {Option[]} found */
  function show(found, reason = "") {
    options = found;
    Object.assign(fault, { textContent: reason, hidden: !reason });
    draw();
  }

  function draw() {
    const creature = table.creature(plan.actor ?? "");
    const canKeep = creature.hp !== undefined && !creature.attacks?.includes(box.value.trim());
    keep.hidden = !(options.length && canKeep);
    keep.textContent = `Keep on ${nameOf(creature)}’s sheet`;
    list.show(options);
  }

  const read = asYouType(box, {
    outdate() {
      if (options.some(({ keys }) => keys.line === plan.intent.chosen?.keys.line))
        plan.choose(undefined);
      show([]);
    },
    ask: async (line) => (line ? optionsOf(table, line) : []),
    show,
    refuse: (error) => show([], reasonOf(error)),
  });

  async function keepLine() {
    const creature = table.creature(plan.actor ?? "");
    const { id, attacks = [] } = creature;
    const edit = { changes: { attacks: [...attacks, box.value.trim()] }, was: { attacks } };
    const label = `Keep a line on ${nameOf(creature)}’s sheet`;
    await table.send({ type: "observe", target: { id }, standing: true, ...edit }, label);
    box.value = "";
    await read();
  }

  /** Until the bridge has read it, as while it is away, the line is taken on trust. */
  function choose() {
    const line = box.value.trim();
    if (!line || !fault.hidden) return;
    const switches = table.state?.switches.map(({ name }) => name) ?? [];
    /** @type {Option} */
    const unread = {
      text: line,
      label: line,
      verb: "Use",
      several: "may",
      rolls: [],
      switches,
      keys: { line },
    };
    plan.choose(options[0] ?? unread);
    focusTargets(plan);
  }

  plan.onChange(() => {
    const isAnother = actor !== plan.actor;
    actor = plan.actor;
    if (isAnother && box.value) {
      box.value = "";
      read();
    }
    draw();
  });
  return h("div", "typed", form("", choose, box), list.element, fault, keep);
}

/** @param {Plan} plan */
function optionList(plan) {
  const element = h("div", "options");
  const show = keyedList(
    element,
    (/** @type {Option} */ option) => JSON.stringify(option.keys),
    (option) => optionGroup(plan, option),
  );
  return { element, show };
}

/**
 * One of a line's alternatives, with a button for all of it and one for each of its rolls.
 * @param {Plan} plan
 * @param {Option} whole
 */
function optionGroup(plan, whole) {
  const options = [whole, ...singlesOf(whole)];
  const buttons = options.map((option) => {
    const element = button(option.label, () => plan.choose(option));
    element.addEventListener("click", ({ detail }) => detail || focusTargets(plan));
    return element;
  });
  const [main, ...singles] = buttons;
  main?.replaceChildren(h("span", "", h("strong", "", whole.label), " ", termsOf(whole)));
  Object.assign(main ?? {}, { className: "whole", ariaLabel: whole.label, title: whole.text });
  const props = { className: "option", role: "group", ariaLabel: whole.text };
  return {
    element: h("div", props, main, singles.length > 0 && h("div", "row", ...singles)),
    update() {
      const inHand = JSON.stringify({ ...plan.option?.keys, called: undefined });
      for (const [at, element] of buttons.entries()) {
        element.ariaPressed = String(JSON.stringify(options[at]?.keys) === inHand);
      }
    },
  };
}

/**
 * What its label leaves unsaid.
 * @param {Option} option
 */
function termsOf({ text, rolls: [first, second] }) {
  return second ? text : (/\(.*/.exec(text)?.[0] ?? first?.dice);
}
