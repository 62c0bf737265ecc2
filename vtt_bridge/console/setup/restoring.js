// Bringing a backup back. It always becomes a new table, so nothing is written over.

import { fold, h, region } from "../dom.js";
import { command } from "../ui/controls.js";
import { fileButton, upload } from "../ui/files.js";
import { keyedList } from "../ui/list.js";
import { progressPlace } from "../ui/progress.js";
import { counted, timeText } from "../words.js";
import { showNewLink } from "./new-link.js";

/** @import { AutomaticBackup, Message, OwnerStatus } from "../protocol.js" */
/** @import { Report } from "../ui/progress.js" */

const ABOUT =
  "A backup comes back as a new table, beside those that you have. Nothing is replaced.";

/** @param {import("../shell.js").Browser} browser */
export function restorePanel(browser) {
  const { owner } = browser;
  const progress = progressPlace();

  /**
   * @param {string} what
   * @param {(report: Report) => Promise<Message>} source
   */
  function restore(what, source) {
    return progress.run(`Could not restore ${what}.`, async (report) => {
      const keys = await source(report);
      report("Restoring…");
      const { name, key, notice } = await owner.change("restore", keys, ({ done, total }) =>
        report("Restoring…", done, total),
      );
      const remark = notice && h("p", "caution", notice);
      const again = h("p", "hint", "If you play in PlanarAlly, join the game from its Setup tab.");
      showNewLink(`Restored as ${name}`, { table: name, key }, browser, remark, again);
      return [];
    });
  }

  /**
   * @param {HTMLElement} list
   * @param {string} className Of its buttons.
   */
  const listIn = (list, className) =>
    keyedList(
      list,
      (/** @type {AutomaticBackup} */ { file, at }) => `${file} ${at}`,
      ({ file, table, at, outcomes }) => {
        const about = h("p", "hint", `${timeText(at)} · ${counted(outcomes, "event")}`);
        const start = () => restore(table, async () => ({ backup: file }));
        const parts = [
          h("div", "", h("strong", "", table), about),
          command(`Restore ${table}`, start, className),
        ];
        return { element: h("li", "", ...parts) };
      },
    );

  const [lost, all] = [h("ul", "listing"), h("ul", "listing")];
  const [showLost, showAll] = [listIn(lost, "primary"), listIn(all, "")];
  const offer = h(
    "div",
    "stack",
    h("p", "", "The latest backup of each table that is gone:"),
    lost,
  );
  const automatic = fold("All automatic backups", all);
  owner.watch(() => {
    const { backups = [], tables = [] } = owner.state ?? {};
    const missed = latestOfTheGone(backups, tables);
    showLost(missed);
    showAll(backups);
    [offer.hidden, automatic.hidden] = [!missed.length, !backups.length];
  });

  const choose = fileButton("Restore from a file…", "", (chosen) =>
    restore(chosen.name, async (report) => ({ file: await upload(owner, chosen, report) })),
  );
  return region(
    "Restore",
    "panel stack",
    h("p", "", ABOUT),
    offer,
    h("div", "row", ...choose),
    automatic,
    progress.element,
  );
}

/**
 * Not of one that is back already, under its old name and with all that it had.
 * @param {AutomaticBackup[]} backups Latest first.
 * @param {OwnerStatus["tables"]} tables
 */
function latestOfTheGone(backups, tables) {
  const gone = backups.filter(({ has_table }) => !has_table);
  return gone
    .filter((each) => each === gone.find(({ table }) => table === each.table))
    .filter(
      (each) => !tables.some((now) => now.name === each.table && now.outcomes >= each.outcomes),
    );
}
