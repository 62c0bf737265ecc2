/** Starts the stand-in for Foundry in Foundry's order: system, module, `init`, `setup`, `ready`. */

import { Actor } from "./actor.js";
import { add, apply } from "./changes.js";
import { Combat } from "./combat.js";
import { controls } from "./controls.js";
import { documents } from "./document.js";
import { provideCore, provideDocuments } from "./globals.js";
import { Hooks } from "./hooks.js";
import { ChatMessage } from "./message.js";
import { showSidebar } from "./sidebar.js";
import { connect } from "./socket.js";
import { mergeObject } from "./utils.js";

const MODULE = "/modules/vtt-bridge/";

export async function boot({ module, settings, line }) {
  const [{ world, follow }, manifest] = await Promise.all([
    connect(line),
    fetchJson("module.json"),
  ]);
  globalThis.standin = controls;
  provideCore(world, manifest);
  for (const [id, value] of Object.entries(settings))
    localStorage.setItem(id, JSON.stringify(value));
  for (const [uuid, source] of world.documents) {
    if (uuid.startsWith("Setting.")) add(uuid, source)._initialize();
  }

  await loadSystem(world.system);
  await import("./applications.js");
  const languages = manifest.languages.map(({ path }) => path);
  for (const words of await Promise.all(languages.map(fetchJson))) {
    mergeObject(game.i18n.translations, words);
  }
  if (module) {
    await Promise.all(manifest.styles.map(loadStyle));
    for (const path of manifest.esmodules) await import(MODULE + path);
  }
  Hooks.callAll("init");

  for (const [uuid, source] of world.documents) add(uuid, source);
  provideDocuments(world.userId);
  const isPart = ({ documentName }) => ["ActiveEffect", "Item"].includes(documentName);
  const all = [...documents.values()];
  for (const part of all.filter(isPart)) part._initialize(); // an actor is prepared from these
  for (const document of all) document._initialize();
  Hooks.callAll("setup");

  showSidebar();
  game.ready = true;
  Hooks.callAll("ready");
  follow(apply);
}

async function loadSystem({ id, version }) {
  const { default: define } = await import(`./systems/${id}.js`);
  const system = define({ Actor, ChatMessage, Combat, version: Number.parseInt(version, 10) });
  CONFIG.Actor.documentClass = system.Actor;
  CONFIG.ChatMessage.documentClass = system.ChatMessage ?? ChatMessage;
  CONFIG.Combat.documentClass = system.Combat ?? Combat;
  mergeObject(game.i18n.translations, system.words ?? {});
  CONFIG.statusEffects = system.statusEffects ?? CONFIG.statusEffects;
  for (const [setting, config] of Object.entries(system.settings ?? {})) {
    const [namespace, ...key] = setting.split(".");
    game.settings.register(namespace, key.join("."), { scope: "world", ...config });
  }
}

async function fetchJson(path) {
  return (await fetch(MODULE + path)).json();
}

function loadStyle(path) {
  return new Promise((onload, onerror) => {
    const properties = { rel: "stylesheet", href: MODULE + path, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), properties));
  });
}
