// What only the owner sees: under a table's Setup, or as a page when there is no table to show.

import { h, region } from "../dom.js";
import { button, command, confirmed } from "../ui/controls.js";
import { warnings } from "../warnings.js";
import { counted } from "../words.js";
import { restorePanel } from "./restoring.js";
import { tablesPanel } from "./tables.js";

/** @import { Browser } from "../shell.js" */
/** @import { Table } from "../table.js" */

const icon = (/** @type {number} */ size) =>
  h("img", { src: "console/icon.svg", alt: "", width: size, height: size });

/**
 * @param {Browser} browser
 * @param {Table} table
 */
export function ownersPanels(browser, table) {
  const element = h(
    "div",
    "setup whole",
    h("h2", "whole", "The whole bridge"),
    h("div", "side", tablesPanel(browser, table.name)),
    h("div", "side", restorePanel(browser), stopPanel(browser, table)),
  );
  browser.owner.watch(() => {
    element.hidden = !browser.owner.state;
  });
  return element;
}

/**
 * @param {Browser} browser
 * @param {string} [refusedTable] The one that this browser had open, or tried to open.
 */
export function ownersPage(browser, refusedTable) {
  const { owner } = browser;
  const why = h("p", { className: "caution", role: "status" });
  const lost = h("p", "banner lost", "The bridge can’t be reached. This page goes on trying.");
  const panels = [restorePanel(browser), tablesPanel(browser), stopPanel(browser)];
  const main = h("main", "side alone", why, ...panels);
  owner.watch(() => {
    const isThere = owner.state?.tables.some(({ name }) => name === refusedTable);
    why.textContent = isThere
      ? `The key that this browser had for ${refusedTable} no longer fits. Open the table below.`
      : `The bridge has no table named ${refusedTable}.`;
    [why.hidden, main.hidden, lost.hidden] = [!refusedTable, !owner.state, owner.status !== "lost"];
  });
  owner.refresh();
  document.title = "vtt-bridge";
  const signOut = button("Sign out", browser.signOut, "quiet");
  const bar = h("div", "bar plain", icon(26), h("h1", "", "vtt-bridge"), signOut);
  return h("div", "shell", h("header", "top", bar, lost, warnings(owner)), main);
}

export function stoppedPage() {
  document.title = "vtt-bridge";
  return h(
    "main",
    "sign-in panel stack",
    icon(48),
    h("h1", "", "The bridge has stopped"),
    h("p", "", "You can close this page. To play on, start the bridge again."),
  );
}

/**
 * @param {Browser} browser
 * @param {Table} [table]
 */
function stopPanel({ owner, showStopped }, table) {
  async function stop() {
    const unsent = table?.outbox.entries.length;
    const kept = unsent ? ` This browser keeps the ${counted(unsent, "action")} not yet sent.` : "";
    const question = `No roll is played, at any table, until you start the bridge again.${kept}`;
    if (!(await confirmed(question, "Stop the bridge"))) return;
    await owner.ask("quit", {});
    showStopped();
  }

  const folder = h("code");
  owner.watch(() => {
    folder.textContent = owner.state?.folder ?? "";
  });
  return region(
    "Stopping",
    "panel stack",
    h("p", "", "Each roll is saved as it is made, in the data folder ", folder),
    h("div", "row", command("Stop the bridge…", stop)),
  );
}
