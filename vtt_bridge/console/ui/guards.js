// A click must do what the GM aimed at, and do it once.

import { clearNotice, showProblem } from "./notice.js";

/** About how long it takes to notice that something has moved, and hold back a click. */
const REACTION_MS = 450;

/** @type {WeakMap<Element, ReturnType<typeof setTimeout>>} */
const settling = new WeakMap();
let isGuarding = false;

/** Drops the second half of a double click, and a click on an item that has only just moved. */
export function ignoreStrayClicks() {
  addEventListener(
    "click",
    (event) => {
      const button = event.target instanceof Element && event.target.closest("button");
      const byKeyboard = event.detail === 0;
      if (!button || byKeyboard) return;
      if (event.detail > 1 || button.closest(".item[aria-disabled]")) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    { capture: true },
  );
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}

/**
 * Changes the page, and briefly disables every `.item` that appeared or moved because of it.
 * @param {() => void} change
 */
export function guardingMoves(change) {
  // Measuring lays the page out, so a list within a list leaves it to the outer one.
  if (isGuarding) return change();
  const before = itemPlaces();
  isGuarding = true;
  try {
    change();
  } finally {
    isGuarding = false;
  }
  for (const [item, top] of itemPlaces()) if (before.get(item) !== top) disableBriefly(item);
}

/** @param {Element} item */
export function disableBriefly(item) {
  item.ariaDisabled = "true";
  clearTimeout(settling.get(item));
  settling.set(
    item,
    setTimeout(() => item.removeAttribute("aria-disabled"), REACTION_MS),
  );
}

function itemPlaces() {
  const items = [...document.querySelectorAll(".item")];
  return new Map(items.map((item) => [item, Math.round(item.getBoundingClientRect().top)]));
}

/**
 * Runs an action, unless one from the same item is still unanswered, and shows its refusal.
 * @param {Element} source
 * @param {() => unknown} action
 */
export async function attempt(source, action) {
  const scope = source.closest(".item") ?? source;
  if (scope.ariaBusy) return;
  scope.ariaBusy = "true";
  await attemptAtOnce(action);
  scope.ariaBusy = null;
}

/**
 * The same, for what the GM may well do again before the bridge has answered.
 * @param {() => unknown} action
 */
export async function attemptAtOnce(action) {
  clearNotice();
  try {
    await action();
  } catch (error) {
    showProblem(error);
  }
}
