// Draws the buttons that the bridge sends with an event. What each does is the bridge's business.

import { fold, h } from "../dom.js";
import { command, form, numberBox, offer, submit } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";
import { creatureChoices } from "./creature-menu.js";
import { eventTitle } from "./parts.js";

/** @import { Button, ButtonGroup, Message, Preview, TableEvent } from "../protocol.js" */
/** @import { Table } from "../table.js" */
/** @import { Row } from "../ui/list.js" */

/** @typedef {Pick<Preview, "event" | "choices">} Offer */

/**
 * @param {Offer} offered
 * @param {ButtonGroup["place"]} place
 */
export function groupsAt({ choices }, place) {
  return choices.filter((group) => group.place === place);
}

/**
 * One event's groups for one place. A control lasts while it is offered, with what is typed in it.
 * @param {Table} table
 * @param {ButtonGroup["place"]} place
 */
export function buttonGroups(table, place) {
  const element = h("div", `choices-${place}`);
  const showGroups = keyedList(
    element,
    (/** @type {ButtonGroup & {event: TableEvent}} */ group) => group.title,
    (group) => groupRow(table, group),
  );
  return {
    element,
    /** @param {Offer} offered */
    show(offered) {
      showGroups(groupsAt(offered, place).map((group) => ({ ...group, event: offered.event })));
    },
  };
}

/**
 * @param {Table} table
 * @param {ButtonGroup} first
 * @returns {Row<ButtonGroup & {event: TableEvent}>}
 */
function groupRow(table, { title, place, buttons }) {
  const row = h("div", "row");
  const show = keyedList(
    row,
    (/** @type {Button & {event: TableEvent}} */ { label, asks, then }) =>
      JSON.stringify([label, asks, then]),
    (button) => control(table, button),
  );
  const props = { className: "group", role: "group", ariaLabel: title };
  const caption = h("span", "hint");
  const isOneOfMany = place === "amend" && buttons.some(({ send }) => send.part);
  const titled = isOneOfMany
    ? Object.assign(fold(title, row), { ariaLabel: title })
    : h("div", props, caption, row);
  return {
    element: title ? titled : row,
    update({ heading, buttons, event }) {
      caption.textContent = heading ?? title;
      show(buttons.map((button) => ({ ...button, event })));
    },
  };
}

/**
 * @param {Table} table
 * @param {Button & {event: TableEvent}} first
 * @returns {Row<Button & {event: TableEvent}>}
 */
function control(table, first) {
  const { label, asks, style = "" } = first;
  let latest = first;

  /** @param {unknown} [answer] */
  async function press(answer) {
    const { send, then, event } = latest;
    const message = { ...(asks ? withValue(send, asks.path, answer) : send), of: event.id };
    const what = typeof answer === "number" ? `${label} ${answer}` : label;
    await table.send(message, [what, eventTitle(event)].filter(Boolean).join(": "));
    if (then) await table.send(then, `${label}: don’t ask again`);
  }

  const box =
    asks &&
    (asks.kind === "number"
      ? numberBox(asks.label, { min: String(asks.min ?? ""), max: String(asks.max ?? "") })
      : h("select", { required: true, ariaLabel: asks.label }));

  async function answer() {
    if (!box) return;
    await press(box instanceof HTMLSelectElement ? { id: box.value } : box.valueAsNumber);
    box.value = "";
  }

  const button = box ? submit(label, style) : command(label, press, style);
  return {
    element: box ? form("joined", answer, box, button) : button,
    update(offered) {
      latest = offered;
      button.ariaPressed = offered.on === undefined ? null : String(offered.on);
      if (!(box instanceof HTMLSelectElement)) return;
      const { target, targets = [target] } = offered.event;
      const others = table.targets.filter(({ id }) => !targets.includes(id));
      offer(box, creatureChoices(`${asks?.label}…`, others));
    },
  };
}

/**
 * A copy of the message, with the value at the end of the path.
 * @param {Message} message
 * @param {string[]} path
 * @param {unknown} value
 * @returns {Message}
 */
function withValue(message, [key = "", ...rest], value) {
  const inner = /** @type {Message} */ (message[key] ?? {});
  return { ...message, [key]: rest.length ? withValue(inner, rest, value) : value };
}
