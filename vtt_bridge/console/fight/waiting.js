// What can't go on without the GM: held events and players' saves, each as it stands now.

import { fold, h, region } from "../dom.js";
import { nameOf } from "../table.js";
import { disableBriefly } from "../ui/guards.js";
import { keyedList } from "../ui/list.js";
import { signed, spoken } from "../words.js";
import { amendButton } from "./amend.js";
import { buttonGroups, groupsAt } from "./buttons.js";
import { gmCard, playersText } from "./card.js";
import { partsOf, secrecyTag } from "./parts.js";

/** @import { ButtonGroup, Part, Preview } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function waitingPanel(table) {
  const list = h("div", { className: "stack", ariaLive: "polite" });
  const show = keyedList(
    list,
    (/** @type {Preview} */ preview) => preview.event.id,
    () => waitingEvent(table),
  );
  const element = region("Waiting for you", "waiting", h("div", "pane", list));
  const count = h("span", "badge");
  element.firstElementChild?.append(count);
  table.on("state", ({ previews }) => {
    element.hidden = !previews.length;
    count.textContent = previews.length > 1 ? String(previews.length) : "";
    show(previews);
  });
  return element;
}

/** @param {Table} table */
function waitingEvent(table) {
  const [card, request, players] = [h("div"), h("div", "ask"), h("div")];
  const [main, more] = [buttonGroups(table, "main"), buttonGroups(table, "more")];
  const amend = amendButton(table);
  const folded = fold("More choices", more.element);
  const element = h(
    "article",
    "item entry",
    card,
    h("div", "actions", request, main.element, h("div", "folds", folded, players, amend.element)),
  );
  let drawn = "";

  /** @param {Preview} preview */
  function update(preview) {
    const asked = partsOf(preview).filter(({ save }) => save);
    const askedIn = (/** @type {ButtonGroup} */ { buttons }) =>
      asked.find(({ target }) => target === buttons[0]?.send.part);
    // Of several, each is asked right above the box for the answer.
    const choices = preview.choices.map((group) => {
      const part = askedIn(group);
      return { ...group, heading: part && saveRequest(table, part) };
    });
    for (const part of [main, more, amend]) part.show({ ...preview, choices });
    folded.hidden = !groupsAt(preview, "more").length;
    const [alone] = asked.filter((part) => !choices.some((group) => askedIn(group) === part));
    request.textContent = alone ? saveRequest(table, alone) : "";
    card.classList.toggle("asking", asked.length > 0);

    const latest = JSON.stringify([preview.cards, preview.choices, preview.event.secret]);
    if (latest === drawn) return;
    drawn = latest;
    card.replaceChildren(gmCard(preview));
    card.querySelector(".vtt-title")?.append(" ", secrecyTag(preview) ?? "");
    players.replaceChildren(playersText(preview) ?? "");
    // A click that is on its way was aimed at what the card said before.
    disableBriefly(element);
  }

  return { element, update };
}

/**
 * @param {Table} table
 * @param {Part} part
 */
function saveRequest(table, { save, target }) {
  if (!save) return "";
  const { kind = "fortitude", sides = 20, bonus, dc } = save;
  const what = kind === "stabilise" ? "to roll to stabilise" : `for a ${spoken(kind)} save`;
  const terms = sides === 100 ? `d100, ${dc} or less` : `d${sides} ${signed(bonus)}, DC ${dc}`;
  return `Ask ${nameOf(table.creature(target))} ${what}: ${terms}`;
}
