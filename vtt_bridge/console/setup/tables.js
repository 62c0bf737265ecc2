// The owner's list of tables.

import { h, region } from "../dom.js";
import { forget, keepView } from "../keyring.js";
import { button, command, confirmed, form, submit } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";
import { showDone } from "../ui/notice.js";
import { counted } from "../words.js";
import { showNewLink } from "./new-link.js";

/** @import { OwnerStatus } from "../protocol.js" */
/** @import { Browser } from "../shell.js" */

/** @typedef {OwnerStatus["tables"][number]} Listed */

/**
 * @param {Browser} browser
 * @param {string} [current] The one that is open.
 */
export function tablesPanel(browser, current) {
  const { owner, openTable } = browser;
  const list = h("ul", "listing");
  const show = keyedList(
    list,
    (/** @type {Listed} */ { name, key }) => `${name} ${key}`,
    (listed) => tableRow(listed, browser, listed.name === current),
  );
  owner.watch(() => show(owner.state?.tables ?? []));

  const name = h("input", { required: true, autocapitalize: "none", spellcheck: false });
  Object.assign(name, { ariaLabel: "The new table’s name", placeholder: "e.g. friday-night" });
  async function add() {
    const added = await owner.change("add_table", { name: name.value.trim() });
    keepView(added.name, "Setup");
    openTable({ table: added.name, key: added.key });
  }

  return region(
    "Tables",
    "panel stack",
    h("p", "", "A table is one group’s campaign, with its own rules, history and key."),
    list,
    h("p", "empty", "There are none yet."),
    form("joined adding", add, name, submit("Add a table")),
  );
}

/**
 * @param {Listed} listed
 * @param {Browser} browser
 * @param {boolean} isOpen
 * @returns {import("../ui/list.js").Row<Listed>}
 */
function tableRow({ name, key }, browser, isOpen) {
  const { owner, openTable } = browser;

  async function replaceKey() {
    const question = `The present link of ${name} stops working at once, in Foundry and on your phone too, until you give them the new one. Do this if a player has seen the link.`;
    if (!(await confirmed(question, "Replace the key"))) return;
    const pass = { table: name, key: (await owner.change("replace_key", { name })).key };
    if (isOpen) openTable(pass);
    showNewLink(`The key of ${name} is replaced`, pass, browser);
  }

  async function remove() {
    const question = `This takes away ${name} with its whole history, library and rules, and disconnects whoever is playing at it. A last backup is kept, from which you can restore it.`;
    if (!(await confirmed(question, `Remove ${name}`))) return;
    const { backup } = await owner.change("remove_table", { name });
    forget(name);
    if (isOpen) openTable({ table: name, key: "" });
    showDone(`The table ${name} is removed. Its last backup is ${backup}`);
  }

  const about = h("p", "hint");
  const controls = [
    isOpen
      ? h("span", "hint here", "Open now")
      : button("Open", () => openTable({ table: name, key })),
    command("Replace the key…", replaceKey, "quiet"),
    command("Remove…", remove, "quiet danger"),
  ];
  return {
    element: h(
      "li",
      { ariaLabel: name },
      h("div", "", h("strong", "", name), about),
      h("div", "row", ...controls),
    ),
    update({ rules, outcomes }) {
      about.textContent = `${rules} · ${counted(outcomes, "event")}`;
    },
  };
}
