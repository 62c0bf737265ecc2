// Buttons are added as a card is drawn, for whoever may press them.

import { actorOf, nameOf, tokensOf } from "../creatures.js";
import { h } from "../dom.js";
import { messageOf } from "../events.js";
import { concernsThisWorld, inThisWorld } from "../ids.js";
import { request } from "../requests.js";
import { rollSave, saveName } from "../saves.js";
import { MODULE, say } from "../words.js";
import { drawChoices } from "./choices.js";
import { button, row } from "./controls.js";
import { lacksButtons } from "./old-cards.js";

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
    if (card.startsWith("all:")) section.append(...saveButtons(section.dataset));
    else if (!game.user.isGM || status === "undone") continue;
    else if (concernsThisWorld({ id, target })) {
      section.append(...gmButtons(section.dataset), ...extraAttacks(section.dataset, sections));
    } else section.append(h("div", "vtt-warning", say("Card.OtherWorld")));
  }
}

/**
 * Up to version 0.4.0, a card had only a status and a target.
 * @param {DOMStringMap} facts
 */
function saveButtons({ event = "", asks, status, target = "" }) {
  /** @type {import("../saves.js").Ask[]} */
  const open = asks ? JSON.parse(asks) : status === "save" ? [{ part: target }] : [];
  return open.flatMap((ask) => {
    const actor = actorOf(ask.part);
    if (!actor?.isOwner) return [];
    const words = { save: saveName(ask), name: nameOf(actor) };
    const label = say(open.length > 1 ? "Card.RollSaveFor" : "Card.RollSave", words);
    return row(button(label, () => rollSave({ ...ask, of: event }, actor)));
  });
}

/** @param {DOMStringMap} facts */
function gmButtons(facts) {
  const { event = "", seq = "", choices = "[]" } = facts;
  if (!lacksButtons(facts)) return drawChoices(JSON.parse(choices), event, seq);
  return [row(button(say("Card.Renew"), () => request({ renew: event })))];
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
