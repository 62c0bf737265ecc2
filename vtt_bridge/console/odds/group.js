// Several of the table's creatures, as they now stand. The PCs are ticked to begin with.

import { h } from "../dom.js";
import { creatureChoices } from "../fight/creature-menu.js";
import { nameOf } from "../table.js";
import { counted } from "../words.js";

const MOST_NAMED = 6;

/** @param {import("../table.js").Table} table */
export function groupPicker(table) {
  const group = h("div", { className: "ticks", role: "group", ariaLabel: "Targets" });
  /** What the GM has ticked or unticked, by id. @type {Map<string, boolean>} */
  const calls = new Map();
  const isTicked = (/** @type {string} */ id) => calls.get(id) ?? table.creature(id).role === "pc";
  const choices = () => creatureChoices("", table.targets).slice(1);
  let offered = "";

  table.on("state", () => {
    const offer = JSON.stringify(choices().map(([id, name]) => [id, name, isTicked(id)]));
    if (offer === offered) return;
    offered = offer;
    const ticks = choices().map(([id, name]) => {
      const box = h("input", { type: "checkbox", checked: isTicked(id) });
      box.onchange = () => calls.set(id, box.checked);
      return h("label", "check", box, name);
    });
    group.replaceChildren(...ticks);
    if (!ticks.length) group.append(h("p", "hint", "Add creatures on the Fight tab first."));
  });

  /** Under the names on their ticks, which tell namesakes apart. */
  const read = () =>
    choices().flatMap(([id, name]) => (isTicked(id) ? { ...table.creature(id), name } : []));

  return {
    element: group,
    read,
    describe() {
      const names = read().map(nameOf);
      return names.length > MOST_NAMED ? counted(names.length, "target") : names.join(", ");
    },
  };
}
