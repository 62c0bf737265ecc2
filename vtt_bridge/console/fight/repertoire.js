// What each creature can do, as the bridge has read its lines. All are asked about ahead of their
// turns, so that the buttons are there while the bridge is away.

/** @import { Action, Creature, Message } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/**
 * An action with all that it takes to play it.
 * @typedef {Action & {keys: Message}} Option
 */

const MOST_READ_AHEAD = 100;

export class Repertoire {
  /** @type {Map<string, Option[] | Error>} */
  #lines = new Map();
  #table;
  #onRead;

  /**
   * @param {Table} table
   * @param {() => void} onRead
   */
  constructor(table, onRead) {
    this.#table = table;
    this.#onRead = onRead;
    table.on("state", ({ creatures }) => {
      for (const creature of creatures.slice(0, MOST_READ_AHEAD)) this.#read(creature);
    });
  }

  /** @param {Creature} creature */
  of(creature) {
    const read = this.#read(creature);
    const all = read.flatMap((each) => (each instanceof Error ? [] : each));
    // A book's Attack line repeats what its Full Attack line has.
    const isCovered = (/** @type {Option} */ option, /** @type {number} */ at) =>
      all.some((other, place) => covers(other, option) && (place < at || !covers(option, other)));
    return {
      options: all.filter((option, at) => !isCovered(option, at)),
      faults: read.filter((each) => each instanceof Error),
    };
  }

  /** @param {Creature} creature */
  #read({ attacks = [] }) {
    return attacks.map((line) => this.#lines.get(line) ?? this.#ask(line));
  }

  /** @param {string} line */
  #ask(line) {
    this.#lines.set(line, []);
    optionsOf(this.#table, line)
      .catch((error) => new Error(`${line}: ${error.message}`))
      .then((read) => {
        this.#lines.set(line, read);
        this.#onRead();
      });
    return [];
  }
}

/**
 * @param {Table} table
 * @param {string} line
 * @returns {Promise<Option[]>}
 */
export async function optionsOf(table, line) {
  const { actions } = await table.query("actions", { line });
  return actions.map((action, choice) => ({ ...action, keys: { line, choice } }));
}

/**
 * @param {Option} whole
 * @param {number[]} only The places of some of its rolls.
 * @returns {Option}
 */
export function partOf(whole, only) {
  const rolls = whole.rolls.filter(({ place }) => only.includes(place));
  const label = rolls.map((roll) => roll.label).join(", ");
  return { ...whole, rolls, label, keys: { ...whole.keys, only } };
}

/**
 * Each roll once: `2 claws` are one claw.
 * @param {Option} option
 */
export function singlesOf(option) {
  const { rolls } = option;
  const distinct = rolls.filter((roll) => rolls.find(({ key }) => key === roll.key) === roll);
  return rolls[1] ? distinct.map(({ place }) => partOf(option, [place])) : [];
}

/** @type {(one: Option, other: Option) => boolean} */
const covers = (one, other) =>
  (!other.rolls[1] || other.rolls.length === one.rolls.length) &&
  other.rolls.every(({ key }) => one.rolls.some((roll) => roll.key === key));
