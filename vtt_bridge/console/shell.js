// What surrounds every view: the tabs, the connection light, and what the GM must not forget.

import { banners } from "./banners.js";
import { h } from "./dom.js";
import { ifAllowed } from "./keyring.js";
import { signOutButton } from "./sign-out.js";
import { button } from "./ui/controls.js";
import { showProblem } from "./ui/notice.js";
import { VIEWS } from "./views/index.js";
import { vttLights } from "./vtts.js";

/** @import { Status } from "./link.js" */
/** @import { Table } from "./table.js" */

const TAB_OF = "vtt-bridge.tab.";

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
  const { nav, pages, announce } = tabs(table);
  const main = h("main", { hidden: true }, ...pages);
  table.on("trouble", showProblem);
  table.on("state", ({ waiting }) => {
    main.hidden = false;
    document.title = `${waiting.length ? `(${waiting.length}) ` : ""}${table.name} · vtt-bridge`;
  });
  table.on("state", announce, { once: true });
  const bar = h(
    "div",
    "bar",
    h("img", { src: "console/icon.svg", alt: "", width: 26, height: 26 }),
    h("h1", "", table.name),
    nav,
    light(table),
    vttLights(table),
    signOutButton(table, signOut),
  );
  return h("div", "shell", h("header", "top", bar, ...banners(table)), main);
}

/** @param {Table} table */
function tabs(table) {
  const entries = VIEWS.map((view) => {
    const badge = h("span", "badge");
    const tab = button(view.title, () => open(view), "tab");
    tab.append(badge);
    table.on("state", (state) => badge.replaceChildren(...badgeParts(view.badge?.(state))));
    return { view, tab, page: view.isLive ? view.build(table) : h("div"), isBuilt: view.isLive };
  });

  /** @param {unknown} chosen */
  function open(chosen) {
    for (const { view, tab, page } of entries) {
      page.hidden = view !== chosen;
      tab.ariaCurrent = view === chosen ? "page" : null;
      if (view === chosen) ifAllowed(() => sessionStorage.setItem(TAB_OF + table.name, view.title));
    }
    if (table.state) announce();
    scrollTo(0, 0);
  }

  function announce() {
    const shown = entries.find(({ page }) => !page.hidden);
    if (shown && !shown.isBuilt) {
      const page = shown.view.build(table);
      shown.page.replaceWith(page);
      Object.assign(shown, { page, isBuilt: true });
    }
    shown?.page.dispatchEvent(new Event("open"));
  }

  const last = ifAllowed(() => sessionStorage.getItem(TAB_OF + table.name));
  open(VIEWS.find(({ title }) => title === last) ?? VIEWS[0]);
  return {
    nav: h("nav", "", ...entries.map(({ tab }) => tab)),
    pages: entries.map(({ page }) => page),
    announce,
  };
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
