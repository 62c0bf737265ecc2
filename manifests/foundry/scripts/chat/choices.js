// Draws the buttons that the bridge sent with an event. What they are and do is the bridge's affair.

import { h } from "../dom.js";
import { request } from "../requests.js";
import { say } from "../words.js";
import { button, numberBox, row, withPointedTokens } from "./controls.js";

/** @import { Button, ButtonGroup } from "../protocol.js" */

/** @typedef {(value?: number | string) => unknown} Press Takes the number or token asked for. */

const FOLDS = { more: "Card.More", amend: "Card.Amend" };

/**
 * @param {ButtonGroup[]} groups
 * @param {string} event
 * @param {string} seq That of the outcome or preview which the card shows.
 */
export function drawChoices(groups, event, seq) {
  /** @param {string} place */
  const rowsAt = (place) =>
    groups.flatMap((group, g) => {
      if (group.place !== place) return [];
      const controls = group.buttons.map((choice, b) =>
        control(choice, (value) => order(choice, event, `${seq}:${g}.${b}`, value)),
      );
      const isOneOfMany = place === "amend" && group.buttons.some(({ send }) => send.part);
      if (isOneOfMany) return [fold(group.title, row(...controls))];
      return [row(group.title !== "" && h("span", "vtt-lead", group.title), ...controls)];
    });
  const folds = Object.entries(FOLDS).flatMap(([place, key]) => {
    const rows = rowsAt(place);
    return rows.length ? [fold(say(key), ...rows)] : [];
  });
  return [...rowsAt("main"), ...folds];
}

/**
 * @param {string} title
 * @param {HTMLElement[]} rows
 * @returns {HTMLElement}
 */
function fold(title, ...rows) {
  return h("details", "vtt-fold", h("summary", "", title), ...rows);
}

/**
 * Two GMs who press the same button give one order, as they make the same id. A card that has been
 * drawn again has another `seq`, so its buttons can be pressed again.
 * @param {Button} choice
 * @param {string} event
 * @param {string} position
 * @param {number | string} [value]
 */
function order({ send, asks, then: followUp }, event, position, value = "") {
  const id = `button:${position}:${event}:${value}`;
  return request({
    command: { ...send, id, of: event },
    ...(asks && { answer: { path: asks.path, value } }),
    ...(followUp && { followUp: { ...followUp, id: `${id}:then` } }),
  });
}

/**
 * @param {Button} choice
 * @param {Press} press
 */
function control({ label, on, style, asks }, press) {
  /** @param {() => unknown} action */
  const drawn = (action) => {
    const element = button(label, action, on);
    if (style) element.classList.add(`vtt-${style}`);
    return element;
  };
  if (!asks) return drawn(press);
  if (asks.kind === "creature") {
    const pointing = drawn(() => withPointedTokens(([token]) => press(token), 1));
    return Object.assign(pointing, { title: say("Notice.PointAtOne") });
  }
  return numberBox(asks, drawn, press);
}
