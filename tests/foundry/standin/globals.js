import { ActiveEffect, Actor, Item } from "./actor.js";
import { collection } from "./collection.js";
import { Combat, Combatant } from "./combat.js";
import { documentsOf, fromUuidSync } from "./document.js";
import { Hooks } from "./hooks.js";
import { i18n } from "./i18n.js";
import { ChatMessage } from "./message.js";
import { installModes } from "./modes.js";
import { Roll } from "./roll.js";
import { MeasuredTemplateDocument, Scene, TokenDocument } from "./scene.js";
import { Setting, settings } from "./settings.js";
import { provide, provideAll, strict } from "./strict.js";
import { User } from "./user.js";
import * as utils from "./utils.js";

const VERSIONS = { 12: "12.331", 13: "13.346", 14: "14.363" };
const CORE_STATUSES = [
  "dead",
  "unconscious",
  "sleep",
  "stun",
  "prone",
  "blind",
  "deaf",
  "bleeding",
];

export const notifications = [];
export const modules = [];

/** What exists by `init`. */
export function provideCore(world, manifest) {
  const { id, title, version } = manifest;
  modules.push(strict("module", { id, title, version, active: true, api: undefined }));
  provideAll("game", {
    settings,
    i18n,
    ready: false,
    dice3d: undefined,
    version: VERSIONS[world.generation],
    modules: collection("game.modules", () => modules),
  });
  provide("game.release.generation", world.generation);
  provide("game.world.id", world.id);
  provideAll("game.system", world.system);
  provideAll("foundry.utils", utils);
  provide(`${world.generation >= 13 ? "foundry.utils." : ""}saveDataToFile`, saveDataToFile);
  for (const level of ["info", "warn", "error"]) {
    provide(`ui.notifications.${level}`, (text, { localize } = {}) => {
      notifications.push([level, localize ? i18n.localize(text) : text]);
    });
  }

  const classes = { ActiveEffect, Actor, ChatMessage, Combat, Combatant, Scene, Setting, User };
  const parts = { Item, Token: TokenDocument, MeasuredTemplate: MeasuredTemplateDocument };
  for (const [kind, documentClass] of Object.entries({ ...classes, ...parts })) {
    provide(`CONFIG.${kind}.documentClass`, documentClass);
  }
  provide(
    "CONFIG.statusEffects",
    CORE_STATUSES.map((id) => ({ id, name: id })),
  );
  provide("CONFIG.specialStatusEffects.DEFEATED", "dead");
  const fromUuid = async (uuid) => fromUuidSync(uuid);
  Object.assign(globalThis, classes, { TokenDocument, Hooks, Roll, fromUuid, fromUuidSync });
  installModes(ChatMessage);
  provide("ChatMessage", strict("ChatMessage", ChatMessage));
}

/** What exists only from `setup` on. */
export function provideDocuments(userId) {
  provideAll("game", {
    user: fromUuidSync(`User.${userId}`),
    users: documentsOf("User", null, {
      get activeGM() {
        return this.find((user) => user.active && user.isGM) ?? null;
      },
    }),
    actors: documentsOf("Actor"),
    scenes: documentsOf("Scene"),
    messages: documentsOf("ChatMessage"),
    combats: documentsOf("Combat", null, {
      get active() {
        return this.find((combat) => combat.active);
      },
    }),
  });
  Object.defineProperty(game, "combat", { get: () => game.combats.active ?? null });
  provideAll("canvas", {
    ready: true,
    scene: game.scenes.contents[0],
    tokens: strict("canvas.tokens", {
      controlled: [],
      get: (id) => canvas.scene.tokens.get(id)?.object,
      get placeables() {
        return canvas.scene.tokens.map((token) => token.object);
      },
    }),
  });
}

function saveDataToFile(data, type, download) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download }).click();
}
