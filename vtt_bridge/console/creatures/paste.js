// A box for stat blocks, which the bridge reads as they are pasted or typed.

import { h } from "../dom.js";
import { field } from "../ui/controls.js";
import { reasonOf } from "../ui/notice.js";
import { asYouType } from "../ui/typing.js";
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
  box.placeholder = "From a web page, a PDF or Hero Lab; or one line: AC 15, hp 20, Fort +3";
  const remarks = h("div", { className: "stack remarks", ariaLive: "polite" });

  asYouType(box, {
    outdate,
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
      remarks.replaceChildren(unreadList(loose) ?? "");
      onRead(readings.slice(0, MOST_SHOWN));
    },
    refuse(error) {
      remarks.replaceChildren(h("p", "problem", reasonOf(error)));
      onRead([]);
    },
  });
  return { element: field("Paste stat blocks", box), remarks };
}
