// Arming a call for the next attack, whoever makes it.

import { fold, h, region } from "../dom.js";
import { CALLS } from "../words.js";
import { callButtons } from "./rulings.js";

/** @param {import("../table.js").Table} table */
export function nextAttackPanel(table) {
  const calls = callButtons((change) => {
    const armed = Object.entries({ ...table.state?.next, ...change }).filter(
      ([, value]) => value !== null,
    );
    return table.set({ next: armed.length ? Object.fromEntries(armed) : null });
  });
  table.on("state", ({ next }) => calls.show(next));

  const { sniper, flatFooted, cover, concealment, unseen, touch, hit, critical, noMassive } = CALLS;
  const rarer = [concealment, unseen, touch, hit, critical, noMassive];
  return region(
    "Next attack",
    "panel stack item",
    h("div", "row", ...[sniper, flatFooted, cover].map(calls.add)),
    fold("More calls", h("div", "row", ...rarer.map(calls.add))),
  );
}
