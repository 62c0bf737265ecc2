// What each creature can do, as the bridge has read its lines. All are asked about ahead of their
// turns, so that the buttons are there while the bridge is away.

/** @import { Action, Creature, Message } from "../protocol.js" */
/** @import { Table } from "../table.js" */

/**
 * An action with all that it takes to play it.
 * @typedef {Omit<Action, "line" | "choice"> & {keys: Message}} Option
 */

const MOST_READ_AHEAD = 100;
/** @type {{options: Option[], faults: string[]}} */
const NOTHING = { options: [], faults: [] };

export class Repertoire {
  /** By a creature's lines. @type {Map<string, {options: Option[], faults: string[]}>} */
  #known = new Map();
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
      for (const creature of creatures.slice(0, MOST_READ_AHEAD)) this.of(creature);
    });
  }

  /** @param {Creature} creature */
  of({ attacks: lines = [] }) {
    const key = JSON.stringify(lines);
    const known = this.#known.get(key);
    if (known || !lines.length) return known ?? NOTHING;
    this.#known.set(key, NOTHING);
    this.#table
      .query("actions", { lines })
      .then(({ actions, faults = [] }) => ({ options: actions.map(optionOf), faults }))
      .catch((error) => ({ options: [], faults: [error.message] }))
      .then((read) => {
        this.#known.set(key, read);
        this.#onRead();
      });
    return NOTHING;
  }
}

/**
 * @param {Table} table
 * @param {string} line
 * @returns {Promise<Option[]>}
 */
export async function optionsOf(table, line) {
  const { actions } = await table.query("actions", { line });
  return actions.map(optionOf);
}

/** @param {Action} action */
function optionOf(action) {
  return { ...action, keys: { line: action.line, choice: action.choice } };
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
