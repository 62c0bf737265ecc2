// Importing a file of stat blocks. Its bytes go to the bridge as they are, which reads them.

import { unreadList } from "../creatures/sheet.js";
import { h, region } from "../dom.js";
import { isRefusal, newId } from "../link.js";
import { button } from "../ui/controls.js";
import { reasonOf } from "../ui/notice.js";
import { counted } from "../words.js";

/** @import { LibraryAnswers } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/** @typedef {(doing: string, done: number, total: number) => void} Report A total of 0 is unknown. */

/** In Base64, this many fit in a frame. */
const PIECE_BYTES = 180_000;
const CUT_OFF =
  "The connection was lost on the way. Import the file again: nothing is added twice.";

/**
 * @param {Table} table
 * @param {() => void} onImported
 */
export function importPanel(table, onImported) {
  const chooser = h("input", { type: "file", hidden: true });
  const choose = button("Choose a file…", () => chooser.click(), "primary");
  const [bar, doing] = [h("progress", { ariaLabel: "Progress" }), h("p", "hint")];
  const result = h("div", { className: "stack", ariaLive: "polite" });

  /** @type {Report} */
  function report(text, done, total) {
    doing.textContent = text;
    if (total) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
  }

  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    choose.disabled = true;
    result.replaceChildren(bar, doing);
    try {
      result.replaceChildren(...summary(file.name, await importFile(table, file, report)));
    } catch (error) {
      const failure = [h("strong", "", `${file.name} was not imported. `), reasonOf(error)];
      result.replaceChildren(h("p", { className: "problem", role: "alert" }, ...failure));
    }
    choose.disabled = false;
    chooser.value = ""; // or the same file couldn't be chosen again
    onImported();
  };

  const about =
    "A text file of stat blocks, or a CSV with a creature in each row. An import never replaces a creature that you have.";
  return region("Import", "panel stack import", h("p", "hint", about), choose, chooser, result);
}

/**
 * @param {Table} table
 * @param {File} chosen
 * @param {Report} report
 */
async function importFile(table, chosen, report) {
  const file = newId();
  let sent = 0;
  do {
    report("Sending…", sent, chosen.size);
    const piece = chosen.slice(sent, sent + PIECE_BYTES);
    const { bytes } = await table.library("upload", { file, data: await inBase64(piece) });
    sent += piece.size;
    // An upload belongs to one connection, so a new one has only the later pieces.
    if (bytes !== sent) throw new Error(CUT_OFF);
  } while (sent < chosen.size);

  report("Reading…", 0, 0);
  return table
    .library("import", { file }, ({ done, total }) => report("Reading…", done, total))
    .catch((error) => {
      throw isRefusal(error, "not_found") ? new Error(CUT_OFF) : error;
    });
}

/** @param {Blob} piece */
async function inBase64(piece) {
  const bytes = new Uint8Array(await piece.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {string} name
 * @param {LibraryAnswers["import"]} answer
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
