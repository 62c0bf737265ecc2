// Signing a phone in to this table with a QR code.

import { isLoopback, tableLink } from "../addresses.js";
import { h, region } from "../dom.js";
import { command, openDialog } from "../ui/controls.js";
import { addressToCopy } from "../ui/copying.js";

/** @import { Owner } from "../owner.js" */
/** @import { Table } from "../table.js" */

/** The white border that a scanner needs, in modules. */
const QUIET_ZONE = 4;

const OPENING =
  "For that, the bridge opens itself to your Wi-Fi until it stops. If your firewall asks, allow it.";
const UNENCRYPTED = "The connection is not encrypted, so do this only on a network that you trust.";
const ONLY_HERE =
  "This page’s address works only on this computer. The bridge’s owner can let a phone in.";

/**
 * @param {Table} table
 * @param {Owner} owner
 */
export function phonePanel(table, owner) {
  async function showCode() {
    const origin = isLoopback() ? (await owner.change("phone", { on: true })).origin : undefined;
    const link = tableLink(table.pass, origin ?? undefined);
    const { rows } = await table.query("qr", { text: link });
    const dialog = openDialog(
      "Scan this code",
      drawn(rows),
      h("p", "", `It holds this table’s key, so don’t let your players see it.`),
      origin && h("p", "hint", "The phone must be on the same Wi-Fi as this computer."),
      addressToCopy("phone’s link", link),
    );
    dialog.classList.add("narrow", "code");
  }

  const note = h("p", "hint");
  const show = command("Show the QR code", showCode);
  const shut = command("Shut phones out", () => owner.change("phone", { on: false }), "quiet");
  owner.watch(() => {
    const origin = owner.state?.phone;
    const opening = origin ? `The bridge is open to your Wi-Fi at ${origin}.` : OPENING;
    const risk = location.protocol === "http:" ? ` ${UNENCRYPTED}` : "";
    note.textContent = owner.isSignedIn ? opening + risk : ONLY_HERE;
    note.hidden = !isLoopback();
    show.hidden = isLoopback() && !owner.isSignedIn;
    shut.hidden = !(isLoopback() && origin);
  });
  return region(
    "On your phone",
    "panel stack",
    h("p", "", "Scan a QR code, and this table opens on your phone or tablet."),
    note,
    h("div", "row", show, shut),
  );
}

/**
 * Black on white in any theme, a pixel to a module, which the style enlarges.
 * @param {string[]} rows
 */
function drawn(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const canvas = h("canvas", { width: size, height: size, role: "img", ariaLabel: "QR code" });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, size, size);
  pen.fillStyle = "black";
  for (const [y, row] of rows.entries()) {
    for (const [x, module] of [...row].entries()) {
      if (module === "1") pen.fillRect(QUIET_ZONE + x, QUIET_ZONE + y, 1, 1);
    }
  }
  return canvas;
}
