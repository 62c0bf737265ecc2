// What a GM changes in the middle of a fight. The console has the rest.

import { bridge } from "../bridge.js";
import { playsTurns } from "../combat/turns.js";
import { h } from "../dom.js";
import { connection } from "../settings.js";
import { generic } from "../systems/generic.js";
import { adapter } from "../systems/index.js";
import { MODULE, say } from "../words.js";
import { SelfCheck } from "./check.js";
import { button, checkbox, field, group, hint, select } from "./controls.js";
import { LiveWindow } from "./live-window.js";
import { Mapping } from "./mapping.js";
import { statusAdvice, statusLabel } from "./status.js";
import { switchGroups } from "./switches.js";

/** @import { Rules, TableState } from "../protocol.js" */
/** @import { Choice } from "./controls.js" */

/** @typedef {Pick<Rules, "packs" | "books" | "book" | "sections">} Shown */
/** @typedef {Pick<TableState, "settings" | "next" | "calls"> & {rules: Shown, turns: boolean}} Table */

/**
 * @typedef {object} Facts
 * @property {typeof bridge.status} status
 * @property {string} label
 * @property {string} advice
 * @property {string | undefined} origin
 * @property {Table | null} table
 */

/** Where another connection string may be the cure. */
const ASKS_FOR_CONNECTION = ["refused", "blocked", "lost"];

/** @extends {LiveWindow<Facts>} */
export class Panel extends LiveWindow {
  static DEFAULT_OPTIONS = { id: "vtt-bridge-panel", window: { title: "VTTBRIDGE.Panel.Title" } };

  /** Outlasts redrawing, and so does what is being pasted into it. */
  #connection = h("input", { type: "password", autocomplete: "off", required: true });

  async read() {
    const { status } = bridge;
    return {
      status,
      label: statusLabel(),
      advice: statusAdvice(),
      origin: connection()?.origin,
      table: status === "open" ? await readTable() : null,
    };
  }

  /** @param {Facts} facts */
  draw({ status, label, advice, origin, table }) {
    const light = h("p", { className: "vtt-status", role: "status" }, label);
    light.dataset.status = status;
    return [
      light,
      !table && h("p", "", advice),
      (!origin || ASKS_FOR_CONNECTION.includes(status)) && this.#connectionForm(),
      links(origin),
      table && this.#fight(table),
      table && this.#nextAttack(table),
      table && this.#pack(table),
      ...switchGroups(table?.rules.sections ?? [], (options) => this.set({ options })),
    ];
  }

  #connectionForm() {
    const submit = h("button", { type: "submit" }, say("Panel.Connect"));
    const form = h("form", "vtt-row", field(say("Panel.Connection"), this.#connection), submit);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.attempt(async () => {
        await game.settings.set(MODULE, "connection", this.#connection.value.trim());
        this.#connection.value = "";
        if (!connection()) throw new Error(say("Panel.NotAConnection"));
      });
    };
    return form;
  }

  /** @param {Table} table */
  #fight({ settings, turns }) {
    const follow = (/** @type {boolean} */ on) =>
      this.attempt(() => game.settings.set(MODULE, "turns", on));
    const watchOnly = checkbox(!settings.apply, (on) => this.set({ settings: { apply: !on } }));
    /** @type {Choice[]} */
    const rollers = ["auto", "ask_pcs"].map((who) => [who, say(`Panel.Saves.${who}`)]);
    const saves = select(rollers, settings.saves, (saves) => this.set({ settings: { saves } }));
    return group(
      say("Panel.Fight"),
      field(say("Panel.WatchOnly"), watchOnly),
      !settings.apply && h("p", "vtt-armed", say("Panel.Watching")),
      field(say("Panel.Saves.Label"), saves),
      field(say("Panel.Turns"), checkbox(turns, follow)),
    );
  }

  /** @param {Table} table */
  #nextAttack({ next, calls }) {
    const toggles = calls.map(({ label, key, value }) => {
      // An offer's value is a list, which is edited, as others may be armed too.
      const isArmed = [next?.[key]].flat().includes([value].flat()[0]);
      const [on, off] = Array.isArray(value) ? [{ add: value }, { remove: value }] : [value, null];
      const toggle = button(label, () => this.set({ arm: { [key]: isArmed ? off : on } }));
      return Object.assign(toggle, { ariaPressed: String(isArmed) });
    });
    return group(
      say("Panel.Next"),
      h("div", "vtt-buttons", ...toggles),
      next &&
        h(
          "div",
          "vtt-row vtt-armed",
          h("span", "", say("Panel.Armed")),
          button(say("Panel.Disarm"), () => this.set({ next: null })),
        ),
    );
  }

  /** @param {Table} table */
  #pack({ settings, rules: { packs, books, book } }) {
    /** @type {Choice} */
    const own = ["", settings.book ? say("Panel.OwnBook") : say("Panel.OwnBookNamed", { book })];
    const packMenu = select(choicesOf(packs), settings.rules, (rules) =>
      this.set({ settings: { rules } }),
    );
    const bookMenu = select([own, ...choicesOf(books)], settings.book ?? "", (name) =>
      this.set({ settings: { book: name || null } }),
    );
    return group(
      say("Panel.Rules"),
      field(say("Panel.Pack"), packMenu),
      hint(packs.find(({ name }) => name === settings.rules)?.description ?? ""),
      field(say("Panel.Book"), bookMenu),
    );
  }
}

/** @returns {Promise<Table>} */
async function readTable() {
  const [{ settings, next, calls }, { packs, books, book, sections }] = await Promise.all([
    bridge.query("table"),
    bridge.query("rules"),
  ]);
  return { settings, next, calls, turns: playsTurns(), rules: { packs, books, book, sections } };
}

/** @param {string | undefined} origin */
function links(origin) {
  const toConsole = { href: `${origin}/`, target: "_blank", rel: "noreferrer" };
  return h(
    "div",
    "vtt-row",
    button(say("Panel.Check"), () => new SelfCheck().open()),
    adapter() === generic && button(say("Panel.Mapping"), () => new Mapping().open()),
    origin && h("a", toConsole, say("Panel.Console")),
  );
}

/**
 * @param {Rules["packs"]} packs
 * @returns {Choice[]}
 */
function choicesOf(packs) {
  return packs.map(({ name }) => [name, name]);
}
