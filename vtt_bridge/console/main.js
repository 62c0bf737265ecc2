// Shows the sign-in form or a table.

import { forget, keepTabFor, keysOf, lastTable, onForgotten, remember } from "./keyring.js";
import { shell } from "./shell.js";
import { showSignIn, takeLinkedPass } from "./sign-in.js";
import { Table } from "./table.js";
import { ignoreStrayClicks } from "./ui/guards.js";

/** @import { Pass } from "./keyring.js" */

/** @type {Table | undefined} */
let current;

/** @param {Pass} pass Either part may be empty. */
function signIn({ table, key }) {
  if (!table) return askForKey({ table, key }, "Which table is it? Type its name.");
  keepTabFor(table);
  const [first, ...spares] = key ? [key] : keysOf(table);
  if (first) return open({ table, key: first }, spares);
  askForKey({ table, key }, `This browser has no key for ${table}. Paste its key or whole link.`);
}

/**
 * @param {Pass} pass
 * @param {string[]} spares The keys to try next.
 */
function open(pass, spares) {
  current?.close();
  const table = new Table(pass);
  let hasOpened = false;
  table.on("status", (status) => {
    if (status === "open" && !hasOpened) {
      hasOpened = true;
      remember(pass);
    }
    if (status !== "refused") return;
    // In mid-game, a spare that fits would open another campaign without a word.
    const [key, ...rest] = hasOpened ? [] : spares;
    if (key) open({ ...pass, key }, rest);
    else explainRefusal(pass);
  });
  function signOut() {
    forget(pass.table);
    askForKey({ ...pass, key: "" });
  }
  document.body.replaceChildren(shell(table, signOut));
  current = table;
}

/**
 * The bridge doesn't say why, so that nobody can find out which tables it has.
 * @param {Pass} pass
 */
function explainRefusal({ table, key }) {
  const isRemembered = keysOf(table).includes(key);
  const problem = isRemembered
    ? `The bridge refused the key that this browser has for ${table}. If the key has been` +
      " replaced, use the new link. If the bridge was started on another data folder, start it" +
      " on the right one and try again."
    : `The bridge refused that key for ${table}. Check the table’s name and the key. The key may` +
      " have been replaced, or the bridge started on another data folder.";
  askForKey({ table, key: isRemembered ? "" : key }, problem);
}

/**
 * @param {Pass} tried
 * @param {string} [problem]
 */
function askForKey(tried, problem) {
  const isKept = problem && current?.outbox.entries.length;
  current?.close();
  current = undefined;
  showSignIn(signIn, tried, isKept ? `${problem} What you have not yet sent is kept.` : problem);
}

ignoreStrayClicks();
addEventListener("hashchange", () => {
  const pass = takeLinkedPass();
  if (pass) signIn(pass);
});
onForgotten((table) => {
  if (table === current?.name) askForKey({ table, key: "" }, "You signed out in another tab.");
});
// A page that the Back button restores has not heard of a sign-out meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const linked = takeLinkedPass();
const last = { table: lastTable() ?? "default", key: "" };
if (linked) signIn(linked);
else if (keysOf(last.table).length) signIn(last);
else askForKey(last);
