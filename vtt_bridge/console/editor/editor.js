// The editor of one pack. The bridge reads the text, and this only shows what it says.

import { h, region } from "../dom.js";
import { button, command, field } from "../ui/controls.js";
import { asYouType } from "../ui/typing.js";
import { draftButtons } from "./buttons.js";
import { newDraft } from "./drafts.js";
import { handoutPanel } from "./handout.js";
import { oddsPanel } from "./odds.js";
import { chooseRecipe } from "./recipes.js";
import { referencePanel } from "./reference.js";
import { textBox } from "./text-box.js";

/** @import { Draft, Drafts } from "./drafts.js" */
/** @import { Checked, Fault, Recipe } from "./types.js" */

/**
 * @param {import("../table.js").Table} table
 * @param {Drafts} drafts
 * @param {() => void} close
 */
export function packEditor(table, drafts, close) {
  let draft = newDraft("", "");
  const name = h("input", { maxLength: 64, spellcheck: false });
  const text = textBox();
  const verdict = h("div", { className: "verdict", role: "status" });
  const [advice, notes] = [h("div", "advice"), h("div", { className: "noted", role: "status" })];
  const handout = handoutPanel(() => draft.name);
  const odds = oddsPanel(table, () => draft);
  const buttons = draftButtons(table, { draft: () => draft, change, open, close, drafts });

  /** @param {Partial<Draft>} changes */
  function change(changes) {
    draft = { ...draft, ...changes };
    if (name.value.trim() !== draft.name) name.value = draft.name;
    if (text.box.value !== draft.text) text.show(draft.text);
    drafts.keep(draft);
    buttons.show();
  }

  /** @param {Draft} next */
  function open(next) {
    notes.replaceChildren();
    handout.clear();
    odds.clear();
    change({ of: undefined, ...next });
    check();
    table.refreshRules(); // it may have been saved elsewhere meanwhile
  }

  /** @param {Checked} checked */
  function show(checked) {
    const { fault } = checked;
    verdict.ariaBusy = null;
    verdict.replaceChildren(fault ? faultOf(fault) : h("p", "sound", "✓ No faults"));
    text.box.ariaInvalid = fault && "true";
    text.mark("faulty", fault?.line ? [fault.line] : []);
    advice.replaceChildren(...(checked.fault ? [] : checked.advice).map((a) => h("p", "", a)));
    handout.show(checked.fault ? undefined : checked);
    odds.follow(!fault);
  }

  /** @param {Fault} fault */
  function faultOf({ text: reason, line }) {
    const where = line && button(`Line ${line}`, () => text.goTo(line), "link");
    return h("p", "problem", where || null, reason);
  }

  const check = asYouType(text.box, {
    ask: () => table.query("draft", { name: draft.name, text: text.box.value }),
    show,
    refuse: ({ message }) => show({ fault: { text: message, line: null } }),
    outdate: () => Object.assign(verdict, { ariaBusy: "true" }),
  });

  /** @param {Recipe} recipe */
  async function add({ title }) {
    const earlier = draft.text;
    const added = await table.query("draft", { name: draft.name, text: earlier, recipe: title });
    const takeBack = () => {
      change({ text: earlier });
      notes.replaceChildren();
      check();
    };
    change({ text: added.text ?? earlier });
    text.markAdded(earlier);
    const isAdded = draft.text !== earlier;
    const told = [isAdded && `Added “${title}”.`, ...(added.notes ?? [])].filter(Boolean).join(" ");
    notes.replaceChildren(h("span", "", told), isAdded ? button("Undo", takeBack, "link") : "");
    check();
  }

  text.box.addEventListener("input", () => {
    notes.replaceChildren();
    change({ text: text.box.value });
  });
  name.oninput = () => change({ name: name.value.trim() });
  name.onchange = check;
  // The rules in force, which it is compared with, may have changed.
  table.on("outcome", ({ answers }) => answers === "set" && !element.hidden && check());

  const recipe = command("Add a recipe…", () => chooseRecipe(table, "Add a recipe", "Add", add));
  const reference = referencePanel(table);
  const help = button(
    "What can I write?",
    () => reference.querySelector("input")?.focus(),
    "quiet",
  );
  const writing = region(
    "Your pack",
    "panel stack writing",
    h("div", "tools", field("Name", name), recipe, help),
    notes,
    text.element,
    verdict,
    advice,
    buttons.conflict,
    buttons.main,
    buttons.rest,
  );
  const element = h(
    "div",
    "editor",
    h("div", "row back", button("← Back to the rules", close, "quiet")),
    writing,
    h("div", "side", handout.element, odds.element, reference),
  );
  return { element, open };
}
