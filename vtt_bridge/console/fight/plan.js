// What the GM is about to do: who acts, with what, how, and on whom. Every panel draws from this.

import { nameOf } from "../table.js";
import { attemptAtOnce, guardingMoves } from "../ui/guards.js";
import { diceBoxes } from "./dice.js";
import { partOf, Repertoire, singlesOf } from "./repertoire.js";

/** @import { Acted, Message } from "../protocol.js" */
/** @import { Table } from "../table.js" */
/** @import { Option } from "./repertoire.js" */

export class Plan {
  /** @type {string | undefined} */
  actor;
  /** What the GM has chosen, and has yet to give a target. @type {Option | undefined} */
  chosen;
  /** @type {string[]} */
  picked = [];
  /** By name, each with its number, or 1. @type {Record<string, number>} */
  switches = {};
  endsTurns = false;
  dice = diceBoxes();

  #table;
  #turn = "";
  #wantsSeveral = false;
  /** By creature, its last attack. @type {Map<string | undefined, {text: string, at?: string}>} */
  #habits = new Map();
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.repertoire = new Repertoire(table, () => this.#changed());
    table.on("state", ({ order }) => {
      const turn = order ? `${order.round} ${order.current}` : "";
      const isHere = (/** @type {string} */ id) => table.creatures.some((each) => each.id === id);
      const isNewTurn = turn !== this.#turn;
      this.#turn = turn;
      this.picked = this.picked.filter(isHere);
      if (isNewTurn || (this.actor && !isHere(this.actor))) this.backToTheTurn();
      else this.#changed();
    });
    // A move that is refused or cancelled brings no new turn, so the old one goes on.
    let wasMoving = false;
    table.on("queue", async () => {
      const hasMoved = wasMoving && !this.#isMoving;
      wasMoving = this.#isMoving;
      if (!hasMoved) return;
      await table.shown;
      if (!this.actor && !this.chosen) this.backToTheTurn();
    });
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  get current() {
    const id = this.#table.state?.order?.current;
    return id ? this.#table.place(id)?.creature : undefined; // unless it has been removed
  }

  get stored() {
    return this.repertoire.of(this.#table.creature(this.actor ?? ""));
  }

  /** What a target's button would do now: the GM's choice, or else the creature's usual attack. */
  get option() {
    const { options } = this.stored;
    const habit = options.find(({ text }) => text === this.#habits.get(this.actor)?.text);
    return this.chosen ?? habit ?? options[0];
  }

  /** Where the keyboard starts: with its last target, or else a foe, or for a cure a friend. */
  get likelyTarget() {
    const isPc = (/** @type {string} */ id) => this.#table.creature(id).role === "pc";
    const isForAFoe = this.option?.verb === "Attack" || this.option?.verb === "Damage";
    const open = this.#table.targets.filter(({ id }) => this.canAimAt(id));
    const suited = open.filter(({ id }) => (isPc(id) !== isPc(this.actor ?? "")) === isForAFoe);
    const standing = suited.filter(({ state = "up" }) => state === "up");
    const last = standing.find(({ id }) => id === this.#habits.get(this.actor)?.at);
    return (last ?? standing[0] ?? suited[0] ?? open[0])?.id;
  }

  get isForSeveral() {
    const isSpread = this.#table.state?.switches.some(
      ({ name, spreads }) => spreads && name in this.#inForce,
    );
    return isSpread || (this.option?.several === "usually") !== this.#wantsSeveral;
  }

  /** @param {string | undefined} id */
  actAs(id) {
    if (id !== this.actor) {
      this.switches = {};
      this.dice.clear();
    }
    this.actor = id;
    this.choose(undefined);
  }

  backToTheTurn() {
    this.actAs(this.#isMoving ? undefined : this.current);
  }

  /** @param {Option | undefined} option */
  choose(option) {
    Object.assign(this, { chosen: option, picked: [] });
    this.#wantsSeveral = false;
    this.#changed();
  }

  /**
   * @param {string} name
   * @param {number} value
   */
  turn(name, value) {
    this.switches = { ...this.switches, [name]: value };
    const { option } = this;
    const isSingle = this.#table.state?.switches.some((each) => each.name === name && each.single);
    if (value && isSingle && option?.rolls[1]) [this.chosen] = singlesOf(option);
    if (!this.isForSeveral) this.picked = [];
    this.#changed();
  }

  toggleSeveral() {
    Object.assign(this, { chosen: this.option, picked: [] });
    this.#wantsSeveral = !this.#wantsSeveral;
    this.#changed();
  }

  /** @param {string} id */
  canAimAt(id) {
    const [{ hp, state }, { option }] = [this.#table.creature(id), this];
    if (!option || hp === undefined || state === "dead") return false;
    return id !== this.actor || option.verb !== "Attack";
  }

  /** @param {string} id */
  aimAt(id) {
    if (!this.canAimAt(id)) return;
    if (!this.isForSeveral) return this.go([id]);
    const others = this.picked.filter((each) => each !== id);
    this.picked = others.length < this.picked.length ? others : [...others, id];
    this.chosen = this.option;
    this.#changed();
  }

  go(targets = this.picked) {
    const { option, actor, switches } = this;
    if (!option || !targets.length || !this.dice.areValid()) return;
    const called = this.dice.called() ?? option.keys.called;
    const keys = { ...option.keys, attacker: actor, targets, switches: this.#inForce, called };
    const lasting = this.#table.state?.switches.filter(({ lasts }) => lasts) ?? [];
    this.switches = Object.fromEntries(lasting.map(({ name }) => [name, switches[name] ?? 0]));
    this.dice.clear();
    if (option.verb === "Attack") this.#habits.set(actor, { text: option.text, at: targets[0] });
    this.choose(undefined);
    return attemptAtOnce(async () => {
      const reply = await this.#table.send({ type: "act", ...keys }, this.#label(option, targets));
      if (reply && actor === this.actor && !this.chosen)
        this.#follow(option, called, Object(reply));
    });
  }

  /**
   * Until the bridge has said whose turn it is, nobody acts: a quick click would be the wrong one's.
   * @param {"next" | "back" | "delay"} step
   * @param {string} label
   */
  move(step, label) {
    const during = this.#isMoving ? undefined : this.current;
    this.actAs(undefined);
    return attemptAtOnce(() => this.#table.send({ type: "initiative", do: step, during }, label));
  }

  get #isMoving() {
    return this.#table.outbox.unsent.some(({ message }) => message.type === "initiative");
  }

  /** @returns {Message} */
  get #inForce() {
    const suits = (/** @type {string} */ name) => this.option?.switches.includes(name);
    const on = Object.entries({ weapon: 1, ...this.switches });
    return Object.fromEntries(on.filter(([name, value]) => value && suits(name)));
  }

  /**
   * @param {Option} option
   * @param {unknown} called
   * @param {Acted} reply
   */
  #follow(option, called, { id, unplayed, asks }) {
    const waits = this.#table.state?.waiting.some(({ event }) => event.id.startsWith(id));
    const isItsTurn = this.current && this.actor === this.current;
    if (unplayed.length) {
      const rest = partOf(option, unplayed);
      const keys = { ...rest.keys, called: called && [] }; // the player goes on rolling
      this.choose({ ...rest, keys, label: `Still to roll: ${rest.label}` });
    } else if (this.endsTurns && isItsTurn && !asks && !waits) this.move("next", "Next turn");
  }

  /**
   * @param {Option} option
   * @param {string[]} targets
   */
  #label({ label }, targets) {
    const name = (/** @type {string} */ id) => nameOf(this.#table.creature(id));
    return `${this.actor ? `${name(this.actor)} → ` : ""}${targets.map(name).join(", ")}: ${label}`;
  }

  #changed() {
    guardingMoves(() => {
      for (const listener of this.#listeners) listener();
    });
  }
}
