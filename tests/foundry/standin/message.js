import { Document } from "./document.js";
import { Roll } from "./roll.js";

const NOBODY = { scene: null, actor: null, token: null };

export class ChatMessage extends Document {
  static kind = "ChatMessage";
  static fields = {
    type: "base",
    system: {},
    style: 0,
    speaker: NOBODY,
    content: "",
    flavor: "",
    whisper: [],
    blind: false,
    timestamp: 0,
  };

  static create(data, options) {
    const whisper = (data.whisper ?? []).map((user) => user.id ?? user);
    const defaults = { author: game.user.id, timestamp: Date.now() };
    // biome-ignore lint/complexity/noThisInStatic: the base class needs to know the subclass
    return super.create({ ...defaults, ...data, whisper }, options);
  }

  static getSpeaker({ actor, token, alias } = {}) {
    const chosen = token ?? (actor ? actor.getActiveTokens()[0] : canvas.tokens.controlled[0]);
    const document = chosen && "document" in chosen ? chosen.document : chosen;
    return {
      scene: canvas.scene.id,
      token: document?.id ?? null,
      actor: (actor ?? document?.actor)?.id ?? null,
      alias: alias ?? (document ?? actor ?? game.user).name,
    };
  }

  static getSpeakerActor(speaker) {
    const token = game.scenes.get(speaker?.scene)?.tokens.get(speaker.token);
    return token?.actor ?? game.actors.get(speaker?.actor) ?? null;
  }

  static getWhisperRecipients(name) {
    return game.users.filter((user) => (/^[gd]m$/i.test(name) ? user.isGM : user.name === name));
  }

  _initialize() {
    super._initialize();
    this.rolls = (this._source.rolls ?? []).map((roll) =>
      Roll.fromData(typeof roll === "string" ? JSON.parse(roll) : roll),
    );
    this.prepareData();
  }

  /** Where a game system derives values, on a fresh copy of the source. */
  prepareData() {}

  get author() {
    return game.users.get(this._source.author) ?? null;
  }

  get alias() {
    return this.speaker.alias ?? this.author?.name ?? "";
  }

  get isAuthor() {
    return this.author === game.user;
  }

  get isRoll() {
    return this.rolls.length > 0;
  }

  /** A whisper is hidden even from a GM. A whispered roll is shown to all, without its content. */
  get visible() {
    return this.isRoll || this.isAuthor || isAddressed(this);
  }

  get isContentVisible() {
    return isAddressed(this) || (this.isAuthor && !(this.blind && this.isRoll));
  }

  getUserLevel(user) {
    return user === this.author ? 3 : 0;
  }
}

function isAddressed({ whisper }) {
  return whisper.length === 0 || whisper.includes(game.user.id);
}
