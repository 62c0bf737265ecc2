// The table's own settings: its pack, and how much the bridge does unasked.

import { fold, h, region } from "../dom.js";
import { boundSelect, boundSwitch } from "../ui/bound.js";
import { field, form, offer, submit } from "../ui/controls.js";
import { isBook, isFaulty, packLabel, valueText } from "../words.js";

/** @import { Described, Settings } from "../protocol.js" */
/** @import { Table } from "../table.js" */
/** @import { Choice } from "../ui/controls.js" */

/** @type {Choice[]} */
const APPROVALS = [
  ["pc_death", "PC deaths, and what the bridge can’t judge"],
  ["always", "Everything"],
  ["never", "Nothing"],
];

/** @type {Choice[]} */
const SAVES = [
  ["auto", "The bridge rolls them all"],
  ["ask_pcs", "Players roll their own"],
];

/** @param {Table} table */
export function settingsPanel(table) {
  /** @type {(settings: Partial<Settings>, label: string) => Promise<unknown>} */
  const change = (settings, label) => table.set({ settings }, label);
  const approval = boundSelect(APPROVALS, (approval) =>
    change({ approval }, `Ask me about: ${new Map(APPROVALS).get(approval)}`),
  );
  const saves = boundSelect(SAVES, (saves) =>
    change({ saves }, `Saves: ${new Map(SAVES).get(saves)}`),
  );
  const watchOnly = boundSwitch((on) => change({ apply: !on }, `Watch only: ${valueText(on)}`));

  table.on("state", ({ settings }) => {
    approval.show(settings.approval);
    saves.show(settings.saves);
    watchOnly.show(!settings.apply);
  });

  return region(
    "This table",
    "panel stack",
    ...packFields(table),
    field("Ask me about", approval.element),
    field("Saves", saves.element),
    h("div", "inline", field("Watch only", watchOnly.element)),
  );
}

/**
 * They fill in when the table's rules are next heard.
 * @param {Table} table
 * @param {{isDescribed?: boolean}} [menus] Whether they say what each pack is, for a newcomer.
 */
export function packFields(table, { isDescribed = false } = {}) {
  const choose = (/** @type {string} */ rules) =>
    table.set({ settings: { rules } }, `Pack: ${rules}`);
  const pack = boundSelect([], choose);
  const book = boundSelect([], (name) =>
    table.set({ settings: { book: name || null } }, `Book: ${name || "the pack’s own"}`),
  );
  const description = h("p", { className: "hint", hidden: isDescribed });
  const bookField = field("Book", book.element);
  const faults = h("div", "stack");
  const byName = fileByName(choose);

  table.on("rules", ({ packs, books, book: inForce, unlisted }) => {
    const { rules = "", book: chosen } = table.state?.settings ?? {};
    const own = chosen ? "The pack’s own" : `The pack’s own (${inForce})`;
    offer(pack.element, choicesOf(packs, isDescribed));
    offer(book.element, [["", own], ...choicesOf(books, isDescribed)]);
    byName.hidden = !unlisted;
    bookField.hidden = isBook(rules, books);
    const sound = packs.filter((pack) => !isFaulty(pack));
    description.textContent = sound.find(({ name }) => name === rules)?.description ?? "";
    faults.replaceChildren(...packs.filter(isFaulty).map(faultOf));
    faults.hidden = sound.length === packs.length;
  });
  table.on("state", ({ settings }) => {
    pack.show(settings.rules);
    book.show(settings.book ?? "");
  });
  return [field("Pack", pack.element), description, faults, byName, bookField];
}

/**
 * Among several tables, the menu has only the files that this one has played under.
 * @param {(name: string) => Promise<unknown>} choose
 */
function fileByName(choose) {
  const name = h("input", { required: true, ariaLabel: "The file’s name", spellcheck: false });
  const send = () => choose(name.value.trim().replace(/\.toml$/i, ""));
  const hint = h("p", "hint", "Type the name of a pack in the bridge’s data folder.");
  return fold("Is your file not listed?", hint, form("row", send, name, submit("Use it")));
}

/**
 * @param {Described[]} packs
 * @param {boolean} isDescribed
 * @returns {Choice[]}
 */
function choicesOf(packs, isDescribed) {
  return packs.map((pack) => {
    const about = isDescribed && !isFaulty(pack) && pack.description;
    return [pack.name, about ? `${pack.name} · ${about}` : packLabel(pack)];
  });
}

/** @param {Described} pack */
function faultOf({ name, description }) {
  return h("p", "problem", h("strong", "", name), ` · ${description}`);
}
