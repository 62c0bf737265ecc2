// A box for stat blocks, which the bridge reads as they are pasted or typed.

import { h } from "../dom.js";
import { field } from "../ui/controls.js";
import { reasonOf } from "../ui/notice.js";
import { asYouType, isPaste } from "../ui/typing.js";
import { unreadList } from "./sheet.js";

/** @import { Readings, Sheet } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/** @typedef {{sheet: Sheet, unread: string[]}} Reading */

const MOST_SHOWN = 40;
const NOTHING = { creatures: [], unread: [], unread_each: [] };

/**
 * @param {Readings} answer
 * @returns {Reading[]}
 */
export function readingsOf({ creatures, unread_each }) {
  return creatures.map((sheet, index) => ({ sheet, unread: unread_each[index] ?? [] }));
}

/**
 * @param {Table} table
 * @param {(readings: Reading[]) => void} onRead
 * @param {() => void} [outdate] The text has changed, and is yet to be read.
 */
export function pasteBox(table, onRead, outdate) {
  const box = h("textarea", { rows: 3, spellcheck: false, autofocus: true });
  box.placeholder =
    "From a web page, a PDF or Hero Lab.\nOr type a line: Orc: AC 13, hp 5, Fort +3";
  box.addEventListener("input", (event) => {
    // Or the next block to be pasted would begin on this one's last line.
    const isAtEnd = box.selectionEnd === box.value.length;
    if (isPaste(event) && isAtEnd && !box.value.endsWith("\n")) box.value += "\n";
  });
  const bar = h("progress", { ariaLabel: "Reading", hidden: true });
  const remarks = h("div", { className: "stack remarks", ariaLive: "polite" });

  asYouType(box, {
    outdate() {
      bar.hidden = false;
      outdate?.();
    },
    ask: async (text) => (text ? table.query("stat_block", { text }) : NOTHING),
    show(answer) {
      const readings = readingsOf(answer);
      const owned = answer.unread_each.flat();
      const loose = answer.unread.filter((one) => !owned.includes(one));
      if (readings.length > MOST_SHOWN) {
        loose.push(
          `Only the first ${MOST_SHOWN} of ${readings.length} creatures are shown. The Library tab imports a whole file.`,
        );
      }
      settle(readings.slice(0, MOST_SHOWN), unreadList(loose));
    },
    refuse: (error) => settle([], h("p", "problem", reasonOf(error))),
  });

  /**
   * @param {Reading[]} readings
   * @param {HTMLElement} [remark]
   */
  function settle(readings, remark) {
    bar.hidden = true;
    remarks.replaceChildren(remark ?? "");
    onRead(readings);
  }

  return { element: h("div", "paste", field("Paste stat blocks", box), bar), remarks };
}
