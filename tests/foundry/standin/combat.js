/** The combat tracker, as Foundry's published types describe it. */

import { Document, documentsOf, fromUuidSync } from "./document.js";
import { Hooks } from "./hooks.js";

export class Combat extends Document {
  static fields = { round: 0, turn: null, active: true };

  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }

  get started() {
    return this.round > 0;
  }

  get combatants() {
    return documentsOf("Combatant", this);
  }

  get turns() {
    return this.combatants.contents.sort((one, other) => other.initiative - one.initiative);
  }

  get combatant() {
    return this.turns[this.turn];
  }

  get current() {
    const { id = null, tokenId = null } = this.combatant ?? {};
    return { round: this.round, turn: this.turn, combatantId: id, tokenId };
  }

  /** After any change to it or its combatants, in every browser. */
  announceTurn(prior) {
    const isSame = JSON.stringify(prior) === JSON.stringify(this.current);
    if (this.started && !isSame) Hooks.callAll("combatTurnChange", this, prior, this.current);
  }

  async startCombat() {
    await this.update({ round: 1, turn: 0 });
  }

  async nextTurn() {
    if (this.turn + 1 >= this.turns.length) return this.nextRound();
    await this.update({ turn: this.turn + 1 }, { direction: 1 });
  }

  async nextRound() {
    await this.update({ round: this.round + 1, turn: 0 }, { direction: 1 });
  }

  async previousTurn() {
    const earlier = this.turn ? {} : { round: this.round - 1, turn: this.turns.length - 1 };
    await this.update({ turn: this.turn - 1, ...earlier }, { direction: -1 });
  }

  async endCombat() {
    await this.delete();
  }
}

export class Combatant extends Document {
  static fields = {
    sceneId: null,
    tokenId: null,
    actorId: null,
    initiative: null,
    hidden: false,
    defeated: false,
  };

  get token() {
    return fromUuidSync(`Scene.${this.sceneId}.Token.${this.tokenId}`);
  }

  get actor() {
    return this.token?.actor ?? null;
  }

  get isDefeated() {
    return this.defeated || Boolean(this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED));
  }
}
