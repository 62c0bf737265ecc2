// What the GM is about to do: who acts, with what, how, and on whom. Every panel draws from this.

import { nameOf } from "../table.js";
import { attemptAtOnce, guardingMoves } from "../ui/guards.js";
import { diceBoxes } from "./dice.js";
import { Intent } from "./intent.js";
import { Moves } from "./moves.js";
import { partOf, Repertoire } from "./repertoire.js";

/** @import { Acted, TableState } from "../protocol.js" */
/** @import { Table } from "../table.js" */
/** @import { Option } from "./repertoire.js" */

export class Plan {
  /** @type {string | undefined} */
  actor;
  /** The creature whose turn it is. @type {string | undefined} */
  current;
  endsTurns = false;
  /** How many have been made. */
  rolls = 0;
  dice = diceBoxes();

  #turn = "";
  /** By creature, and one for nobody. @type {Map<string | undefined, Intent>} */
  #intents = new Map();
  /** @type {(() => void)[]} */
  #listeners = [];

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.repertoire = new Repertoire(table, () => this.#changed());
    this.moves = new Moves(
      table,
      // Until the bridge says whose turn it is, a quick click would be the wrong creature's.
      () => this.actAs(undefined),
      () => this.actor || this.intent.chosen || this.backToTheTurn(),
    );
    table.on("state", (state) => this.#followTheTurn(state));
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  get intent() {
    const intent = this.#intents.get(this.actor) ?? new Intent();
    this.#intents.set(this.actor, intent);
    return intent;
  }

  get stored() {
    return this.repertoire.of(this.table.creature(this.actor ?? ""));
  }

  /** What a target's button would do now: the GM's choice, or else the creature's usual attack. */
  get option() {
    const [{ options }, { chosen, habit }] = [this.stored, this.intent];
    const usual = options.find((option) => option.usual);
    return chosen ?? options.find(({ text }) => text === habit?.text) ?? usual;
  }

  get isForSeveral() {
    const [{ option, intent }, all] = [this, this.#switches];
    const inForce = intent.switchesAmong(option?.switches);
    const isSpread = all.some(({ name, spreads }) => spreads && inForce[name]);
    return isSpread || (option?.several === "usually") !== intent.isUnusual;
  }

  /** @param {string | undefined} id */
  actAs(id) {
    if (id !== this.actor) this.dice.clear();
    const { switches } = this.intent;
    const wasNobody = this.actor === undefined;
    if (wasNobody) this.#intents.delete(undefined);
    this.actor = id;
    // What was switched on between two turns was meant for the one who comes next.
    if (wasNobody) Object.assign(this.intent.switches, switches);
    this.#changed();
  }

  backToTheTurn() {
    this.actAs(this.moves.underWay ? undefined : this.current);
  }

  /** @param {Option | undefined} option */
  choose(option) {
    this.intent.choose(option);
    this.#changed();
  }

  /**
   * @param {string} name
   * @param {number} value
   */
  turn(name, value) {
    const turned = this.#switches.find((each) => each.name === name);
    if (turned) this.intent.turn(turned, value, this.option);
    if (!this.isForSeveral) this.intent.picked = [];
    this.#changed();
  }

  toggleSeveral() {
    const { intent, option } = this;
    const isUnusual = !intent.isUnusual;
    intent.choose(option);
    intent.isUnusual = isUnusual;
    this.#changed();
  }

  /** @param {string} id */
  canAimAt(id) {
    const [{ hp, state }, { option }] = [this.table.creature(id), this];
    if (!option || hp === undefined || state === "dead") return false;
    return id !== this.actor || option.verb !== "Attack";
  }

  /** @param {string} id */
  aimAt(id) {
    if (!this.canAimAt(id)) return;
    if (!this.isForSeveral) return this.go([id]);
    const { intent, option } = this;
    const others = intent.picked.filter((each) => each !== id);
    const picked = others.length < intent.picked.length ? others : [...others, id];
    Object.assign(intent, { picked, chosen: option, isAiming: true });
    this.#changed();
  }

  go(targets = this.intent.picked) {
    const { option, actor, intent } = this;
    if (!option || !targets.length || !this.dice.areValid()) return;
    const [called, turn] = [this.dice.called() ?? option.keys.called, this.#turn];
    const switches = intent.switchesAmong(option.switches);
    const message = { type: "act", ...option.keys, attacker: actor, targets, switches, called };
    const name = (/** @type {string} */ id) => nameOf(this.table.creature(id));
    const whom = `${actor ? `${name(actor)} → ` : ""}${targets.map(name).join(", ")}`;

    if (option.verb === "Attack") intent.habit = { text: option.text, target: targets[0] };
    intent.afterARoll(this.#switches);
    this.dice.clear();
    this.rolls += 1;
    this.#changed();
    return attemptAtOnce(async () => {
      /** @type {Acted | undefined} */
      const reply = await this.table.send(message, `${whom}: ${option.label}`);
      if (!reply || turn !== this.#turn || intent.chosen) return;
      if (reply.unplayed.length) this.#offerTheRest(intent, partOf(option, reply.unplayed), called);
      else if (this.endsTurns && this.#isDone(actor, reply.id)) this.moves.endTheTurn();
    });
  }

  get #switches() {
    return this.table.state?.switches ?? [];
  }

  /**
   * Another device may move the turn on. That must not change whom a half-made roll belongs to.
   * @param {TableState} state
   */
  #followTheTurn({ order, creatures }) {
    const isHere = (/** @type {string} */ id) => creatures.some((each) => each.id === id);
    const [turn, former] = [order ? `${order.round} ${order.current}` : "", this.current];
    const isNewTurn = turn !== this.#turn;
    this.#turn = turn;
    this.current = this.table.place(order?.current ?? "")?.creature; // unless it is removed
    this.intent.picked = this.intent.picked.filter(isHere);
    if (this.actor && !isHere(this.actor)) return this.actAs(undefined);
    if (!isNewTurn) return this.#changed();

    const isBusy = this.intent.isAiming || document.activeElement?.matches(".actor input");
    const follows = !former || !this.actor || (this.actor === former && !isBusy);
    for (const [id, intent] of this.#intents) {
      if (id !== undefined && (follows || id !== this.actor)) intent.endTurn();
    }
    if (follows) this.backToTheTurn();
    else this.#changed();
  }

  /**
   * @param {Intent} intent
   * @param {Option} rest
   * @param {unknown} called A player who has rolled the others rolls these too.
   */
  #offerTheRest(intent, rest, called) {
    const keys = { ...rest.keys, called: called && [] };
    intent.choose({ ...rest, keys, label: `Still to roll: ${rest.label}` }, false);
    this.#changed();
  }

  /**
   * @param {string | undefined} actor
   * @param {string} act The id with which those of its events begin.
   */
  #isDone(actor, act) {
    const waits = this.table.state?.waiting.some(({ event }) => event.id.startsWith(act));
    return actor !== undefined && actor === this.actor && actor === this.current && !waits;
  }

  #changed() {
    guardingMoves(() => {
      for (const listener of this.#listeners) listener();
    });
  }
}
