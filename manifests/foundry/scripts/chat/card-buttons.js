// Buttons are added as a card is drawn, for whoever may press them. None is stored in the message.

import { actorOf, tokensOf } from "../creatures.js";
import { h } from "../dom.js";
import { messageOf } from "../events.js";
import { concernsThisWorld, inThisWorld } from "../ids.js";
import { request } from "../requests.js";
import { rollSave } from "../saves.js";
import { MODULE, say } from "../words.js";
import { button, row, withPointedTokens } from "./controls.js";

/** @typedef {(type: string, keys?: import("../protocol.js").Message, token?: string) => unknown} Order */
/** @typedef {[label: string, override: string, value: string | number | boolean]} Call */

/** @type {Call} */
const HALF = ["Half", "half", true];
/** @type {Call} */
const WAIVE = ["Waive", "save", "pass"];
/** @type {Call[]} */
const ATTACK_CALLS = [
  ["Miss", "verdict", "miss"],
  ["Hit", "verdict", "hit"],
  ["Critical", "verdict", "critical"],
  ["Cover", "ac_bonus", 4],
  ["Concealment", "miss_chance", 20],
  ["Unseen", "miss_chance", 50],
  ["FlatFooted", "against", "flat_footed"],
];

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
export function addCardButtons(message, html) {
  const card = message.author?.isGM && message.getFlag(MODULE, "card");
  if (!card) return;
  const sections = [...html.querySelectorAll("section")].filter(({ dataset }) => dataset.event);
  for (const section of sections) {
    const { event: id = "", target = "", status } = section.dataset;
    if (card.startsWith("all:")) section.append(...saveButton(section.dataset));
    else if (!game.user.isGM || status === "undone") continue;
    else if (concernsThisWorld({ id, target })) {
      section.append(...gmButtons(section.dataset), ...extraAttacks(section.dataset, sections));
    } else section.append(h("div", "vtt-warning", say("Card.OtherWorld")));
  }
}

/** @param {DOMStringMap} facts */
function saveButton({ event = "", status, target = "" }) {
  const actor = status === "save" ? actorOf(target) : null;
  return actor?.isOwner ? [row(button(say("Card.RollSave"), () => rollSave(event, actor)))] : [];
}

/** @param {DOMStringMap} facts */
function gmButtons(facts) {
  const { event, seq, status } = facts;
  /** @type {Order} */
  const order = (type, keys, token) => {
    // Two GMs who press the same button give one order, and two different buttons give two.
    const id = `${type}:${seq}:${event}:${token ?? JSON.stringify(keys ?? {})}`;
    return request({ command: { type, id, of: event, ...keys }, token });
  };
  const held = status === "held";
  /** @param {string} label @param {Parameters<Order>} command */
  const press = (label, ...command) => button(say(`Card.${label}`), () => order(...command));

  const first = row(
    held && press("Approve", "approve"),
    held && press("Half", "approve", ruling("half", true)),
    held && press("None", "approve", ruling("amount", 0)),
    status === "save" && press("RollForThem", "save"),
    facts.amendment === "true"
      ? press("Withdraw", "withdraw")
      : press(held ? "Drop" : "Undo", "undo"),
  );
  const summary = h("summary", "", say("Card.Amend"));
  return [first, h("details", "vtt-amend", summary, ...amendments(facts, order))];
}

/**
 * On a held hit, a typed amount and another target settle it too.
 * @param {DOMStringMap} facts
 * @param {Order} order
 */
function amendments({ type, status, saves, overrides = "{}" }, order) {
  const inForce = JSON.parse(overrides);
  const settle = status === "held" ? "approve" : "amend";
  const calls = [...(type === "attack" ? ATTACK_CALLS : []), HALF];
  const toggles = [...calls, ...(saves === "true" ? [WAIVE] : [])].map(([label, key, value]) => {
    const isOn = inForce[key] === value;
    const toggle = () => order("amend", ruling(key, isOn ? null : value));
    return button(say(`Card.${label}`), toggle, isOn);
  });
  const reroll = () => order("amend", { rolled: { save: null }, overrides: { save: null } });
  const move = () => withPointedTokens(([token]) => order(settle, {}, token), 1);
  const label = say("Card.Amount");
  const amount = h("input", { type: "number", min: "0", placeholder: label, ariaLabel: label });
  const setAmount = () => amount.value && order(settle, ruling("amount", amount.valueAsNumber));
  return [
    row(
      ...toggles,
      saves === "true" && button(say("Card.Reroll"), reroll),
      button(say("Card.OtherTarget"), move),
    ),
    row(amount, button(say("Card.Apply"), setAmount)),
  ];
}

/**
 * A typed amount wins over a half at the bridge, so each takes the other's place.
 * @param {string} key
 * @param {Call[2] | null} value
 */
function ruling(key, value) {
  const replaced = ["half", "amount"].includes(key) && { half: null, amount: null };
  return { overrides: { ...replaced, [key]: value } };
}

/**
 * @param {DOMStringMap} facts
 * @param {HTMLElement[]} sections
 */
function extraAttacks({ event = "", extra, target = "" }, sections) {
  const message = messageOf(event)?.id;
  const actor = actorOf(target);
  const [token] = actor ? tokensOf(actor, canvas.scene) : [];
  if (!extra || !message || !token) return [];
  return extra
    .split(",")
    .filter(
      (penalty) =>
        !sections.some((s) => s.dataset.event === inThisWorld(`${message}.extra${penalty}`)),
    )
    .map((penalty) => {
      const roll = () => request({ extra: Number(penalty), message, token: token.uuid });
      return row(button(say("Card.Extra", { penalty }), roll));
    });
}
