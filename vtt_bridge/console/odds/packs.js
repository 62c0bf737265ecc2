// Which packs to compare, and the book to put under them.

import { h } from "../dom.js";
import { field, offer, select } from "../ui/controls.js";
import { OWN_RULES, packLabel } from "../words.js";

/** @import { Choice } from "../ui/controls.js" */

const MOST_PACKS = 6;
/** No pack has this name, so it stands for the table's own rules. */
const OWN = "";
/** They differ over the example attack, so the first answer has something to show. */
const EXAMPLES = ["alternity", "srd35"];

/** @param {import("../table.js").Table} table */
export function packPicker(table) {
  const group = h("div", { className: "ticks", role: "group", ariaLabel: "Packs" });
  const book = select([]);
  const boxes = () => [...group.querySelectorAll("input")];
  const ticked = () => boxes().flatMap((box) => (box.checked ? box.value : []));
  let offered = "";

  function checkCount() {
    const count = ticked().length;
    const fits = count > 0 && count <= MOST_PACKS;
    boxes()[0]?.setCustomValidity(fits ? "" : `Tick from 1 to ${MOST_PACKS} packs.`);
  }
  group.onchange = checkCount;

  table.on("rules", ({ packs, books }) => {
    const named = books.map(({ name }) => /** @type {Choice} */ ([name, name]));
    offer(book, [["", "Each pack’s own"], ...named]);
    if (offered === JSON.stringify(packs)) return;

    const other = EXAMPLES.find((name) => name !== table.state?.settings.rules);
    const chosen = offered ? ticked() : [OWN, other];
    offered = JSON.stringify(packs);

    /** @type {(value: string, label: string, title: string) => HTMLElement} */
    const chip = (value, label, title) => {
      const box = h("input", { type: "checkbox", value, checked: chosen.includes(value) });
      return h("label", { className: "check", title }, box, label);
    };
    group.replaceChildren(
      chip(OWN, OWN_RULES, "The pack, book and changes that you play with"),
      ...packs.map((pack) => chip(pack.name, packLabel(pack), pack.description)),
    );
    checkCount();
  });

  return {
    element: h("div", "stack", group, field("Book under the house packs", book)),
    read: () => ({ packs: ticked().map((name) => name || null), book: book.value || null }),
  };
}
