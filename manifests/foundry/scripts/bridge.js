// This world's one connection to the bridge.

import { claim, mayHold, otherHolder, release } from "./holder.js";
import { BridgeError, Link } from "./link.js";
import { enqueue } from "./queue.js";
import { connection, progress } from "./settings.js";
import { say } from "./words.js";

/** @import { Answers, Message, Outcome, Welcome } from "./protocol.js" */

/**
 * @typedef {object} Listeners Each is called as a job in the queue.
 * @property {(welcome: Welcome) => Promise<void>} onWelcome
 * @property {(outcome: Outcome) => Promise<void>} onOutcome
 */

class Bridge {
  /** The ids of chat messages whose rolls wait for the connection. @type {Set<string>} */
  waiting = new Set();

  /** @type {Link | undefined} */
  #link;
  /** @type {Listeners | undefined} */
  #listeners;
  #caughtUp = false;

  /** @returns {"off" | "elsewhere" | "connecting" | "open" | "lost" | "refused" | "blocked"} */
  get status() {
    if (!game.user.isGM || otherHolder()) return "elsewhere";
    const status = this.#link?.status ?? "closed";
    if (status === "standby") return "elsewhere";
    if (status === "closed") return connection() && mayHold() ? "connecting" : "off";
    return status === "open" && !this.#caughtUp ? "connecting" : status;
  }

  get queued() {
    return this.waiting.size;
  }

  /** @param {Listeners} listeners */
  start(listeners) {
    this.#listeners = listeners;
    this.#linkChanged();
  }

  /** A GM who hands over finishes the present job first, and so keeps the seat until then. */
  elect() {
    enqueue(async () => {
      if (otherHolder() || !mayHold()) return this.#close();
      this.#open();
      if (this.#link?.status === "open") await claim();
    });
  }

  reconnect() {
    enqueue(() => this.#close());
    this.#linkChanged();
  }

  caughtUp() {
    this.#caughtUp = true;
    this.waiting.clear();
    this.changed();
  }

  /** @param {Message} message */
  async send(message) {
    return this.#connected().send(message);
  }

  /** @param {Message[]} events They are played whole or not at all. */
  async batch(events) {
    return this.#connected().batch(events);
  }

  /**
   * @template {keyof Answers} About
   * @param {About} about
   * @param {Message} [keys]
   */
  async query(about, keys) {
    return this.#connected().query(about, keys);
  }

  changed() {
    if (this.status === "elsewhere") this.waiting.clear(); // the GM who connected is asked
    Hooks.callAll("vtt-bridge.changed");
  }

  /** Only now, and not at each election, or one GM's two tabs would claim and release for ever. */
  #linkChanged() {
    this.elect();
    enqueue(() => ["off", "lost", "refused", "blocked"].includes(this.status) && release());
  }

  #connected() {
    if (this.#link?.status !== "open") throw new BridgeError("closed", say("Notice.Offline"));
    return this.#link;
  }

  #open() {
    const [address, listeners] = [connection(), this.#listeners];
    if (this.#link || !address || !listeners) return this.changed();
    // Chrome offers its prompt for the local network on a fetch, and not on a WebSocket.
    if (location.protocol === "https:") fetch(`${address.origin}/health`).catch(() => {});
    /** @param {() => Promise<void>} job One that is skipped comes again with the next welcome. */
    const whileOurs = (job) =>
      enqueue(() => {
        if (otherHolder()) this.#close();
        return link.status === "open" && job();
      });
    /** @type {Link} */
    const link = new Link({
      url: address.socket,
      key: address.key,
      seat: `foundry:${game.world.id}`,
      since: () => (progress().table ? progress().seq : undefined),
      onWelcome: (welcome) => whileOurs(() => listeners.onWelcome(welcome)),
      onOutcome: (outcome) => whileOurs(() => listeners.onOutcome(outcome)),
      onStatus: (status) => {
        this.#caughtUp = false;
        if (status !== "open") link.abandon(); // the GM is asked before an old roll is applied
        this.changed();
        this.#linkChanged();
      },
    });
    this.#link = link;
    this.changed();
  }

  #close() {
    this.#link?.close();
    this.#link = undefined;
    this.changed();
  }
}

export const bridge = new Bridge();
