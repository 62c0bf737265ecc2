// A creature's sheet. It reads as a short stat block, and each row opens to be corrected.

import { h } from "../dom.js";
import { BridgeError } from "../link.js";
import { boxFor } from "./boxes.js";
import { FIELDS, SECTIONS, textOf } from "./fields.js";

/** @import { Sheet } from "../protocol.js" */
/** @import { Box } from "./boxes.js" */
/** @import { Section } from "./fields.js" */

export class SheetForm {
  /** The sections. The leading fields are for the caller to place, by `box`. */
  element;

  #boxes = new Map(FIELDS.map((field) => [field.key, boxFor(field)]));
  #rows = SECTIONS.map((section) => sectionRow(section, (key) => this.box(key)));
  /** @type {Sheet} */
  #base = {};

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.element = h("div", "sheet", ...this.#rows.map(({ element }) => element));
    for (const { control } of this.#boxes.values()) {
      control.addEventListener("invalid", () => reveal(control));
      control.addEventListener("input", () => control.removeAttribute("aria-invalid"));
    }
    this.show(sheet);
  }

  /** @param {string} key */
  box(key) {
    return /** @type {Box} */ (this.#boxes.get(key));
  }

  /** @param {string[]} keys Their sections are opened. */
  reveal(...keys) {
    for (const key of keys) reveal(this.box(key).control);
  }

  /** @param {Sheet} sheet */
  show(sheet, { keepEdits = false } = {}) {
    const kept = keepEdits ? this.#edited() : [];
    this.#base = sheet;
    for (const box of this.#boxes.values()) {
      if (!kept.includes(box)) box.text = textOf(sheet, box.field);
    }
    for (const { summarise } of this.#rows) summarise();
  }

  /** Only what the GM has changed, as the keys of a hand edit. */
  edits() {
    const keys = new Set(this.#edited().map(({ key }) => key));
    // A key is replaced whole, so one changed level brings the other two.
    const filled = [...this.#boxes.values()].filter((box) => keys.has(box.key) && box.text.trim());
    /** @type {Sheet} */
    const changes = {};
    for (const { field, text } of filled) {
      if (field.kind === "flag") changes[field.key] = true;
      else if (field.choices) changes[field.key] = text;
      else changes.typed = { ...changes.typed, [field.key]: text };
    }
    const clear = [...keys].filter((key) => !filled.some((box) => box.key === key));
    return { keys, changes, clear };
  }

  /** @returns {Sheet} */
  whole() {
    const { keys, changes } = this.edits();
    const kept = Object.entries(this.#base).filter(([key]) => !keys.has(key));
    return { ...Object.fromEntries(kept), ...changes };
  }

  /**
   * Takes the GM to the box that a refusal is about.
   * @param {unknown} error
   */
  explain(error) {
    if (!(error instanceof BridgeError)) return error;
    const steps = `.${error.missing?.key ?? error.key?.replaceAll("[", ".")}.`;
    const box = [...this.#boxes.values()].find(({ field }) => steps.includes(`.${field.key}.`));
    if (!box) return error;
    reveal(box.control);
    box.control.ariaInvalid = "true";
    box.control.focus();
    box.control.scrollIntoView({ block: "center" }); // clear of the notice that is to come
    return error;
  }

  /**
   * @template Answer
   * @param {Promise<Answer>} request One that carries this sheet.
   */
  explaining(request) {
    return request.catch((error) => Promise.reject(this.explain(error)));
  }

  #edited() {
    return [...this.#boxes.values()].filter(
      // A box drops line breaks that it can't hold, which is no edit.
      (box) => flat(box.text, box) !== flat(textOf(this.#base, box.field), box),
    );
  }
}

/** @type {(text: string, box: Box) => string} */
const flat = (text, { field }) => text.replace(field.kind === "lines" ? /\r/g : /[\r\n]/g, "");

/** @param {HTMLElement} control */
function reveal(control) {
  const row = control.closest("details");
  if (!row?.parentElement) return;
  row.open = true;
  reveal(row.parentElement);
}

/**
 * @param {Section} section
 * @param {(key: string) => Box} boxOf
 */
function sectionRow({ title, fields, note }, boxOf) {
  const boxes = fields.map(({ key }) => boxOf(key));
  const values = h("span", "values");
  const summarise = () => values.replaceChildren(...boxes.flatMap(summary));
  const element = h(
    "details",
    { oninput: summarise },
    h("summary", "", h("span", "title", title), values),
    h("div", "boxes", ...boxes.map(({ element }) => element), note && h("p", "hint", note)),
  );
  return { element, summarise };
}

/** @param {Box} box */
function summary({ field: { key, kind, label, brief = label, usual }, text }) {
  if (!text.trim() || (text === usual && brief)) return [];
  if (kind === "flag" || text === label.toLowerCase()) return h("span", "", label);
  if (kind === "lines") return text.split("\n").map((line) => h("span", "whole", line));
  const value = ["subtypes", "hp_formula"].includes(key) ? `(${text})` : text;
  return h("span", "", brief && h("span", "hint", `${brief} `), value);
}

/**
 * What the bridge did not understand of a stat block, or will not apply.
 * @param {string[]} sentences
 */
export function unreadList(sentences) {
  if (!sentences.length) return undefined;
  const title = "For you to check";
  const items = sentences.map((sentence) => h("li", "", sentence));
  const props = { className: "unread", role: "note", ariaLabel: title };
  return h("div", props, h("strong", "", title), h("ul", "", ...items));
}
