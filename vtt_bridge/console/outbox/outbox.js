// All that the GM does goes through here, one message at a time and in order. Each is kept in the
// browser until it is answered. Its id makes it count once, however many tabs send it.

import { ifAllowed } from "../keyring.js";
import { isRefusal, newId } from "../link.js";
import { reasonOf } from "../ui/notice.js";

/** @import { Link } from "../link.js" */
/** @import { Message } from "../protocol.js" */

/**
 * @typedef {object} Entry
 * @property {Message} message
 * @property {string} label
 * @property {number} at
 * @property {string} journal The one that the page was showing.
 * @property {string} [refusal] Why it is set aside until the GM has seen it.
 */

/**
 * Puts a refusal's or an answer's question to the GM, and gives the message to send in its place.
 * @typedef {(message: Message, reply: unknown, lateLabel?: string) => Promise<Message | undefined>} Clarify
 */

/** A reply that takes longer is no longer waited for, and its message shows in the queue. */
export const PATIENCE_MS = 3_000;
/** One that a closed page left longer ago may belong to another evening. */
const FRESH_MS = 30 * 60_000;

export class Outbox {
  /** Oldest first. @type {Entry[]} */
  entries = [];
  /** It may have arrived, so it can't be taken back. @type {Entry | undefined} */
  sending;

  #prefix;
  #link;
  #clarify;
  #onChange;
  #journal = "";
  /** @type {Map<Entry, {resolve(reply: unknown): void, reject(error: unknown): void}>} */
  #waiters = new Map();
  #closing = new AbortController();

  /**
   * @param {string} table
   * @param {Link} link
   * @param {Clarify} clarify
   * @param {() => void} onChange
   */
  constructor(table, link, clarify, onChange) {
    this.#prefix = `vtt-bridge.unsent.${encodeURIComponent(table)}/`;
    this.#link = link;
    this.#clarify = clarify;
    this.#onChange = onChange;
    this.#adopt();
    addEventListener("storage", (event) => this.#follow(event), { signal: this.#closing.signal });
  }

  /** Those that no button is waiting for any more, so that only the queue can tell of them. */
  get late() {
    return this.entries.filter((entry) => !this.#waiters.has(entry));
  }

  /** Some that are late are still to be sent, so the page is behind what the GM has done. */
  get isBehind() {
    return this.late.some(({ refusal }) => !refusal);
  }

  get unsent() {
    return this.entries.filter(({ refusal }) => !refusal);
  }

  /**
   * @param {Message} message
   * @param {string} label
   * @returns {Promise<unknown>} The reply, or nothing once the message has to wait in the queue.
   */
  send(message, label) {
    const isHeldUp = this.#link.status !== "open" || this.isBehind;
    const at = Math.max(Date.now(), (this.entries.at(-1)?.at ?? 0) + 1);
    const entry = { message: { id: newId(), ...message }, label, at, journal: this.#journal };
    return new Promise((resolve, reject) => {
      this.entries.push(entry);
      this.#waiters.set(entry, { resolve, reject });
      this.#keep(entry);
      if (isHeldUp) this.stopWaiting();
      this.#work();
    });
  }

  /** @param {string} journal */
  resume(journal) {
    this.#journal = journal;
    this.#adopt();
    for (const entry of this.unsent) {
      if (entry.journal === journal) continue;
      this.#keep(entry, { refusal: "It was meant for another table of this name." });
    }
    this.#onChange();
    this.#work();
  }

  stopWaiting() {
    for (const { resolve } of this.#waiters.values()) resolve(undefined);
    this.#waiters.clear();
    this.#onChange();
  }

  /**
   * The GM has seen how things stand, so it no longer depends on whose turn it is.
   * @param {Entry} entry
   */
  retry(entry) {
    const message = { ...entry.message, during: undefined, follows: undefined };
    this.#keep(entry, { message, refusal: undefined, journal: this.#journal });
    this.#work();
  }

  /** @param {Entry[]} entries */
  discard(entries = this.entries) {
    this.entries = this.entries.filter((entry) => !entries.includes(entry));
    for (const entry of entries) {
      this.#waiters.delete(entry);
      ifAllowed(() => localStorage.removeItem(this.#keyOf(entry)));
    }
    this.#onChange();
  }

  close() {
    this.#closing.abort();
  }

  async #work() {
    while (!this.sending && this.#link.status === "open" && this.unsent[0]) {
      const entry = this.unsent[0];
      this.sending = entry;
      this.#onChange();
      const reply = await this.#deliver(entry);
      this.sending = undefined;
      if (isRefusal(reply, "closed")) return this.stopWaiting();
      const waiter = this.#waiters.get(entry);
      if (reply instanceof Error && !waiter) this.#keep(entry, { refusal: reasonOf(reply) });
      else this.discard([entry]);
      waiter?.[reply instanceof Error ? "reject" : "resolve"](reply);
    }
  }

  /**
   * @param {Entry} entry
   * @returns {Promise<unknown>} Its reply or its refusal, once that asks nothing more.
   */
  async #deliver(entry) {
    const slow = setTimeout(() => this.stopWaiting(), PATIENCE_MS);
    const reply = await this.#link.send(entry.message).catch((error) => error);
    clearTimeout(slow);
    const lateLabel = this.#waiters.has(entry) ? undefined : entry.label;
    const message = await this.#clarify(entry.message, reply, lateLabel);
    if (!message) return reply;
    this.#keep(entry, { message });
    return this.#deliver(entry);
  }

  /** What this page left before a reload, or another tab has queued. */
  #adopt() {
    const known = this.entries.map((entry) => this.#keyOf(entry));
    for (const [key, text] of ifAllowed(() => Object.entries(localStorage)) ?? []) {
      if (!key.startsWith(this.#prefix) || known.includes(key)) continue;
      /** @type {Entry} */
      const entry = JSON.parse(text);
      if (Date.now() - entry.at > FRESH_MS) {
        entry.refusal ??= `It has waited since ${new Date(entry.at).toLocaleString()}.`;
      }
      this.entries.push(entry);
    }
    this.entries.sort((a, b) => a.at - b.at);
  }

  /**
   * While the bridge is away, all tabs show one queue. What one discards, no other may send.
   * @param {StorageEvent} event
   */
  #follow({ key, newValue }) {
    const gone = this.late.filter((entry) => newValue === null && this.#keyOf(entry) === key);
    if (gone.length) this.discard(gone);
    if (this.#link.status === "open") return;
    this.#adopt();
    this.#onChange();
  }

  /**
   * @param {Entry} entry
   * @param {Partial<Entry>} [changes]
   */
  #keep(entry, changes) {
    Object.assign(entry, changes);
    if (!this.entries.includes(entry)) return;
    ifAllowed(() => localStorage.setItem(this.#keyOf(entry), JSON.stringify(entry)));
    this.#onChange();
  }

  /** @param {Entry} entry */
  #keyOf({ message }) {
    return this.#prefix + message.id;
  }
}
