// Finding a creature in the table's library by its name.

import { readingsOf } from "../creatures/paste.js";
import { h } from "../dom.js";
import { button, field } from "../ui/controls.js";
import { reasonOf } from "../ui/notice.js";
import { asYouType } from "../ui/typing.js";
import { counted } from "../words.js";

/** @import { Reading } from "../creatures/paste.js" */
/** @import { Answers } from "../protocol.js" */
/** @import { Table } from "../table.js" */

const MOST_TO_PICK_FROM = 6;

/**
 * @param {Table} table
 * @param {number} limit
 * @param {(readings: Reading[], answer: Answers["library"]) => void} show
 */
export function librarySearch(table, limit, show) {
  const box = h("input", { type: "search", placeholder: "Part of a name", spellcheck: false });
  const remark = h("p", { className: "hint", ariaLive: "polite" });
  const search = asYouType(box, {
    ask: (name) => table.query("library", { name: name || undefined, limit }),
    show(answer) {
      remark.textContent = box.value.trim() ? remarkOn(answer) : "";
      show(readingsOf(answer), answer);
    },
    refuse: (error) => remark.replaceChildren(reasonOf(error)),
  });
  return { box, element: field("Search the library", box), remark, search };
}

/** @param {Answers["library"]} answer */
function remarkOn({ creatures, more, count }) {
  if (more) return "There are more. Type more of the name.";
  if (creatures.length) return "";
  return count ? "The library has no such name." : "The library is empty. Its tab imports a file.";
}

/**
 * A search whose results are buttons. Enter presses the first.
 * @param {Table} table
 * @param {(reading: Reading) => void} onPick
 */
export function libraryPicker(table, onPick) {
  const list = h("div");
  const { box, element, remark, search } = librarySearch(table, MOST_TO_PICK_FROM, (readings) =>
    list.replaceChildren(...(box.value.trim() ? pickButtons(readings, pick) : [])),
  );

  /** @param {Reading} reading */
  function pick(reading) {
    box.value = "";
    for (const part of [list, remark]) part.replaceChildren();
    onPick(reading);
  }

  box.onkeydown = async ({ key }) => {
    if (key !== "Enter") return;
    await search();
    list.querySelector("button")?.click();
  };
  return { element, results: h("div", "picks", list, remark) };
}

/**
 * @param {Reading[]} readings
 * @param {(reading: Reading) => void} onPick
 */
export function pickButtons(readings, onPick) {
  return readings.map((reading) => {
    const element = button("", () => onPick(reading), "pick");
    element.append(...headline(reading));
    return element;
  });
}

/**
 * Enough to tell a creature from its namesakes.
 * @param {Reading} reading
 */
export function headline({ sheet, unread }) {
  const { name, size = "medium", type = "humanoid", ac, max_hp } = sheet;
  const facts = [
    `${size} ${type}`,
    ac !== undefined && `AC ${ac}`,
    max_hp !== undefined && `${max_hp} hp`,
  ];
  return [
    h("strong", "", name || "No name"),
    h("span", "hint", facts.filter(Boolean).join(" · ")),
    h("span", "badge", unread.length > 0 && `${counted(unread.length, "thing")} to check`),
  ];
}
