// What surrounds every view: the tabs, the connection light, and what the GM must not forget.

import { banners } from "./banners.js";
import { h } from "./dom.js";
import { button } from "./ui/controls.js";
import { showProblem } from "./ui/notice.js";
import { VIEWS } from "./views/index.js";
import { vttLights } from "./vtts.js";

/** @import { Status } from "./link.js" */
/** @import { Table } from "./table.js" */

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
 * @param {() => void} signOut
 */
export function shell(table, signOut) {
  const { nav, pages } = tabs(table);
  const main = h("main", { hidden: true }, ...pages);
  table.on("trouble", showProblem);
  table.on("state", ({ waiting }) => {
    main.hidden = false;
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
    button("Sign out", signOut, "quiet"),
  );
  return h("div", "", h("header", "top", bar, ...banners(table)), main);
}

/** @param {Table} table */
function tabs(table) {
  const entries = VIEWS.map((view) => {
    const badge = h("span", "badge");
    const tab = button(view.title, () => open(view), "tab");
    tab.append(badge);
    table.on("state", (state) => badge.replaceChildren(view.badge?.(state) || ""));
    return { view, tab, page: view.build(table) };
  });

  /** @param {unknown} chosen */
  function open(chosen) {
    for (const { view, tab, page } of entries) {
      page.hidden = view !== chosen;
      tab.ariaCurrent = view === chosen ? "page" : null;
      if (view === chosen) page.dispatchEvent(new Event("open"));
    }
    scrollTo(0, 0);
  }

  open(VIEWS[0]);
  return {
    nav: h("nav", "", ...entries.map(({ tab }) => tab)),
    pages: entries.map(({ page }) => page),
  };
}

/** @param {Table} table */
function light(table) {
  const element = h("span", { className: "light", role: "status" }, STATUSES.connecting);
  table.on("status", (status) => {
    element.dataset.status = status;
    element.textContent = STATUSES[status];
  });
  return element;
}
