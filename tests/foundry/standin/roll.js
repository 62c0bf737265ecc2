import { applyMode, chosenMode } from "./modes.js";
import { deepClone } from "./utils.js";

/** The faces that the next dice will show. Once they run out, dice are random. */
export const loadedFaces = [];

/** Sums of dice and whole numbers, such as `1d20 + 5`. */
export class Roll {
  options = {};
  total = undefined;
  _dice = [];

  constructor(formula) {
    this.formula = formula;
    this.terms = [];
  }

  static fromData({ dice = [], ...data }) {
    return Object.assign(new Roll(data.formula), deepClone(data), { _dice: dice });
  }

  /** Every die at any depth. What is stored under this name is only those that no term has. */
  get dice() {
    return [...this._dice, ...diceIn(this)];
  }

  async evaluate() {
    if (this.total !== undefined) throw new Error("The Roll has already been evaluated");
    this.terms = this.formula.match(/[+-]|[^+\-\s]+/g).map(rolledTerm);
    this.total = this.terms.reduce((sum, term, index) => {
      const sign = this.terms[index - 1]?.operator === "-" ? -1 : 1;
      const value = term.results?.reduce((dice, { result }) => dice + result, 0) ?? term.number;
      return sum + sign * (value ?? 0);
    }, 0);
    return this;
  }

  toJSON() {
    const { _dice: dice, ...data } = this;
    return { class: "Roll", dice, evaluated: this.total !== undefined, ...data };
  }

  /** The user's own roll mode overwrites any `whisper` in `data`, unless a mode is given. */
  async toMessage(data = {}, options = {}) {
    if (this.total === undefined) await this.evaluate();
    const message = { content: String(this.total), ...data, rolls: [this] };
    return ChatMessage.create(applyMode(message, chosenMode(options)));
  }
}

function diceIn({ terms }) {
  return terms.flatMap((term) =>
    term.faces ? [term] : (term.rolls ?? (term.roll ? [term.roll] : [])).flatMap(diceIn),
  );
}

function rolledTerm(text) {
  const common = { options: {}, evaluated: true };
  if (/^[+-]$/.test(text)) return { class: "OperatorTerm", ...common, operator: text };
  if (/^\d+$/.test(text)) return { class: "NumericTerm", ...common, number: Number(text) };
  const dice = /^(\d*)d(\d+)$/.exec(text);
  if (!dice) throw new Error(`The stand-in can't roll "${text}"`);
  const [number, faces] = [Number(dice[1] || 1), Number(dice[2])];
  const results = Array.from({ length: number }, () => ({
    result: loadedFaces.shift() ?? 1 + Math.floor(Math.random() * faces),
    active: true,
  }));
  return { class: "Die", ...common, number, faces, modifiers: [], results };
}
