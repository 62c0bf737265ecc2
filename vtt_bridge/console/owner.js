// The second connection, which only the owner of the bridge's computer has. It outlasts a table.

import { socketAddress } from "./addresses.js";
import { forgetOwner, ownersKey, rememberOwner } from "./keyring.js";
import { isRefusal, Link } from "./link.js";
import { showProblem } from "./ui/notice.js";

/** @import { Status } from "./link.js" */
/** @import { Message, OwnerStatus, Progress, Requests } from "./protocol.js" */

export const HOW_TO_OWN =
  "start the bridge again with a double-click, or open the link that “vtt-bridge link --owner” prints";
export const OWNER_REFUSED = `The bridge refused the owner’s key, so this browser no longer has it. To get it back, ${HOW_TO_OWN}.`;

export class Owner {
  /** As the bridge last described itself. @type {OwnerStatus | undefined} */
  state;

  /** @type {Link | undefined} */
  #link;
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @returns {Status} */
  get status() {
    return this.#link?.status ?? "closed";
  }

  /** It has a key that the bridge has not refused. */
  get isSignedIn() {
    return ["connecting", "open", "lost"].includes(this.status);
  }

  /** @param {string} key */
  signIn(key) {
    this.close();
    this.#link = new Link({
      url: socketAddress("owner"),
      key,
      onStatus: (status) => this.#become(status, key),
      onWelcome: () => this.refresh(),
    });
  }

  signOut() {
    forgetOwner();
    this.close();
  }

  close() {
    this.#link?.close();
    this.#link = undefined;
  }

  /** @param {() => void} listener It is called at once, and at each change until `unwatch`. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  unwatch() {
    this.#listeners = [];
  }

  /**
   * Nothing waits for the bridge to come back: a late "stop" or a second restore would be a shock.
   * @template {keyof Requests} Type
   * @param {Type} type
   * @param {Message} keys
   * @param {(progress: Progress) => void} [onProgress]
   */
  async ask(type, keys, onProgress) {
    if (this.#link?.status !== "open") throw new Error("The bridge can’t be reached.");
    return this.#link.ask(type, keys, onProgress).catch((error) => {
      const cutOff =
        "The connection was lost before the bridge answered, so it may have been done.";
      throw isRefusal(error, "closed") ? new Error(cutOff) : error;
    });
  }

  /**
   * The same, and then the page shows what it did.
   * @type {Owner["ask"]}
   */
  async change(type, keys, onProgress) {
    const answer = await this.ask(type, keys, onProgress);
    await this.refresh();
    return answer;
  }

  /** The bridge tells the owner nothing unasked. */
  async refresh() {
    if (this.#link?.status !== "open") return;
    try {
      this.state = await this.#link.ask("status", {});
      this.#tell();
    } catch (error) {
      showProblem(error);
    }
  }

  /**
   * @param {Status} status
   * @param {string} key
   */
  #become(status, key) {
    if (status === "open") rememberOwner(key);
    else this.#link?.abandon();
    if (status === "refused" && key === ownersKey()) forgetOwner();
    if (!this.isSignedIn) this.state = undefined;
    this.#tell();
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }
}
