// What the GM has set up for one creature. It is kept while they look at another.

import { singlesOf } from "./repertoire.js";

/** @import { Switch } from "../protocol.js" */
/** @import { Option } from "./repertoire.js" */

export class Intent {
  /** In place of its usual attack. @type {Option | undefined} */
  chosen;
  /** The GM chose it, so a click on a name means a target. The page's own choices never do. */
  isAiming = false;
  /** @type {string[]} */
  picked = [];
  /** Several targets for what usually has one, or the other way round. */
  isUnusual = false;
  /** By name, each with its number, or 1. @type {Record<string, number>} */
  switches = {};
  /** Its last attack. @type {{text: string, target?: string} | undefined} */
  habit;

  /** @param {Option | undefined} option */
  choose(option, isAiming = Boolean(option)) {
    Object.assign(this, { chosen: option, isAiming, picked: [], isUnusual: false });
  }

  /** Only secrecy outlasts a turn, as a roll can be corrected and a leak can't. */
  endTurn() {
    this.choose(undefined);
    this.switches = { secret: this.switches.secret ?? 0 };
  }

  /** @param {Switch[]} all */
  afterARoll(all) {
    this.choose(undefined);
    for (const { name, lasts } of all) if (!lasts) delete this.switches[name];
  }

  /**
   * @param {Switch} turned
   * @param {number} value
   * @param {Option | undefined} option
   */
  turn({ name, single, excludes }, value, option) {
    for (const other of value ? excludes : []) delete this.switches[other];
    this.switches[name] = value;
    if (value && single && option?.rolls[1]) this.choose(singlesOf(option)[0], this.isAiming);
  }

  /**
   * @param {string[]} [suiting] The names of those that suit a roll.
   * @returns {Record<string, number>}
   */
  switchesAmong(suiting = []) {
    const all = Object.entries({ weapon: 1, ...this.switches });
    return Object.fromEntries(all.filter(([name, on]) => on && suiting.includes(name)));
  }
}
