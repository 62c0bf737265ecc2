// The table as the bridge last described it. Nothing is worked out here: after any outcome the
// bridge is asked again, which is why two consoles agree.

import { socketAddress } from "./addresses.js";
import { isRefusal, Link } from "./link.js";
import { Outbox, PATIENCE_MS } from "./outbox/outbox.js";
import { clarify } from "./outbox/questions.js";
import { guardingMoves } from "./ui/guards.js";

/** @import { Pass } from "./keyring.js" */
/** @import { Status } from "./link.js" */
/** @import { Creature, Message, Outcome, Rules } from "./protocol.js" */
/** @import { TableState, Warning, Welcome } from "./protocol.js" */

/**
 * @typedef {object} News
 * @property {Status} status
 * @property {number} start The `seq` that live outcomes follow. Any heard before it are void.
 * @property {Outcome} outcome
 * @property {string[]} seats
 * @property {Warning[]} warnings
 * @property {TableState} state
 * @property {Rules} rules
 * @property {unknown} trouble
 * @property {undefined} queue
 */

/** The least time between two questions, so that a flood of outcomes costs the bridge little. */
const BREATHER_MS = 100;

const pause = (/** @type {number} */ ms) => new Promise((wake) => setTimeout(wake, ms));

export class Table {
  /** @type {TableState | undefined} */
  state;
  /** @type {Rules | undefined} */
  rules;
  /** Those that VTTs have taken. @type {string[]} */
  seats = [];
  /** Settles once the page shows all that has been heard. */
  shown = Promise.resolve();

  #link;
  #news = new EventTarget();
  /** @type {number | undefined} */
  #seq;
  #rulesAreStale = true;
  /** @type {Promise<void> | undefined} */
  #nextRefresh;
  /** @type {Promise<unknown>} */
  #rested = Promise.resolve();

  /** @param {Pass} pass */
  constructor({ table, key }) {
    this.name = table;
    this.pass = { table, key };
    this.#link = new Link({
      url: socketAddress(`tables/${encodeURIComponent(table)}`),
      key,
      since: () => this.#seq,
      onStatus: (status) => {
        this.outbox.stopWaiting();
        this.seats = [];
        this.#tell("status", status);
      },
      onWelcome: (welcome) => this.#welcome(welcome),
      onOutcome: (outcome) => this.#hear(outcome),
      onSeats: (seats) => {
        this.seats = seats;
        this.#tell("seats", seats);
      },
    });
    this.query = this.#link.query.bind(this.#link);
    this.ask = this.#link.ask.bind(this.#link);
    /** For what the message at the head of the queue is waiting for. */
    this.sendAhead = this.#link.send.bind(this.#link);
    /** @type {Outbox} */
    this.outbox = new Outbox(
      table,
      this.#link,
      (...answered) => clarify(this, ...answered),
      () => this.#tell("queue", undefined),
    );
  }

  /**
   * @template {keyof News} Topic
   * @param {Topic} topic
   * @param {(news: News[Topic]) => void} listener
   * @param {AddEventListenerOptions} [options]
   */
  on(topic, listener, options) {
    const relay = (/** @type {Event} */ event) =>
      listener(/** @type {CustomEvent} */ (event).detail);
    this.#news.addEventListener(topic, relay, options);
  }

  /**
   * Settles once the page shows what the message did, so that no stale button comes back to life.
   * @template [Reply=Outcome]
   * @param {Message} message
   * @param {string} label What the queue calls it.
   * @returns {Promise<Reply | undefined>} Nothing if it has been queued.
   */
  async send(message, label) {
    const reply = await this.outbox.send({ ...message, careful: true }, label);
    if (reply) await Promise.race([this.shown, pause(PATIENCE_MS)]);
    return /** @type {Reply | undefined} */ (reply);
  }

  /**
   * @param {Message} changes
   * @param {string} label
   */
  set(changes, label) {
    return this.send({ type: "set", ...changes }, label);
  }

  /** Every call made before the next question goes out shares its answer. */
  refresh() {
    this.#nextRefresh ??= this.#rested.then(() => {
      this.#nextRefresh = undefined;
      const asked = this.#ask();
      this.#rested = asked.then(() => pause(BREATHER_MS));
      return asked;
    });
    return this.#nextRefresh;
  }

  /** A pack's file can come, go or change without any outcome to tell of it. */
  refreshRules() {
    this.#rulesAreStale = true;
    return this.refresh();
  }

  close() {
    this.#link.close();
    this.outbox.close();
  }

  /** Those with hit points, PCs first, in an order that a hit doesn't change. */
  get targets() {
    return this.creatures.filter((creature) => creature.hp !== undefined);
  }

  get creatures() {
    const rank = (/** @type {Creature} */ creature) => Number(creature.role !== "pc");
    return [...(this.state?.creatures ?? [])].sort(
      (a, b) =>
        rank(a) - rank(b) ||
        nameOf(a).localeCompare(nameOf(b), undefined, { numeric: true }) ||
        a.id.localeCompare(b.id),
    );
  }

  /**
   * @param {string} id
   * @returns {Creature}
   */
  creature(id) {
    return this.state?.creatures.find((creature) => creature.id === id) ?? { id };
  }

  /** @param {string} id */
  place(id) {
    return this.state?.order?.places.find(({ creature }) => creature === id);
  }

  /** @param {string} id */
  maxHitPoints(id) {
    const changed = this.state?.max_hp ?? {};
    return (Object.hasOwn(changed, id) && changed[id]) || this.creature(id).max_hp || 1;
  }

  /** @param {string} id */
  effects(id) {
    const effects = this.state?.effects ?? {};
    return (Object.hasOwn(effects, id) && effects[id]) || [];
  }

  /** @param {string} id */
  counters(id) {
    const counters = this.state?.counters ?? {};
    return (Object.hasOwn(counters, id) && counters[id]) || [];
  }

  /** @param {Welcome} welcome */
  #welcome({ seq, table: journal, warnings = [] }) {
    // A journal that is behind us has been restored from a copy.
    if (this.#seq === undefined || seq < this.#seq) {
      this.#seq = seq;
      this.#tell("start", seq);
    }
    this.#rulesAreStale = true;
    this.#tell("warnings", warnings);
    this.outbox.resume(journal);
    this.shown = this.refresh();
  }

  /** @param {Outcome} outcome */
  #hear(outcome) {
    this.#seq = outcome.seq;
    this.#rulesAreStale ||= outcome.answers === "set";
    this.#tell("outcome", outcome);
    this.shown = this.refresh();
  }

  async #ask() {
    const askedRules = this.#rulesAreStale && this.query("rules");
    this.#rulesAreStale = false;
    try {
      const askedState = this.query("table", { previews: true });
      const [state, rules] = await Promise.all([askedState, askedRules]);
      this.state = state;
      this.rules = rules || this.rules;
      if (rules) this.#tell("rules", rules);
      guardingMoves(() => this.#tell("state", state));
    } catch (error) {
      this.#rulesAreStale = true;
      if (!isRefusal(error, "closed")) this.#tell("trouble", error);
    }
  }

  /**
   * @template {keyof News} Topic
   * @param {Topic} topic
   * @param {News[Topic]} detail
   */
  #tell(topic, detail) {
    this.#news.dispatchEvent(new CustomEvent(topic, { detail }));
  }
}

/** @param {Creature} creature */
export function nameOf(creature) {
  return creature.name || creature.id;
}
