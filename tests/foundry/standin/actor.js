import { collection } from "./collection.js";
import { Document, documentsOf } from "./document.js";
import { deepClone, mergeObject } from "./utils.js";

export class ActiveEffect extends Document {
  static kind = "ActiveEffect";
  static fields = { disabled: false, img: null };

  get statuses() {
    return new Set(this._source.statuses);
  }
}

/** One that is added in play. Those that an actor starts with are part of its source. */
export class Item extends Document {
  static fields = { type: "", system: {} };
}

export class Actor extends Document {
  static fields = { type: "npc", img: null, system: {}, ownership: {}, prototypeToken: {} };

  /** An unlinked token's actor is the world's actor with this laid over it. */
  _delta = this.isToken ? this._source : null;

  _initialize() {
    if (this.isToken) {
      this._source = mergeObject(this.token.baseActor?.toObject() ?? {}, this._delta);
    }
    super._initialize();
    const items = (this._source.items ?? []).map((item, index) => {
      const id = item._id ?? `item${index}`;
      return { flags: {}, system: {}, ...deepClone(item), id, uuid: `${this.uuid}.Item.${id}` };
    });
    this.items = collection("Item collection", () => [...items, ...documentsOf("Item", this)]);
    this.prepareData();
  }

  /** Where a game system derives values, on a fresh copy of the source's `system`. */
  prepareData() {}

  updateSource(changes) {
    if (this.isToken) mergeObject(this._delta, changes, { performDeletions: true });
    super.updateSource(changes);
  }

  get isToken() {
    return this.parent !== null;
  }

  get token() {
    return this.parent;
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  get effects() {
    return documentsOf("ActiveEffect", this);
  }

  get statuses() {
    const active = this.effects.filter((effect) => !effect.disabled);
    return new Set(active.flatMap((effect) => [...effect.statuses]));
  }

  /** A status's effect has a fixed id, so the world refuses the second of two overlapping calls. */
  async toggleStatusEffect(id, { active, overlay = false } = {}) {
    const status = CONFIG.statusEffects.find((known) => known.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}" provided to Actor#toggleStatusEffect`);
    const existing = this.effects.find((effect) => effect.statuses.has(id));
    if (existing) {
      if (active) return true;
      await existing.delete();
      return false;
    }
    if (active === false) return;
    const _id = id
      .replace(/[^a-z\d]/gi, "")
      .padEnd(16, "0")
      .slice(0, 16);
    const statuses = [id, ...(status.statuses ?? [])];
    const effect = { _id, name: status.name ?? id, statuses, flags: { core: { overlay } } };
    return ActiveEffect.create(effect, { parent: this, keepId: true });
  }

  /** Only the viewed scene is searched, and a world actor also finds its unlinked copies. */
  getActiveTokens(linked = false, document = false) {
    const isMine = (token) => token.actorId === this.id && (token.actorLink || !linked);
    const tokens = this.isToken ? [this.token] : canvas.scene.tokens.filter(isMine);
    return tokens.map((token) => (document ? token : token.object));
  }
}
