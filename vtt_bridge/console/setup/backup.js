// Downloading this table as one file.

import { h, region } from "../dom.js";
import { command } from "../ui/controls.js";
import { fromBase64, save } from "../ui/files.js";
import { progressPlace } from "../ui/progress.js";

/** @import { Table } from "../table.js" */

const ABOUT =
  "A backup is one file with this table’s history, creatures, library and rules. Keep one away" +
  " from the bridge’s computer, in case that is lost.";

/** @param {Table} table */
export function backupPanel(table) {
  const progress = progressPlace();
  const download = () =>
    progress.run("No backup was downloaded.", async (report) => {
      const name = `${table.name}-${today()}.backup`;
      save(name, await fetchBackup(table, report));
      return [h("p", "hint", `Downloaded ${name}`)];
    });
  const start = h("div", "row", command("Download a backup", download));
  return region("Backup", "panel stack", h("p", "", ABOUT), start, progress.element);
}

/**
 * @param {Table} table
 * @param {import("../ui/progress.js").Report} report
 */
async function fetchBackup(table, report) {
  /** @type {Blob[]} */
  const pieces = [];
  const listening = new AbortController();
  // After a lost connection, the bridge starts over.
  table.on("status", () => pieces.splice(0), { signal: listening.signal });
  report("Making the backup…");
  const { bytes } = await table
    .query("backup", {}, ({ done, total, data }) => {
      report(data ? "Downloading…" : "Making the backup…", done, total);
      if (data) pieces.push(new Blob([fromBase64(data)]));
    })
    .finally(() => listening.abort());
  const file = new Blob(pieces, { type: "application/octet-stream" });
  if (file.size !== bytes) throw new Error("Part of it was lost on the way. Try again.");
  return file;
}

/** As 2026-03-14, by the GM's own clock. */
function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}
