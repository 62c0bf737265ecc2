// The library's creatures, to add to the fight, change or remove.

import { openAdding } from "../creatures/add.js";
import { h, region } from "../dom.js";
import { button, command } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";
import { showDone } from "../ui/notice.js";
import { counted } from "../words.js";
import { openLibrarySheet } from "./saving.js";
import { headline, librarySearch } from "./search.js";

/** @import { Reading } from "../creatures/paste.js" */
/** @import { Table } from "../table.js" */

const PAGE = 50;

/** @param {Table} table */
export function libraryList(table) {
  const [list, size] = [h("ul"), h("p", "hint")];
  const show = keyedList(
    list,
    (/** @type {Reading} */ reading) => JSON.stringify(reading),
    (reading) => ({ element: entry(table, reading, search) }),
  );
  const { element, remark, search } = librarySearch(table, PAGE, (readings, { count, more }) => {
    show(readings);
    size.textContent = count
      ? `${counted(count, "creature")} in the library${more ? `; ${PAGE} are shown` : ""}`
      : "Nothing is here yet. Import a file, or press Save to the library on any sheet.";
  });
  return { element: region("Library", "panel stack", element, size, list, remark), search };
}

/**
 * @param {Table} table
 * @param {Reading} reading
 * @param {() => Promise<void>} refresh
 */
function entry(table, reading, refresh) {
  const { sheet, unread } = reading;

  async function putBack() {
    const change = { type: "library", put: [sheet], unread_each: [unread] };
    await table.send(change, `Put ${sheet.name} back in the library`);
    await refresh();
  }

  async function remove() {
    const change = { type: "library", remove: [sheet.name] };
    if (!(await table.send(change, `Remove ${sheet.name} from the library`))) return;
    await refresh();
    showDone(`${sheet.name} is out of the library.`, command("Put back", putBack));
  }

  const added = (/** @type {number} */ count) =>
    showDone(`Added ${counted(count, "creature")} to the Fight tab.`);
  return h(
    "li",
    "item kept",
    h("div", "pick", ...headline(reading)),
    h(
      "div",
      "row",
      button("Add to the fight…", () => openAdding(table, reading, added), "quiet"),
      button("Edit…", () => openLibrarySheet(table, reading, refresh), "quiet"),
      command("Remove", remove, "quiet danger"),
    ),
  );
}
