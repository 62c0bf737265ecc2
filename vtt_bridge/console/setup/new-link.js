// A table that has just got its key, and the link that its VTT now needs.

import { tableLink } from "../addresses.js";
import { h } from "../dom.js";
import { button, footer, openDialog } from "../ui/controls.js";
import { addressToCopy } from "../ui/copying.js";

/**
 * @param {string} title
 * @param {import("../keyring.js").Pass} pass
 * @param {import("../shell.js").Browser} browser
 * @param {import("../dom.js").Child[]} remarks
 */
export function showNewLink(title, pass, { openTable }, ...remarks) {
  const open = button(`Open ${pass.table}`, () => openTable(pass), "primary");
  openDialog(
    title,
    h(
      "p",
      "",
      "It has a new link. If you play in Foundry, paste this there as the connection string.",
    ),
    addressToCopy("new link", tableLink(pass)),
    ...remarks,
    footer(open),
  );
  open.focus();
}
