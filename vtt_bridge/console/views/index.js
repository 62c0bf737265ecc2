// The console's tabs, in order. A new one is a file in this folder and a line here.

import { fight } from "./fight.js";
import { history } from "./history.js";
import { library } from "./library.js";
import { odds } from "./odds.js";
import { rules } from "./rules.js";
import { setup } from "./setup.js";

/**
 * @typedef {object} View
 * @property {string} title
 * @property {(table: import("../table.js").Table, visit: import("../shell.js").Visit) => HTMLElement} build
 *   Runs once, when the tab is first shown. Its element gets an "open" event each time, once the
 *   table is known.
 * @property {boolean} [isLive] It is built at sign-in, as it must hear every outcome.
 * @property {(state: import("../protocol.js").TableState) => string} [badge] A count and a word.
 */

/** @type {View[]} */
export const VIEWS = [fight, library, history, odds, rules, setup];
