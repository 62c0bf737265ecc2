// What surrounds every view: the tabs, the connection light, and what the GM must not forget.

import { banners } from "./banners.js";
import { h } from "./dom.js";
import { keepView, lastView } from "./keyring.js";
import { signOutButton } from "./sign-out.js";
import { button } from "./ui/controls.js";
import { showProblem } from "./ui/notice.js";
import { VIEWS } from "./views/index.js";
import { vttLights } from "./vtts.js";

/** @import { Status } from "./link.js" */
/** @import { Table } from "./table.js" */

/**
 * What outlasts a table.
 * @typedef {object} Browser
 * @property {import("./owner.js").Owner} owner
 * @property {(pass: import("./keyring.js").Pass) => void} openTable Without a key,
 *   it uses those that are remembered.
 * @property {() => void} signOut
 * @property {() => void} showStopped
 */

/** @typedef {Browser & {openTab: (title: string) => void}} Visit */

/** @type {Record<Status, string>} */
const STATUSES = {
  connecting: "Connecting",
  open: "Connected",
  lost: "Reconnecting",
  standby: "Waiting",
  refused: "Refused",
  blocked: "Blocked",
  closed: "Signed out",
};

/**
 * @param {Table} table
 * @param {Browser} browser
 */
export function shell(table, browser) {
  const main = h("main", { hidden: true });
  const { nav, visit } = tabs(table, browser, main);
  table.on("trouble", showProblem);
  table.on("state", ({ waiting }) => {
    document.title = `${waiting.length ? `(${waiting.length}) ` : ""}${table.name} · vtt-bridge`;
  });
  const bar = h(
    "div",
    "bar",
    h("img", { src: "console/icon.svg", alt: "", width: 26, height: 26 }),
    h("h1", "", table.name),
    nav,
    light(table),
    vttLights(table),
    signOutButton(table, browser.signOut),
  );
  return h("div", "shell", h("header", "top", bar, ...banners(table, visit)), main);
}

/**
 * @param {Table} table
 * @param {Browser} browser
 * @param {HTMLElement} main It gets their pages, and shows once the table is known.
 */
function tabs(table, browser, main) {
  const visit = { ...browser, openTab };
  const entries = VIEWS.map((view) => {
    const badge = h("span", "badge");
    const tab = button(view.title, () => openTab(view.title), "tab");
    tab.append(badge);
    table.on("state", (state) => badge.replaceChildren(...badgeParts(view.badge?.(state))));
    const page = view.isLive ? view.build(table, visit) : h("div");
    return { view, tab, page, isBuilt: view.isLive };
  });
  const shown = () => entries.find(({ tab }) => tab.ariaCurrent);

  /** @param {string} title */
  function openTab(title) {
    for (const { view, tab, page } of entries) {
      page.hidden = view.title !== title;
      tab.ariaCurrent = view.title === title ? "page" : null;
    }
    keepView(table.name, title);
    announce();
    scrollTo(0, 0);
  }

  function announce() {
    const entry = table.state && shown();
    if (!entry) return;
    main.hidden = false;
    if (!entry.isBuilt) {
      const page = entry.view.build(table, visit);
      entry.page.replaceWith(page);
      Object.assign(entry, { page, isBuilt: true });
    }
    entry.page.dispatchEvent(new Event("open"));
  }

  async function begin() {
    if (shown()) return announce();
    const first = (await isUnplayed(table).catch(() => false)) ? "Setup" : "Fight";
    if (!shown()) openTab(first);
  }

  main.append(...entries.map(({ page }) => page));
  const last = lastView(table.name);
  if (last && VIEWS.some(({ title }) => title === last)) openTab(last);
  table.on("state", begin, { once: true });
  return { nav: h("nav", "", ...entries.map(({ tab }) => tab)), visit };
}

/**
 * Choosing its rules is not yet playing.
 * @param {Table} table
 */
async function isUnplayed(table) {
  if (table.creatures.length) return false;
  const { outcomes } = await table.query("outcomes");
  return outcomes.every(({ answers }) => answers === "set");
}

/** Of "3 waiting", a narrow bar shows only the 3. */
function badgeParts(text = "") {
  const [count, ...words] = text.split(" ");
  return count ? [` ${count}`, h("span", "wordy", ` ${words.join(" ")}`)] : [];
}

/** @param {Table} table */
function light(table) {
  const label = h("span", "", STATUSES.connecting);
  const element = h("span", { className: "light", role: "status" }, label);
  table.on("status", (status) => {
    element.dataset.status = status;
    label.textContent = STATUSES[status];
    label.classList.toggle("wordy", status === "open");
  });
  return element;
}
