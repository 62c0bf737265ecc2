import { say } from "../words.js";
import { DAMAGE_TYPES, entriesOf, textsOf, word } from "./vocabulary.js";

/** @typedef {import("./untrusted.js").Raw} Raw */

const LONGEST_TEXT = 200;

/**
 * Gathers a creature's defences. What a GM has typed goes to the bridge as `typed`, for it to read.
 * One that the bridge has no key for goes to the GM as `special`.
 */
export class Defences {
  /** @type {string[]} */ #dr = [];
  /** @type {Record<string, number>} */ #resistances = {};
  /** @type {string[]} */ #immunities = [];
  /** @type {string[]} */ #vulnerabilities = [];
  /** @type {string[]} */ #special = [];
  /** @type {Record<string, string>} */ #typed = {};

  get keys() {
    return {
      dr: this.#dr,
      resistances: Object.keys(this.#resistances).length ? this.#resistances : undefined,
      immunities: this.#immunities,
      vulnerabilities: this.#vulnerabilities,
      special: this.#special,
      typed: Object.keys(this.#typed).length ? this.#typed : undefined,
    };
  }

  /**
   * @param {number | undefined} amount
   * @param {string} bypass As printed, or empty if nothing does.
   */
  reduction(amount, bypass) {
    if (!amount || amount < 0) return;
    const printed = `${amount}/${bypass || "-"}`;
    if (/^[a-z\d+ ]*$/.test(bypass)) this.#dr.push(printed);
    else this.typed("dr", printed); // a material that a GM has named
  }

  /**
   * @param {number | undefined} amount
   * @param {string} type
   */
  resistance(amount, type) {
    if (!amount || amount < 0) return;
    if (!DAMAGE_TYPES.includes(type)) this.typed("resistances", `${type} ${amount}`);
    else this.#resistances[type] = Math.max(amount, this.#resistances[type] ?? 0);
  }

  /** @param {string} type One of the system's own, or whatever a GM has typed. */
  immunity(type) {
    if (DAMAGE_TYPES.includes(word(type))) this.#immunities.push(word(type));
    else this.typed("immunities", type);
  }

  /** @param {string} type */
  vulnerability(type) {
    if (DAMAGE_TYPES.includes(word(type))) this.#vulnerabilities.push(word(type));
    else this.typed("vulnerabilities", type);
  }

  /**
   * @param {string} key In the language files, under `VTTBRIDGE.Special`.
   * @param {unknown} detail Blank or 0 if the creature has no such defence.
   */
  special(key, detail) {
    if (!detail || detail === "0") return;
    this.#special.push(say(`Special.${key}`, { detail: String(detail).slice(0, LONGEST_TEXT) }));
  }

  /**
   * @param {string} key A creature's.
   * @param {unknown} field Blank or 0 if the creature has no such defence.
   */
  typed(key, field) {
    const texts = [...textsOf(this.#typed[key]), ...textsOf(field).filter((text) => text !== "0")];
    if (texts.length) this.#typed[key] = texts.join(", ");
  }

  /**
   * The traits that both systems let a GM pick from a list or type out.
   * @param {{dr: unknown, eres: unknown, di: Raw, dv: Raw}} traits
   */
  listed({ dr, eres, di, dv }) {
    this.typed("dr", dr);
    this.typed("resistances", eres);
    for (const type of new Set(fieldsOf(di).flatMap(textsOf))) this.immunity(type);
    for (const type of new Set(fieldsOf(dv).flatMap(textsOf))) this.vulnerability(type);
  }
}

/**
 * A trait's words.
 * @param {Raw} trait
 */
export function chosen(trait) {
  return [...new Set(fieldsOf(trait).flatMap(entriesOf).map(word))];
}

/** @param {Raw} trait `{value, custom}`, or from pf1 11 a `total` of both. */
function fieldsOf(trait) {
  return Array.isArray(trait) ? [trait] : [trait?.total, trait?.value, trait?.custom];
}
