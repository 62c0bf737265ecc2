// What is done to the creature in hand: damage, healing, the end of an effect, and its sheet.

import { openSheet } from "../creatures/edit.js";
import { h } from "../dom.js";
import { nameOf } from "../table.js";
import { button, command, submit } from "../ui/controls.js";
import { attemptAtOnce } from "../ui/guards.js";
import { keyedList } from "../ui/list.js";
import { openJoining } from "./initiative.js";
import { remove } from "./removing.js";

/** @import { Effect, Message } from "../protocol.js" */
/** @import { Table } from "../table.js" */
/** @import { Plan } from "./plan.js" */

/**
 * @param {Table} table
 * @param {Plan} plan
 */
export function carePanel(table, plan) {
  const creature = () => table.creature(plan.actor ?? "");

  /** @type {(keys: Message, what: string) => Promise<unknown>} */
  const doToIt = (keys, what) => {
    const switches = plan.intent.switchesAmong(["secret", "weapon"]);
    const message = { type: "act", targets: [plan.actor], switches, ...keys };
    return table.send(message, `${nameOf(creature())}: ${what}`);
  };

  /** @type {(step: string, what: string) => Promise<unknown>} */
  const reorder = (step, what) =>
    table.send(
      { type: "initiative", do: step, creatures: [plan.actor] },
      `${nameOf(creature())}: ${what}`,
    );

  const effects = h("ul", "borne");
  const showEffects = keyedList(
    effects,
    (/** @type {Effect} */ { name }) => `${plan.actor} ${name}`,
    (effect) => effectRow(effect, doToIt),
  );

  const weapon = h("input", { type: "checkbox" });
  weapon.onchange = () => plan.turn("weapon", Number(weapon.checked));
  const weaponLabel = h("span");
  const isHidden = () => table.place(creature().id)?.secret;
  const hide = command(
    "",
    () => reorder(isHidden() ? "reveal" : "hide", hide.textContent),
    "quiet",
  );
  const inTheFight = [
    hide,
    button("Initiative…", () => openJoining(table, [creature()]), "quiet"),
    command("Leave", () => reorder("leave", "leave the fight"), "quiet"),
  ];
  const title = h("h3");
  const amount = amountForm(doToIt);
  const element = h(
    "div",
    "care",
    h("div", "row spread", title, h("label", "check hint", weapon, weaponLabel)),
    amount,
    effects,
    h(
      "div",
      "row tools",
      button("Edit…", () => openSheet(table, creature().id), "quiet"),
      ...inTheFight,
      command("Remove", () => remove(table, [creature()]), "quiet danger"),
    ),
  );

  let { actor } = plan;
  plan.onChange(() => {
    const { id, hp } = creature();
    if (actor !== plan.actor) amount.reset();
    actor = plan.actor;
    element.hidden = hp === undefined;
    title.textContent = `To ${nameOf(creature())}`;
    weapon.checked = plan.intent.switches.weapon !== 0;
    weaponLabel.textContent =
      table.state?.switches.find(({ name }) => name === "weapon")?.label ?? "";
    hide.textContent = isHidden() ? "Reveal" : "Hide";
    for (const each of inTheFight) each.hidden = !table.place(id);
    showEffects([...new Map(table.effects(id).map((each) => [each.name, each])).values()]);
  });
  return element;
}

/**
 * The box is free again at once, so that a second amount needn't wait for the first.
 * @param {(keys: Message, what: string) => Promise<unknown>} doToIt
 */
function amountForm(doToIt) {
  const box = h("input", { required: true, ariaLabel: "Amount", placeholder: "12 or 2d6 fire" });
  Object.assign(box, { spellcheck: false, autocapitalize: "none", ariaKeyShortcuts: "A" });
  const heal = submit("Heal");
  const element = h("form", { className: "joined quick", autocomplete: "off" }, box);
  element.append(submit("Damage"), heal);
  element.onsubmit = (event) => {
    event.preventDefault();
    const typed = box.value;
    const line = `${event.submitter === heal ? "heal" : "damage"} ${typed}`;
    box.value = "";
    attemptAtOnce(() =>
      doToIt({ line }, line).catch((error) => {
        box.value ||= typed;
        throw error;
      }),
    );
  };
  return element;
}

/**
 * @param {Effect} first
 * @param {(keys: Message, what: string) => Promise<unknown>} doToIt
 */
function effectRow({ name }, doToIt) {
  const [title, terms] = [h("strong"), h("span", "hint")];
  const event = { type: "effect", name, ends: true };
  const end = command("End", () => doToIt({ event }, `end ${name}`), "quiet");
  end.ariaLabel = `End ${name}`;
  return {
    element: h("li", "item", h("span", "", title, " ", terms), end),
    /** @param {Effect} effect */
    update({ text, does }) {
      title.textContent = text;
      terms.textContent = does;
    },
  };
}
