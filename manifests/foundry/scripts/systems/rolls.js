// Foundry's rolls, as a message stores them.
import { Unreadable } from "./unreadable.js";
import { d20Face, malformed, records, wholeNumber } from "./untrusted.js";

/** @typedef {import("./untrusted.js").Raw} Raw */
/** @typedef {import("./adapter.js").Face} Face */

const OPERAND = /\d*d\d+|\d+/g;
const FACTOR = /(?<=^|\(|[\d)][-+])[1-9]\d*\*|\*[1-9]\d*(?![\dd.])/g;
const EMPOWERED = /^1\.5\*\((\([^()]*\))\)$/;
const PLAIN_SUM = /^[-+(]*#\)*([-+]+(\([-+(]*)?#\)*)*$/;
const LONGEST_FORMULA = 200;
const DEEPEST_NESTING = 5;
const SCALED_OR_TAKEN_AWAY = /\*|-[-+]*(\(|\d*d)/;
const MOST_FACES = 100;

/**
 * The die that counted, and the total, of a roll that begins with its d20.
 * @param {Raw} roll
 * @param {string} what
 */
export function d20Of(roll, what) {
  const [die] = records(roll?.terms, what);
  if (die?.faces !== 20) throw malformed(what);
  const kept = records(die.results, what).filter((result) => result.active !== false);
  if (kept.length !== 1) throw malformed(what);
  return { natural: d20Face(kept[0].result, what), total: wholeNumber(roll.total, what) };
}

/**
 * A save's roll as the bridge takes it, or null if it can't be read.
 * @param {() => {natural: number, total: number}} read
 */
export function answerOf(read) {
  try {
    const { natural, total } = read();
    return { roll: natural, modifier: total - natural };
  } catch (error) {
    if (error instanceof Unreadable) return null;
    throw error;
  }
}

/**
 * A damage part's `total`, with its `formula` and `faces` if the bridge could roll the same again.
 * @param {Raw} roll
 * @param {string} what
 * @returns {{total: number, formula?: string, faces?: Face[]}}
 */
export function amountOf(roll, what) {
  const total = wholeNumber(roll?.total, what);
  const formula = plainFormula(roll.formula) ?? plainFormula(asRolled(roll, DEEPEST_NESTING));
  return formula ? { total, formula, faces: facesOf(roll, formula) } : { total };
}

/**
 * Those of several rolls that are added up, or nothing if any roll's can't be told.
 * @param {(Face[] | undefined)[]} lists
 */
export function allFaces(lists) {
  const faces = lists.flatMap((list) => list ?? []);
  return lists.includes(undefined) || faces.length > MOST_FACES ? undefined : faces;
}

/**
 * Only if each adds just what it shows, so that the bridge can put another in its place.
 * @param {Raw} roll
 * @param {string} formula
 * @returns {Face[] | undefined}
 */
function facesOf(roll, formula) {
  const dice = [...formula.matchAll(/(\d*)d\d/g)];
  const count = dice.reduce((sum, [, number]) => sum + Number(number || 1), 0);
  if (count > MOST_FACES || (count && SCALED_OR_TAKEN_AWAY.test(formula))) return undefined;
  const faces = diceIn(roll, DEEPEST_NESTING).flatMap(({ faces: sides, results }) =>
    results.map((/** @type {Raw} */ die) => ({ sides, face: die?.result })),
  );
  const isReal = (/** @type {Face} */ { sides, face }) =>
    [sides, face].every(Number.isInteger) && face >= 1 && face <= sides;
  return faces.length === count && faces.every(isReal) ? faces : undefined;
}

/**
 * @param {Raw} roll
 * @param {number} depth
 * @returns {Raw[]}
 */
function diceIn(roll, depth) {
  return [roll?.dice, roll?.terms].flat().flatMap((term) => {
    if (!term || !depth) return [];
    if (Array.isArray(term.results)) return [term];
    const inner = term.fn === "sizeRoll" && Array.isArray(term.rolls) && term.rolls.at(-1);
    return diceIn(inner || term.roll, depth - 1);
  });
}

/**
 * The formula without its flavour text, if it then has only dice and whole numbers, which are
 * added up or scaled by a number.
 * @param {unknown} formula
 */
export function plainFormula(formula) {
  if (typeof formula !== "string") return null;
  const bare = formula
    .replace(/\[[^[\]]*\]|\s/g, "")
    .replace(/\((\d+)\)d/g, "$1d")
    // D35E wraps every part twice, and puts the metamagic multiplier first, even if it is 1.
    .replace(/^(?:1\*)?\(\(([^()]*)\)\)$/, "$1");
  const shape = bare.replace(EMPOWERED, "$1").replace(FACTOR, "").replace(OPERAND, "#");
  const isPlain = bare.length <= LONGEST_FORMULA && PLAIN_SUM.test(shape);
  return isPlain ? bare.replace(EMPOWERED, "$1*3/2") : null;
}

/**
 * What the terms came to, with "?" for any that can't be told.
 * @param {Raw} roll
 * @param {number} depth
 * @returns {string}
 */
function asRolled(roll, depth) {
  // A stored roll lists only the dice that are missing from its terms, which have just their sum.
  if (!depth || !Array.isArray(roll?.terms) || roll.dice?.length) return "?";
  if (isConstant(roll)) return String(Math.floor(roll.total));
  return roll.terms.map((/** @type {Raw} */ term) => termAsRolled(term, depth)).join("");
}

/**
 * @param {Raw} term
 * @param {number} depth
 */
function termAsRolled(term, depth) {
  if (!term) return "?";
  if (term.operator) return term.operator;
  if (term.faces) return term.modifiers?.length ? "?" : `${term.results?.length}d${term.faces}`;
  if (isConstant(term)) return String(term.number ?? term.result ?? term.roll?.total);
  if (term.roll) return `(${asRolled(term.roll, depth - 1)})`;
  // pf1 keeps the dice that the weapon's size chose after the rolls of the arguments.
  const sized = term.fn === "sizeRoll" && Array.isArray(term.rolls) && term.rolls.at(-1);
  return sized && (sized.options?.final || !isConstant(sized)) ? asRolled(sized, depth - 1) : "?";
}

/** @param {Raw} rollOrTerm */
function isConstant(rollOrTerm) {
  return !/faces|sizeRoll|[\d)]d[\d(]/.test(JSON.stringify(rollOrTerm));
}
