// The table as the bridge last described it. Nothing is worked out here: after any outcome the
// bridge is asked again, which is why two consoles agree.

import { BridgeError, Link } from "./link.js";

/** @import { Pass } from "./keyring.js" */
/** @import { Status } from "./link.js" */
/** @import { Creature, Message, Missing, Outcome, Rules } from "./protocol.js" */
/** @import { Sheet, TableState, Traits } from "./protocol.js" */

/**
 * @typedef {object} News
 * @property {Status} status
 * @property {number} start The `seq` that live outcomes follow. Any heard before it are void.
 * @property {Outcome} outcome
 * @property {string[]} seats
 * @property {TableState} state
 * @property {Rules} rules
 * @property {unknown} trouble
 */

/** The least time between two questions, so that a flood of outcomes costs the bridge little. */
const BREATHER_MS = 100;

export class Table {
  /** @type {TableState | undefined} */
  state;
  /** @type {Rules | undefined} */
  rules;

  #link;
  #askFor;
  #news = new EventTarget();
  /** @type {number | undefined} */
  #seq;
  #rulesAreStale = true;
  /** @type {Promise<void> | undefined} */
  #nextRefresh;
  /** @type {Promise<unknown>} */
  #rested = Promise.resolve();

  /**
   * @param {Pass} pass
   * @param {(table: Table, missing: Missing) => Promise<boolean>} askFor True once it is filled in.
   */
  constructor({ table, key }, askFor) {
    this.#askFor = askFor;
    const url = new URL(`tables/${encodeURIComponent(table)}`, location.href);
    url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    this.name = table;
    this.#link = new Link({
      url: url.href,
      key,
      since: () => this.#seq,
      onStatus: (status) => this.#tell("status", status),
      onWelcome: ({ seq }) => this.#welcome(seq),
      onOutcome: (outcome) => this.#hear(outcome),
      onSeats: (seats) => this.#tell("seats", seats),
    });
    this.query = this.#link.query.bind(this.#link);
    this.library = this.#link.library.bind(this.#link);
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

  /** @param {Message} message */
  send(message) {
    return this.#carryOut(() => this.#link.send(message));
  }

  /**
   * @param {Message[]} events
   * @param {string} id
   */
  async batch(events, id) {
    /** @type {Outcome[]} */
    const outcomes = [];
    const listening = new AbortController();
    const collect = (/** @type {Outcome} */ outcome) => {
      if (events.some((event) => event.id === outcome.id)) outcomes.push(outcome);
    };
    this.on("outcome", collect, { signal: listening.signal });
    await this.#carryOut(() => this.#link.batch(events, id)).finally(() => listening.abort());
    return outcomes;
  }

  /**
   * A hand edit of only some keys.
   * @param {string} id
   * @param {Sheet} changes
   * @param {string[]} clear
   */
  edit(id, changes, clear = []) {
    return this.send({ type: "observe", target: { id }, changes, clear });
  }

  /** @param {Message} changes */
  set(changes) {
    return this.send({ type: "set", ...changes });
  }

  /** Every call made before the next question goes out shares its answer. */
  refresh() {
    this.#nextRefresh ??= this.#rested.then(() => {
      this.#nextRefresh = undefined;
      const asked = this.#ask();
      this.#rested = asked.then(() => new Promise((wake) => setTimeout(wake, BREATHER_MS)));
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

  /**
   * The creature without its standing traits, which would otherwise be written into its sheet and
   * outlast their removal.
   * @param {string} id
   */
  ownSheet(id) {
    const sheets = this.state?.sheets ?? {};
    return (Object.hasOwn(sheets, id) && sheets[id]) || this.creature(id);
  }

  /**
   * @param {string} id
   * @returns {Traits}
   */
  traits(id) {
    const traits = this.state?.traits ?? {};
    return (Object.hasOwn(traits, id) && traits[id]) || {};
  }

  /** @param {string} id */
  effects(id) {
    const effects = this.state?.effects ?? {};
    return (Object.hasOwn(effects, id) && effects[id]) || [];
  }

  /**
   * Settles once the page shows what the message did, so that no stale button comes back to life.
   * If a rule lacks a number, the GM is asked for it, and the message is sent again.
   * @template Reply
   * @param {() => Promise<Reply>} request
   * @returns {Promise<Reply>}
   */
  async #carryOut(request) {
    try {
      const reply = await request();
      await this.refresh();
      return reply;
    } catch (error) {
      const missing = error instanceof BridgeError && error.missing;
      const isHere = missing && this.targets.some(({ id }) => id === missing.creature);
      if (isHere && (await this.#askFor(this, missing))) return this.#carryOut(request);
      throw error;
    }
  }

  /** @param {number} seq */
  #welcome(seq) {
    // A journal that is behind us has been restored from a copy.
    if (this.#seq === undefined || seq < this.#seq) {
      this.#seq = seq;
      this.#tell("start", seq);
    }
    this.#rulesAreStale = true;
    this.refresh();
  }

  /** @param {Outcome} outcome */
  #hear(outcome) {
    this.#seq = outcome.seq;
    this.#rulesAreStale ||= outcome.answers === "set";
    this.#tell("outcome", outcome);
    this.refresh();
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
      this.#tell("state", state);
    } catch (error) {
      this.#rulesAreStale = true;
      if (!(error instanceof BridgeError && error.code === "closed")) this.#tell("trouble", error);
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
