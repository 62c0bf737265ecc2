/** Foundry's windows, and the parts of its interface that the module adds a button to. */

import { controls } from "./controls.js";
import { modules } from "./globals.js";
import { Hooks } from "./hooks.js";
import { provide, strict } from "./strict.js";
import { mergeObject } from "./utils.js";

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

const isModern = game.release.generation >= 13;

/** Generation 12 hands its render hooks jQuery, which is array-like. */
const asHookGivesIt = (html) => (isModern ? html : [html]);

class ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "", classes: [], position: {}, window: { title: "" } };

  rendered = false;
  element = null;

  /** Rendering and closing take turns. */
  #turn = Promise.resolve();

  constructor() {
    const lineage = [];
    for (let kind = new.target; kind.DEFAULT_OPTIONS; kind = Object.getPrototypeOf(kind)) {
      lineage.unshift(kind.DEFAULT_OPTIONS);
    }
    this.options = lineage.reduce((merged, options) => mergeObject(merged, options), {});
  }

  get id() {
    return this.options.id;
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  /** A window that isn't open stays shut, unless it is forced. */
  render(options = {}) {
    return this.#enqueue(async () => {
      const isFirst = !this.rendered;
      if (isFirst && !(options === true || options.force)) return;
      if (isFirst) await this._preFirstRender();
      const result = await this._renderHTML();
      if (isFirst) this.element = this.#frame();
      this._replaceHTML(result, this.element.querySelector(".window-content"));
      if (!isFirst) return;
      document.body.append(this.element);
      this.rendered = true;
      this._onFirstRender();
    });
  }

  close() {
    return this.#enqueue(() => {
      this.element?.remove();
      this.element = null;
      this.rendered = false;
      this._onClose();
    });
  }

  _preFirstRender() {}
  _onFirstRender() {}
  _onClose() {}

  #enqueue(job) {
    this.#turn = this.#turn.then(job);
    return this.#turn.then(() => this);
  }

  #frame() {
    const { id, classes, position } = this.options;
    const header = element("header", { className: "window-header" });
    header.append(
      element("h1", { className: "window-title", textContent: this.title }),
      element("button", { ariaLabel: "Close", textContent: "✕", onclick: () => this.close() }),
    );
    const frame = element("div", { id, className: ["application", ...classes].join(" ") });
    frame.append(header, element("section", { className: "window-content" }));
    Object.assign(frame.style, { top: `${position.top}px`, width: `${position.width}px` });
    return frame;
  }
}

provide("foundry.applications.api.ApplicationV2", ApplicationV2);
provide("game.system.title", game.system.id);

function announcePlayers() {
  const list = asHookGivesIt(document.querySelector("#players"));
  Hooks.callAll(isModern ? "renderPlayers" : "renderPlayerList", strict("Players", {}), list);
}

Hooks.once("ready", announcePlayers);
Hooks.on("userConnected", announcePlayers);

const { select } = controls;

Object.assign(controls, {
  select(...uuids) {
    select(...uuids);
    for (const token of canvas.tokens.controlled) Hooks.callAll("controlToken", token, true);
  },

  /** As a right click on the token does. */
  showTokenHud(uuid) {
    const hud = element("form", { id: "token-hud" });
    hud.append(...["left", "right"].map((side) => element("div", { className: `col ${side}` })));
    document.querySelector("#token-hud")?.remove();
    document.body.append(hud);
    const application = strict("TokenHUD", { object: fromUuidSync(uuid).object });
    Hooks.callAll("renderTokenHUD", application, asHookGivesIt(hud));
  },

  /** As its button under Configure Settings does: each click makes a new window. */
  async openMenu(id) {
    const { type, name, label, hint } = game.settings.menus.get(id);
    if (!(type.prototype instanceof ApplicationV2)) throw new Error(`${id} is not a window`);
    for (const key of [name, label, hint]) game.i18n.localize(key);
    await new type().render(true);
  },

  installModules(...others) {
    modules.push(...others);
    for (const { id, settings = {} } of others) {
      for (const [key, value] of Object.entries(settings)) {
        game.settings.register(id, key, { default: value });
      }
    }
  },
});

document.head.append(
  element("style", {
    textContent: `
      .application { position: fixed; left: 220px; border: 1px solid #000; border-radius: 6px;
        background: #15131c; color: #efe6d8; color-scheme: dark; }
      .application :is(button, input, select) { min-height: 26px; font: inherit; }
      .application [type="checkbox"] { min-height: 0; }
      .window-header { display: flex; align-items: center; padding: 4px 8px; background: #000; }
      .window-title { flex: 1; margin: 0; font-size: 13px; }
      .window-content { padding: 16px; overflow: hidden; }
      .control-icon { width: 35px; height: 35px; background: #0008; }`,
  }),
);
