// Packs that are being written. The browser keeps each until it is saved or discarded.

import { ifAllowed } from "../keyring.js";
import { newId } from "../link.js";

/**
 * @typedef {object} Draft
 * @property {string} id
 * @property {string} name
 * @property {string} text
 * @property {string} began Its text when it was opened or last saved.
 * @property {{name: string, revision: number}} [of] The saved pack that it is an edit of.
 */

/** @type {(name: string, text: string, of?: Draft["of"]) => Draft} */
export const newDraft = (name, text, of) => ({ id: newId(), name, text, began: text, of });

/** @param {Draft} draft */
export function isChanged({ name, text, began, of }) {
  return text !== began || Boolean(of && of.name !== name);
}

export class Drafts {
  #prefix;
  #openKey;
  /** Those that the browser refused to store. @type {Map<string, Draft>} */
  #unstored = new Map();

  /** @param {string} table */
  constructor(table) {
    this.#prefix = `vtt-bridge.draft.${encodeURIComponent(table)}/`;
    this.#openKey = `vtt-bridge.open-draft.${table}`;
  }

  /** @returns {Draft[]} */
  get unsaved() {
    const stored = (ifAllowed(() => Object.entries(localStorage)) ?? [])
      .filter(([key]) => key.startsWith(this.#prefix))
      .map(([, text]) => JSON.parse(text));
    return [...stored.filter(({ id }) => !this.#unstored.has(id)), ...this.#unstored.values()];
  }

  /** The one that this tab was showing before a reload. @returns {Draft | undefined} */
  get open() {
    return (
      JSON.parse(ifAllowed(() => sessionStorage.getItem(this.#openKey)) ?? "null") ?? undefined
    );
  }

  /** @param {Draft} draft */
  keep(draft) {
    const text = JSON.stringify(draft);
    ifAllowed(() => sessionStorage.setItem(this.#openKey, text));
    this.discard(draft);
    if (!isChanged(draft)) return;
    const isStored = ifAllowed(() => localStorage.setItem(this.#prefix + draft.id, text) ?? true);
    if (!isStored) this.#unstored.set(draft.id, draft);
  }

  /** @param {Draft} draft */
  discard({ id }) {
    this.#unstored.delete(id);
    ifAllowed(() => localStorage.removeItem(this.#prefix + id));
  }

  close() {
    ifAllowed(() => sessionStorage.removeItem(this.#openKey));
  }
}

/**
 * That name or, if a pack has it, the name with a number.
 * @param {string} wanted
 * @param {import("../table.js").Table} table
 */
export function freeName(wanted, { rules }) {
  const taken = new Set(rules?.packs.map(({ name }) => name.toLowerCase()));
  let name = wanted;
  for (let number = 2; taken.has(name.toLowerCase()); number++) {
    name = `${wanted.replace(/ \d+$/, "").slice(0, 60)} ${number}`;
  }
  return name;
}
