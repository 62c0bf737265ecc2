// A long campaign has more fights and creatures than a menu should hold, so each has a way to more.

import { h } from "../dom.js";
import { command, field, offer, select } from "../ui/controls.js";
import { showProblem } from "../ui/notice.js";
import { momentText } from "../words.js";

/** @import { Fight, Named } from "../protocol.js" */
/** @import { Table } from "../table.js" */
/** @import { Choice } from "../ui/controls.js" */

const LIMIT = 100;

/** @param {Table} table */
export function fightMenu(table) {
  /** @type {Choice} */
  const all = ["", "The whole campaign"];
  const menu = select([all]);
  /** @type {Fight[]} */
  let fights = [];
  const older = command("List older fights", () => list(fights), "link");
  older.hidden = true;

  /** @param {Fight[]} newer */
  async function list(newer) {
    const answer = await table.query("fights", { before: newer.at(-1)?.fight, limit: LIMIT });
    fights = [...newer, ...answer.fights];
    offerWithChosen(menu, [all, ...fights.map(fightChoice)]);
    older.hidden = !answer.more;
  }

  const element = h("div", "menu", field("Fight", menu), older);
  return { element, menu, load: () => list([]).catch(showProblem) };
}

/** @param {Table} table */
export function creatureMenu(table) {
  /** @type {Choice} */
  const all = ["", "Anyone"];
  const menu = select([all]);
  const search = h("input", {
    type: "search",
    ariaLabel: "Find a creature",
    placeholder: "Not listed? Type a name",
    hidden: true,
    onchange: () => load(),
  });

  async function list() {
    const name = search.value.trim();
    const { creatures, more } = await table.query("creatures", { name, limit: LIMIT });
    if (name !== search.value.trim()) return;
    offerWithChosen(menu, [all, ...creatures.map(creatureChoice)]);
    search.hidden &&= !more;
  }

  function load() {
    list().catch(showProblem);
  }

  /** @param {Named} creature */
  function choose({ id, name }) {
    if (![...menu.options].some(({ value }) => value === id)) menu.add(new Option(name, id));
    menu.value = id;
  }

  return { element: h("div", "menu", field("Creature", menu), search), menu, load, choose };
}

/** @type {(fight: Fight) => Choice} */
const fightChoice = (fight) => [String(fight.fight), momentText(fight)];

/** @type {(creature: Named) => Choice} */
const creatureChoice = ({ id, name }) => [id, name];

/**
 * What is chosen stays on offer, since the page is showing it.
 * @param {HTMLSelectElement} menu
 * @param {Choice[]} choices
 */
function offerWithChosen(menu, choices) {
  const [chosen] = menu.selectedOptions;
  const isListed = !chosen || choices.some(([value]) => value === chosen.value);
  offer(menu, isListed ? choices : [...choices, [chosen.value, chosen.text]]);
}
