// Shows the sign-in form or a table.

import { forget, lastPass, remember, takeLinkedPass } from "./keyring.js";
import { shell } from "./shell.js";
import { signInPage } from "./sign-in.js";
import { Table } from "./table.js";
import { ignoreStrayClicks } from "./ui/guards.js";

/** @import { Pass } from "./keyring.js" */

const REFUSED =
  "The bridge refused that table and key. If the key has been replaced, use the new link.";

/** @type {Table | undefined} */
let current;

/** @param {Pass} pass */
function signIn(pass) {
  current?.close();
  const table = new Table(pass);
  table.on("status", (status) => {
    if (status === "open") remember(pass);
    if (status === "refused") signOut(pass, REFUSED);
  });
  document.body.replaceChildren(shell(table, () => signOut(pass)));
  current = table;
}

/**
 * @param {Pass} pass
 * @param {string} [problem]
 */
function signOut(pass, problem) {
  current?.close();
  current = undefined;
  forget(pass);
  askForKey(problem);
}

/** @param {string} [problem] */
function askForKey(problem) {
  document.title = "vtt-bridge";
  document.body.replaceChildren(signInPage(signIn, problem));
}

ignoreStrayClicks();
addEventListener("hashchange", () => {
  const pass = takeLinkedPass();
  if (pass) signIn(pass);
});
// Asking is the only way to learn that a connection died while the phone slept.
document.addEventListener("visibilitychange", () => current?.refresh());

const pass = takeLinkedPass() ?? lastPass();
if (pass) signIn(pass);
else askForKey();
