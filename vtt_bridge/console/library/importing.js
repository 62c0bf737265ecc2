// Importing a file of stat blocks. Its bytes go to the bridge as they are, which reads them.

import { unreadList } from "../creatures/sheet.js";
import { h, region } from "../dom.js";
import { isRefusal } from "../link.js";
import { fileButton, upload } from "../ui/files.js";
import { progressPlace } from "../ui/progress.js";
import { counted } from "../words.js";

/** @import { Requests } from "../protocol.js" */
/** @import { Table } from "../table.js" */

const CUT_OFF =
  "The connection was lost on the way. Import the file again: nothing is added twice.";

/**
 * @param {Table} table
 * @param {() => void} onImported
 */
export function importPanel(table, onImported) {
  const progress = progressPlace();
  const choose = fileButton("Choose a file…", "primary", async (file) => {
    await progress.run(`${file.name} was not imported.`, async (report) =>
      summary(file.name, await importFile(table, file, report)),
    );
    onImported();
  });
  const about =
    "A text file of stat blocks, or a CSV with a creature in each row. An import never replaces a creature that you have.";
  return region("Import", "panel stack import", h("p", "hint", about), ...choose, progress.element);
}

/**
 * @param {Table} table
 * @param {File} chosen
 * @param {import("../ui/progress.js").Report} report
 */
async function importFile(table, chosen, report) {
  const file = await upload(table, chosen, report);
  if (!file) throw new Error(CUT_OFF);
  report("Reading…");
  return table
    .ask("import", { file }, ({ done, total }) => report("Reading…", done, total))
    .catch((error) => {
      throw isRefusal(error, "not_found") ? new Error(CUT_OFF) : error;
    });
}

/**
 * @param {string} name
 * @param {Requests["import"]} answer
 */
function summary(name, { added, known, unread, more }) {
  const already = known ? ` Passed over ${counted(known, "repeat")}.` : "";
  const rest = more
    ? [`And ${more.toLocaleString()} more. A creature shows its own when you add it.`]
    : [];
  return [
    h("p", "", h("strong", "", `Added ${counted(added, "creature")} from ${name}.`), already),
    unreadList([...unread, ...rest]) ?? "",
  ];
}
