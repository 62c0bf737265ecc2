/**
 * What the GM has said about a message so far. Tokens are named by uuid.
 * @typedef {object} Choices
 * @property {string[]} [targets] In place of the message's own.
 * @property {string[]} [aims] A target for each attack, or "" for none.
 * @property {number} [routine] Which of a printed line's alternatives is meant.
 * @property {string} [allowed] A player's typed line that the GM has agreed to.
 */

/**
 * @typedef {object} Offer
 * @property {string[]} [labels] The attacks to aim, or the alternatives to choose from.
 * @property {{uuid: string, name: string}[]} [targets]
 * @property {import("./combat/places.js").Place[]} [turns] Those that were missed.
 * @property {Choices} [terms] What agreeing means, as a player can edit their message meanwhile.
 * @property {import("./protocol.js").Missing} [missing] The number to fill in.
 * @property {import("./requests.js").Request} [retry] The press of a button that needed it.
 */

/** Thrown where going on would be a guess. It becomes a card for the GM. */
export class Question extends Error {
  /**
   * @param {"target" | "area" | "aim" | "routine" | "unreadable" | "untrusted" | "leave"
   *   | "missed" | "missing" | "nobody"} kind
   * @param {string} text
   * @param {Offer} [offer]
   */
  constructor(kind, text, offer = {}) {
    super(text);
    this.kind = kind;
    this.offer = offer;
  }
}
