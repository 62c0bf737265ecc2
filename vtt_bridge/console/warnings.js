// What befell the journal or the owner's key. Each stays until it is dismissed in this browser.

import { h } from "./dom.js";
import { ifAllowed } from "./keyring.js";
import { OWNER_REFUSED } from "./owner.js";
import { button } from "./ui/controls.js";
import { keyedList } from "./ui/list.js";

/** @import { Warning } from "./protocol.js" */

const DISMISSED = "vtt-bridge.dismissed.";

/**
 * @param {import("./owner.js").Owner} owner
 * @param {import("./table.js").Table} [table]
 */
export function warnings(owner, table) {
  const element = h("div", "warnings");
  /** @type {Warning[]} */
  let ofTheTable = [];
  /** For a browser that stores nothing. */
  const dismissed = new Set();
  const isDue = (/** @type {Warning} */ { id }) =>
    !dismissed.has(id) && !ifAllowed(() => localStorage.getItem(DISMISSED + id));

  /** @param {Warning} warning */
  function row({ id, text }) {
    return {
      element: banner(text, () => {
        dismissed.add(id);
        ifAllowed(() => localStorage.setItem(DISMISSED + id, "yes"));
        show();
      }),
    };
  }

  const list = h("div");
  const showList = keyedList(list, ({ id }) => id, row);
  const refused = banner(OWNER_REFUSED, () => refused.remove());

  function show() {
    showList([...ofTheTable, ...(owner.state?.warnings ?? [])].filter(isDue));
    refused.hidden = owner.status !== "refused";
  }

  owner.watch(show);
  table?.on("warnings", (heard) => {
    ofTheTable = heard;
    show();
  });
  element.append(list, refused);
  return element;
}

/**
 * @param {string} text
 * @param {() => void} dismiss
 */
function banner(text, dismiss) {
  const words = h("span", "", text);
  return h("p", { className: "banner", role: "alert" }, words, button("Dismiss", dismiss));
}
