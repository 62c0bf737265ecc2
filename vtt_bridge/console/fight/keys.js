// Playing without a mouse. A control with `aria-keyshortcuts` is pressed, or entered, by that key.

import { h } from "../dom.js";
import { button, openDialog } from "../ui/controls.js";

/** @import { Plan } from "./plan.js" */

const HELP = {
  "N, B, L": "Next turn, back a turn, and delay",
  "1 to 9": "Choose one of the creature’s attacks",
  "↑ ↓, Enter": "Go to a target, and attack it or pick it",
  "← →": "Go between a creature’s name and its button",
  G: "Go, once an area’s targets are picked",
  "F, C, V, P, X, S": "Flanking, charge, cover, Power Attack, sniper shot and secret",
  M: "Several targets",
  D: "Type a player’s dice. Enter then goes to the targets",
  "T, E, A": "Type any other line, give an effect, or damage or heal the one who is acting",
  "W, U": "Go to what waits for you, or to the newest card’s Undo",
  Escape: "Leave a box, cancel a choice, or go back to the one whose turn it is",
};

/**
 * @param {HTMLElement} page
 * @param {Plan} plan
 */
export function keyboard(page, plan) {
  /** @type {(selector: string) => HTMLElement[]} */
  const all = (selector) =>
    [...page.querySelectorAll(selector)].flatMap((each) =>
      each instanceof HTMLElement && each.checkVisibility() ? each : [],
    );

  /** @type {Record<string, (focused: Element) => void>} */
  const own = {
    ArrowUp: (focused) => walk(focused, -1),
    ArrowDown: (focused) => walk(focused, 1),
    ArrowLeft: (focused) => beside(focused, ".who"),
    ArrowRight: (focused) => beside(focused, ".aim"),
    Escape: () => (plan.intent.chosen ? plan.choose(undefined) : plan.backToTheTurn()),
    D: () => plan.dice.focus(),
    W: () => all(".waiting .entry:has(.asking) input").concat(all(".waiting button"))[0]?.focus(),
    U: () => all(".feed .choices-main button")[0]?.focus(),
  };

  /** @type {(focused: Element, step: number) => void} */
  function walk(focused, step) {
    const column = all(focused.matches(".who") ? ".who" : ".aim:enabled");
    const at = column.indexOf(/** @type {HTMLElement} */ (focused));
    if (at < 0) focusTargets(plan);
    else column.at((at + step) % column.length)?.focus();
  }

  // Or Enter would have the next creature attack whomever the last one did, friend or not.
  let awaitsATurn = false;
  plan.onChange(() => {
    if (!awaitsATurn || !plan.actor) return;
    awaitsATurn = false;
    if (!document.activeElement?.matches("input, dialog *")) focusTargets(plan);
  });

  // A target's button may mean something else after a roll, so a second Enter must not find it.
  let { rolls } = plan;
  plan.onChange(() => {
    const list = document.activeElement?.closest(".order");
    if (rolls !== plan.rolls) list?.querySelector("h2")?.focus({ preventScroll: true });
    rolls = plan.rolls;
  });

  /** @param {KeyboardEvent} event */
  function press(event) {
    const focused = document.activeElement ?? document.body;
    const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    if (focused.matches("input:not([type=checkbox]), select, textarea")) {
      const leaves = key === "Escape" || (key === "Enter" && plan.dice.element.contains(focused));
      if (leaves) focusTargets(plan);
      return leaves;
    }
    const [control] = /^[1-9]$/.test(key)
      ? all(".stored .whole").slice(Number(key) - 1)
      : all(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
    if (control && !event.repeat) control[control.matches("input") ? "focus" : "click"]();
    awaitsATurn ||= Boolean(control?.closest(".turns"));
    own[key]?.(focused);
    return Boolean(control || own[key]);
  }

  addEventListener("keydown", function listen(event) {
    if (!page.isConnected) return removeEventListener("keydown", listen);
    const isElsewhere = page.hidden || document.querySelector("dialog[open]");
    if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    if (press(event)) event.preventDefault();
  });
}

export function helpButton() {
  const rows = Object.entries(HELP).flatMap(([keys, use]) => [h("dt", "", keys), h("dd", "", use)]);
  const element = button("Keys", () => openDialog("Keys", h("dl", "keys", ...rows)), "quiet");
  element.ariaKeyShortcuts = "?";
  return element;
}

/** @param {Plan} plan */
export function focusTargets(plan) {
  const likely = likelyTarget(plan);
  const rows = [...document.querySelectorAll(".creature")];
  const row = rows.find((each) => each.getAttribute("data-id") === likely) ?? rows[0];
  if (row) beside(row, ".aim");
}

/**
 * Its last target, or else a foe, or for a cure a friend.
 * @param {Plan} plan
 */
function likelyTarget(plan) {
  const isPc = (/** @type {string} */ id) => plan.table.creature(id).role === "pc";
  const isForAFoe = ["Attack", "Damage"].includes(plan.option?.verb ?? "");
  const open = plan.table.targets.filter(({ id }) => plan.canAimAt(id));
  const suited = open.filter(({ id }) => (isPc(id) !== isPc(plan.actor ?? "")) === isForAFoe);
  const standing = suited.filter(({ state = "up" }) => state === "up");
  const last = standing.find(({ id }) => id === plan.intent.habit?.target);
  return (last ?? standing[0] ?? suited[0] ?? open[0])?.id;
}

/**
 * @param {Element} within
 * @param {string} selector
 */
function beside(within, selector) {
  const row = within.closest(".creature");
  const control = row?.querySelector(`${selector}:enabled`) ?? row?.querySelector(".who");
  if (control instanceof HTMLElement) control.focus();
}
