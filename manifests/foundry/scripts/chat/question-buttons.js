import { h } from "../dom.js";
import { DICE } from "../missing.js";
import { request } from "../requests.js";
import { MODULE, say } from "../words.js";
import { saveBugReport } from "./bug-report.js";
import { button, numberBox, row, withPointedTokens } from "./controls.js";

/** @import { Choices, Offer } from "../question.js" */
/** @typedef {(choices: Choices, filled?: number | string | null) => unknown} Answer */

const NEVER_NEGATIVE = ["con", "dex", "strength", "hit_dice", "armour", "shield", "natural_armour"];

/**
 * @param {ChatMessage} card
 * @param {HTMLElement} html
 */
export function addQuestionButtons(card, html) {
  const question = card.author?.isGM && game.user.isGM && card.getFlag(MODULE, "question");
  if (!question) return;
  const { kind, offer } = question;
  /** @type {Answer} */
  const answer = (choices, filled) => request({ question: card.id ?? "", choices, filled });
  const retarget = () => withPointedTokens((targets) => answer({ targets, aims: undefined }));
  const isUnreadable = kind === "unreadable";

  html.querySelector(".vtt-bridge")?.append(
    ...(kind === "aim" ? aiming(offer, answer) : []),
    ...(kind === "area" ? choosing(offer, answer) : []),
    ...(kind === "routine" ? routines(offer, answer) : []),
    ...(offer.missing ? [filling(offer.missing, answer)] : []),
    row(
      kind === "missed" && button(say("Question.ApplyThem"), () => answer({})),
      kind === "leave" && button(say("Question.Allow"), () => answer(offer.terms ?? {})),
      (isUnreadable || kind === "missing") && button(say("Question.Retry"), () => answer({})),
      kind === "area" && button(say("Question.LookAgain"), () => answer({})),
      (isUnreadable || ["target", "area"].includes(kind)) &&
        button(say("Question.UseTargets"), retarget),
      isUnreadable && button(say("Question.Report"), () => saveBugReport(card, question.messages)),
      button(say("Question.Ignore"), () => card.delete()),
    ),
  );
}

/**
 * @param {Offer} offer
 * @param {Answer} answer
 */
function aiming({ labels = [], targets = [] }, answer) {
  const options = [...targets, { uuid: "", name: say("Question.Nobody") }];
  const pickers = labels.map(() =>
    h("select", "", ...options.map(({ uuid, name }) => h("option", { value: uuid }, name))),
  );
  const send = () => answer({ aims: pickers.map((picker) => picker.value) });
  return [
    ...pickers.map((picker, index) => h("label", "vtt-aim", h("span", "", labels[index]), picker)),
    row(button(say("Question.Send"), send)),
  ];
}

/**
 * @param {Offer} offer
 * @param {Answer} answer
 */
function choosing({ targets = [] }, answer) {
  if (!targets.length) return [];
  const boxes = targets.map(({ uuid }) =>
    h("input", { type: "checkbox", checked: true, value: uuid }),
  );
  const send = () => {
    const chosen = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    if (chosen.length) answer({ targets: chosen });
    else ui.notifications.warn(say("Notice.TickSome"));
  };
  return [
    ...boxes.map((box, at) => h("label", "vtt-choice", box, targets[at]?.name)),
    row(button(say("Question.Send"), send)),
  ];
}

/**
 * @param {import("../protocol.js").Missing} missing
 * @param {Answer} answer
 */
function filling({ key, label }, answer) {
  const goOn = (/** @type {() => unknown} */ action) => button(say("Question.FillIn"), action);
  if (key === DICE) {
    const box = h("input", { required: true, ariaLabel: label, placeholder: say("Question.Dice") });
    const submit = goOn(() => box.reportValidity() && answer({}, box.value));
    return row(h("span", "vtt-asks", box, submit));
  }
  return row(
    numberBox({ label, min: NEVER_NEGATIVE.includes(key) ? 0 : undefined }, goOn, (value) =>
      answer({}, value),
    ),
    key === "con" && button(say("Question.NoScore"), () => answer({}, null)),
  );
}

/**
 * @param {Offer} offer
 * @param {Answer} answer
 */
function routines({ labels = [] }, answer) {
  return labels.map((label, routine) => row(button(label, () => answer({ routine }))));
}
