import { guardingMoves } from "./guards.js";

/**
 * @template Item
 * @typedef {{element: HTMLElement, update?: (item: Item) => void}} Row
 */

/**
 * Keeps a container's children in step with a list. A row lives as long as its key does, so
 * whatever the GM has typed, opened or focused in it stays.
 * @template Item
 * @param {HTMLElement} container
 * @param {(item: Item) => unknown} keyOf
 * @param {(item: Item) => Row<Item>} build
 * @returns {(items: Item[]) => void}
 */
export function keyedList(container, keyOf, build) {
  /** @type {Map<unknown, Row<Item>>} */
  let rows = new Map();

  /** @param {Item[]} items */
  function arrange(items) {
    const earlier = rows;
    rows = new Map(items.map((item) => [keyOf(item), earlier.get(keyOf(item)) ?? build(item)]));
    for (const [key, row] of earlier) if (!rows.has(key)) row.element.remove();
    for (const item of items) rows.get(keyOf(item))?.update?.(item);
    [...rows.values()].forEach(({ element }, index) => {
      const occupant = container.children.item(index);
      if (occupant !== element) container.insertBefore(element, occupant);
    });
  }

  return (items) => {
    const focused = document.activeElement;
    const hadFocus = focused instanceof HTMLElement && container.contains(focused);
    guardingMoves(() => arrange(items));
    if (hadFocus && document.activeElement !== focused) {
      // Never the next row's button, which a second key press would set off.
      const heir = focused.isConnected
        ? focused
        : container.closest("section")?.querySelector("h2");
      heir?.focus({ preventScroll: true });
    }
  };
}
