// One outcome in the feed, cut down to its result. A click opens the working.

import { h } from "../dom.js";
import { button } from "../ui/controls.js";
import { guardingMoves } from "../ui/guards.js";
import { showProblem } from "../ui/notice.js";
import { amendButton } from "./amend.js";
import { buttonGroups } from "./buttons.js";
import { gmCard, playersText, restatement } from "./card.js";
import { secrecyTag } from "./parts.js";

/** @import { Outcome, Preview } from "../protocol.js" */
/** @import { Table } from "../table.js" */
/** @import { Shown } from "./feed.js" */

/** Where there is no result, up to so many lines of working stand in for it. */
const FEW = 3;

/**
 * @param {Table} table
 * @param {Shown} shown
 * @param {string} [title] In place of the card's own, under a heading that has said the rest.
 * @returns {import("../ui/list.js").Row<Shown>}
 */
export function brief(table, { outcome, told }, title) {
  const { event } = outcome;
  const card = gmCard(outcome).querySelector(".vtt-card") ?? handEdit(outcome);
  const head = card.querySelector(".vtt-head");
  if (title) head?.querySelector(".vtt-title")?.replaceChildren(title);
  const results = card.querySelectorAll(".vtt-result");
  for (const [at, { result }] of outcome.parts?.entries() ?? []) {
    if (!event?.targets && result?.damage) results[at]?.prepend(fact(`${result.damage} damage. `));
    results[at]?.append(...savesIn(result).map((text) => fact(` · ${text}`)));
  }

  const toggle = button("", () => guardingMoves(open), "gist");
  toggle.append(...(head?.childNodes ?? []));
  Object.assign(toggle, { ariaExpanded: "false", title: "Show the working" });
  function open() {
    toggle.ariaExpanded = String(element.classList.toggle("open"));
  }

  const mark = restatement();
  const buttons = [amendButton(table, mark), buttonGroups(table, "main")];
  const controls = h("div", "item controls", ...buttons.map(({ element }) => element));
  head?.replaceChildren(toggle, (event && secrecyTag({ ...outcome, event })) ?? "", controls);

  // A group with a title, such as a house rule's offers, is too wide to share the heading's line.
  const titled = buttonGroups(table, "main");

  /** @param {Preview} preview */
  function showButtons(preview) {
    const plain = preview.choices.filter(({ place, title }) => place !== "main" || !title);
    for (const part of buttons) part.show({ ...preview, choices: plain });
    titled.show({ ...preview, choices: preview.choices.filter((each) => !plain.includes(each)) });
  }
  const { choices } = outcome;
  // A move of the initiative order has no event, and is undone by its own id.
  if (choices) showButtons({ ...outcome, event: event ?? Object({ id: outcome.id }), choices });
  // An earlier version of the bridge stored this outcome, without its buttons.
  else if (event) table.query("event", { of: event.id }).then(showButtons, showProblem);

  const time = new Date(outcome.at * 1000).toLocaleTimeString([], { timeStyle: "short" });
  const players = h("div", "", told && playersText(told));
  const hasResult = card.matches(".vtt-miss") || card.querySelector(".vtt-result");
  const isAllSaid = !hasResult && card.querySelectorAll(".vtt-working").length <= FEW;
  const element = h(
    "div",
    `brief ${event?.status ?? ""}${event?.targets ? "" : " single"}${isAllSaid ? " whole" : ""}`,
    card,
    mark,
    h("div", "item offers", titled.element),
    h("div", "more", players, h("time", "hint", time)),
  );

  return {
    element,
    update({ restated, isUndone }) {
      controls.hidden = Boolean(isUndone);
      element.classList.toggle("undone", isUndone || event?.status === "undone");
      if (!restated || restated.text === mark.textContent) return;
      mark.textContent = restated.text;
      if (restated.card) players.replaceChildren(playersText({ cards: [restated.card] }) ?? "");
    },
  };
}

/** @param {string} text */
function fact(text) {
  return h("span", "facts", text);
}

/**
 * What the GM tells the table, which the hit points alone don't say.
 * @param {Outcome["result"] | undefined} result
 */
function savesIn(result) {
  const massive = result?.massive?.saved;
  return [
    result?.resisted && "resisted",
    result?.saving_throw?.saved && "saved",
    typeof massive === "boolean" && `${massive ? "makes" : "fails"} the massive damage save`,
  ].filter(Boolean);
}

/**
 * The bridge gives it no card, as its VTT has shown it already.
 * @param {Outcome} outcome
 */
function handEdit({ event, steps }) {
  const title = h("span", "vtt-title", `${event?.target_name}: sheet set by hand`);
  const lines = steps.map(({ kind, text }) => h("div", `vtt-${kind}`, text));
  return h("div", "vtt-card vtt-notice", h("div", "vtt-head", title), ...lines);
}
