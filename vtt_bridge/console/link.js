// A client of the bridge's protocol that outlasts lost connections.
// It has no imports and touches no page, so that any host with WebSocket can use it as it is.

/** @import { Answers, Details, Message, Requests } from "./protocol.js" */
/** @import { Outcome, Progress, Reply, Welcome } from "./protocol.js" */

/** @typedef {"connecting" | "open" | "lost" | "standby" | "refused" | "blocked" | "closed"} Status */

/**
 * @typedef {object} LinkOptions
 * @property {string} url
 * @property {string} key
 * @property {string} [seat] While another client has it, the status is "standby".
 * @property {() => number | undefined} [since] The last `seq` applied; asked at every hello.
 * @property {(status: Status) => void} [onStatus] "refused", "blocked" and "closed" are final.
 * @property {(welcome: Welcome) => void} [onWelcome]
 * @property {(outcome: Outcome) => void} [onOutcome] The whole table's outcomes, in order.
 * @property {(seats: string[]) => void} [onSeats] Those that are taken, at every change.
 */

/**
 * @typedef {object} Request
 * @property {string} frame
 * @property {boolean} isSlow Whether it may need one of the bridge's workers.
 * @property {boolean} isSent On this connection.
 * @property {string} text What its progress frames have carried since it was last sent.
 * @property {((progress: Progress) => void) | undefined} onProgress
 * @property {(reply: unknown) => void} resolve
 * @property {(error: Error) => void} reject
 */

const PROTOCOL = 1;
const TURNED_AWAY = 1008;
const LATE_HELLO = "no hello in time";
const TOO_BIG = 1009;
const SEAT_TAKEN = 4409;

const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 5_000;
const BEAT_MS = 2_500;
const MOST_SILENT_BEATS = 4;

/** Past this many the bridge reads nothing more, not even a ping, so the rest wait here. */
const MOST_SLOW_QUERIES = 8;
const QUICK = "table outcomes rules line actions sheet event library encounter".split(" ");

/** A message that the bridge refused, or that the link ended without an answer to. */
export class BridgeError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {Details} [details]
   */
  constructor(code, message, { key, missing, doubt } = {}) {
    super(message);
    this.code = code;
    this.key = key;
    this.missing = missing;
    this.doubt = doubt;
  }
}

/**
 * @param {unknown} error
 * @param {string} code The protocol's, or "closed".
 */
export function isRefusal(error, code) {
  return error instanceof BridgeError && error.code === code;
}

/** Not `crypto.randomUUID`, which a page served by plain http doesn't have. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Link {
  /** @type {Status} */
  status = "connecting";

  #options;
  /** @type {Map<string, Request>} */
  #unanswered = new Map();
  /** @type {WebSocket | undefined} */
  #socket;
  #retryMs = FIRST_RETRY_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #heartbeat;

  /** @param {LinkOptions} options */
  constructor(options) {
    this.#options = options;
    this.#connect();
  }

  /**
   * Sends an event or a command, now or once connected. It takes effect once, however often it
   * has to be sent.
   * @param {Message} message
   */
  send(message) {
    return /** @type {Promise<Outcome>} */ (this.#request(message));
  }

  /**
   * Sends events that are played whole or not at all. Their outcomes come to `onOutcome` first.
   * @param {Message[]} events Each with an `id` of its own.
   * @param {string} [id]
   */
  async batch(events, id) {
    await this.#request({ type: "batch", id, events });
  }

  /**
   * Sends a message that has an answer and no outcome.
   * @template {keyof Requests} Type
   * @param {Type} type
   * @param {Message} keys
   * @param {Request["onProgress"]} [onProgress]
   */
  ask(type, keys, onProgress) {
    const answer = this.#request({ type, ...keys }, onProgress);
    return /** @type {Promise<Requests[Type]>} */ (answer);
  }

  /**
   * An answer whose `text` comes in pieces is put together, and arrives whole.
   * @template {keyof Answers} About
   * @param {About} about
   * @param {Message} [keys]
   * @param {Request["onProgress"]} [onProgress] After a lost connection, it starts over.
   */
  query(about, keys, onProgress) {
    const progress = onProgress && true;
    const answer = this.#request({ type: "query", about, progress, ...keys }, onProgress);
    return /** @type {Promise<Answers[About]>} */ (answer);
  }

  close() {
    this.#end("closed");
  }

  /** Gives up on what is unanswered, so that it isn't sent again unasked. */
  abandon() {
    for (const { reject } of this.#unanswered.values()) reject(this.#endedError());
    this.#unanswered.clear();
  }

  get #ended() {
    return ["refused", "blocked", "closed"].includes(this.status);
  }

  /**
   * @param {Message} message
   * @param {Request["onProgress"]} [onProgress]
   */
  #request(message, onProgress) {
    if (this.#ended) return Promise.reject(this.#endedError());
    const id = String(message.id ?? newId());
    const frame = JSON.stringify({ ...message, id });
    const isSlow =
      message.type === "query" ? !QUICK.includes(String(message.about)) : message.type === "import";
    const earlier = this.#unanswered.get(id);
    return new Promise((resolve, reject) => {
      this.#unanswered.set(id, {
        frame,
        isSlow,
        isSent: false,
        text: "",
        onProgress,
        resolve(reply) {
          earlier?.resolve(reply);
          resolve(reply);
        },
        reject(error) {
          earlier?.reject(error);
          reject(error);
        },
      });
      if (this.status === "open") this.#transmit();
    });
  }

  #transmit() {
    let slow = 0;
    for (const request of this.#unanswered.values()) {
      if (request.isSlow && ++slow > MOST_SLOW_QUERIES) continue;
      if (!request.isSent) this.#socket?.send(request.frame);
      request.isSent = true;
    }
  }

  /**
   * A hung bridge, or a phone that has slept, leaves a dead socket that never reports its close.
   * Silence is counted in beats and not by the clock, so a sleep or a throttled timer is only one.
   * Any frame is a sign of life, even the error that an older bridge gives a ping.
   */
  #listen(silentBeats = 0) {
    clearTimeout(this.#heartbeat);
    if (silentBeats === MOST_SILENT_BEATS) return this.#reconnect("lost");
    if (silentBeats === 1 && this.status === "open") this.#socket?.send('{"type":"ping"}');
    this.#heartbeat = setTimeout(() => this.#listen(silentBeats + 1), BEAT_MS);
  }

  #connect() {
    const { url, key, seat, since, onSeats } = this.#options;
    let socket;
    try {
      socket = new WebSocket(url);
    } catch {
      // As for ws:// from an https page. The caller hears once it has the link.
      return queueMicrotask(() => this.#end("blocked"));
    }
    const hello = { type: "hello", protocol: PROTOCOL, key, seat, seats: onSeats && true };
    socket.onopen = () => socket.send(JSON.stringify({ ...hello, since: since?.() }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => {
      if (code === TOO_BIG) this.#refuseLongest();
      if (code === TURNED_AWAY && reason !== LATE_HELLO) this.#end("refused");
      else this.#reconnect(code === SEAT_TAKEN ? "standby" : "lost");
    };
    this.#socket = socket;
    this.#listen();
  }

  /** @param {Reply | {type: "pong"}} reply */
  #receive(reply) {
    this.#listen();
    if (reply.type === "pong") return;
    if (reply.type === "welcome") this.#resume(reply);
    else if (reply.type === "progress") this.#advance(reply);
    else if (reply.type === "seats") this.#options.onSeats?.(reply.seats);
    else this.#settle(reply);
    if (reply.type === "outcome" && !reply.repeat) this.#options.onOutcome?.(reply);
  }

  /** @param {Welcome} welcome */
  #resume(welcome) {
    this.#retryMs = FIRST_RETRY_MS;
    for (const request of this.#unanswered.values()) {
      request.text = ""; // the bridge answers it again from the start
      request.isSent = false;
    }
    this.#transmit();
    this.#become("open");
    this.#options.onWelcome?.(welcome);
  }

  /** @param {Progress} progress */
  #advance(progress) {
    const request = this.#unanswered.get(progress.id);
    if (!request) return;
    request.text += progress.text;
    request.onProgress?.(progress);
  }

  /** @param {Exclude<Reply, {type: "welcome" | "progress" | "seats"}>} reply */
  #settle(reply) {
    if (!reply.id) return;
    const request = this.#unanswered.get(reply.id);
    this.#unanswered.delete(reply.id);
    if (!request) return;
    if (request.isSlow) this.#transmit();
    if (reply.type === "error") {
      request.reject(new BridgeError(reply.code, reply.text ?? reply.message, reply));
    } else if ("text" in reply) request.resolve({ ...reply, text: request.text + reply.text });
    else request.resolve(reply);
  }

  /** Sent again, it would close every later connection too. */
  #refuseLongest() {
    const [longest] = [...this.#unanswered].sort(([, a], [, b]) => b.frame.length - a.frame.length);
    if (!longest) return;
    const message = "That is too long for the bridge to read";
    this.#settle({ type: "error", id: longest[0], code: "invalid", message });
  }

  /** @param {"lost" | "standby"} status */
  #reconnect(status) {
    this.#hangUp();
    this.#retry = setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, SLOWEST_RETRY_MS);
    this.#become(status);
  }

  /** @param {"refused" | "blocked" | "closed"} status */
  #end(status) {
    if (this.#ended) return;
    this.#hangUp();
    this.#become(status);
    this.abandon();
  }

  #endedError() {
    return new BridgeError("closed", "The link to the bridge is closed");
  }

  #hangUp() {
    clearTimeout(this.#retry);
    clearTimeout(this.#heartbeat);
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = undefined;
  }

  /** @param {Status} status */
  #become(status) {
    if (status === this.status) return;
    this.status = status;
    this.#options.onStatus?.(status);
  }
}
