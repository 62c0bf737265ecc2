// Shows the sign-in form, a table, or the owner's page that has none.

import {
  forget,
  keepTabFor,
  keysOf,
  lastTable,
  onForgotten,
  onOwnerForgotten,
  ownersKey,
  remember,
} from "./keyring.js";
import { OWNER_REFUSED, Owner } from "./owner.js";
import { ownersPage, stoppedPage } from "./setup/pages.js";
import { shell } from "./shell.js";
import { showSignIn, takeLinkedPass } from "./sign-in.js";
import { Table } from "./table.js";
import { ignoreStrayClicks } from "./ui/guards.js";

/** @import { Pass } from "./keyring.js" */

/** @type {Table | undefined} */
let current;
const owner = new Owner();
/** @type {import("./shell.js").Browser} */
const browser = { owner, openTable: signIn, signOut, showStopped };

/** @param {import("./sign-in.js").Linked} pass Any part may be empty. */
function signIn({ table, key, owner: ownersOwn }) {
  if (ownersOwn) {
    leave();
    owner.signIn(ownersOwn);
    if (!table) return showOwnersPage(lastPass());
  }
  if (!table) return askForKey({ table, key }, "Which table is it? Type its name.");
  keepTabFor(table);
  const [first, ...spares] = key ? [key] : keysOf(table);
  if (first) return open({ table, key: first }, spares);
  if (owner.isSignedIn) return showOwnersPage({ table, key });
  askForKey({ table, key }, `This browser has no key for ${table}. Paste its key or whole link.`);
}

/**
 * @param {Pass} pass
 * @param {string[]} spares The keys to try next.
 */
function open(pass, spares) {
  leave();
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
  document.body.replaceChildren(shell(table, browser));
  current = table;
}

/**
 * The bridge doesn't say why, so that nobody can find out which tables it has.
 * @param {Pass} pass
 */
function explainRefusal({ table, key }) {
  if (owner.isSignedIn) return showOwnersPage({ table, key: "" }, table);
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
  leave();
  showSignIn(signIn, tried, isKept ? `${problem} What you have not yet sent is kept.` : problem);
}

/**
 * @param {Pass} tried For the sign-in form, if the owner's key is no good either.
 * @param {string} [refusedTable]
 */
function showOwnersPage(tried, refusedTable) {
  leave();
  document.body.replaceChildren(ownersPage(browser, refusedTable));
  owner.watch(() => {
    if (!owner.isSignedIn) askForKey(tried, owner.status === "refused" ? OWNER_REFUSED : undefined);
  });
}

function signOut() {
  const table = current?.name;
  if (table) forget(table);
  askForKey({ table: table ?? lastPass().table, key: "" });
  owner.signOut();
}

function showStopped() {
  leave();
  owner.close();
  document.body.replaceChildren(stoppedPage());
}

function leave() {
  owner.unwatch();
  current?.close();
  current = undefined;
}

function lastPass() {
  return { table: lastTable() ?? "default", key: "" };
}

ignoreStrayClicks();
addEventListener("hashchange", () => {
  const pass = takeLinkedPass();
  if (pass) signIn(pass);
});
onForgotten((table) => {
  if (table === current?.name) askForKey({ table, key: "" }, "You signed out in another tab.");
});
onOwnerForgotten(() => owner.close());
// A page that the Back button restores has not heard of a sign-out meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const [linked, last] = [takeLinkedPass(), lastPass()];
if (ownersKey() && !linked?.owner) owner.signIn(ownersKey());
if (linked) signIn(linked);
else if (keysOf(last.table).length || owner.isSignedIn) signIn(last);
else askForKey(last);
