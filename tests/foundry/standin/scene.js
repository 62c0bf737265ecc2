import { Document, documentsOf, fromUuidSync } from "./document.js";
import { strict } from "./strict.js";

export class Scene extends Document {
  get tokens() {
    return documentsOf("Token", this);
  }
}

export class TokenDocument extends Document {
  static fields = { actorId: null, actorLink: false, hidden: false };

  object = placeable(this);

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }

  get actor() {
    return this.actorLink ? this.baseActor : fromUuidSync(`${this.uuid}.Actor.${this.actorId}`);
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? 0;
  }
}

function placeable(document) {
  return strict("Token placeable", {
    document,
    id: document.id,
    get name() {
      return document.name;
    },
    get actor() {
      return document.actor;
    },
  });
}

/**
 * Both systems give its placeable `getTokensWithin`. The stand-in has no map, so its source lists
 * them.
 */
export class MeasuredTemplateDocument extends Document {
  object = strict("Template placeable", {
    getTokensWithin: () => this._source.within.map((uuid) => fromUuidSync(uuid).object),
  });
}
