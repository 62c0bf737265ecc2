// Signing out forgets the queue too, so the GM is first shown what is in it.

import { h } from "./dom.js";
import { button, footer, openDialog } from "./ui/controls.js";

/**
 * @param {import("./table.js").Table} table
 * @param {() => void} signOut
 */
export function signOutButton({ outbox }, signOut) {
  function discardAndSignOut() {
    outbox.discard();
    signOut();
  }

  function ask() {
    const stay = button("Cancel", () => dialog.close(), "primary");
    const dialog = openDialog(
      "Sign out?",
      h("p", "", "The bridge has not confirmed what is listed here. Signing out discards it."),
      h("ol", "unsent", ...outbox.entries.map(({ label }) => h("li", "", label))),
      footer(stay, button("Discard and sign out", discardAndSignOut, "danger")),
    );
    dialog.classList.add("narrow");
    stay.focus();
  }

  return button("Sign out", () => (outbox.entries.length ? ask() : signOut()), "quiet");
}
