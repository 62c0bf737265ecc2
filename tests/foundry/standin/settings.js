import { Document, fromUuidSync } from "./document.js";
import { write } from "./socket.js";
import { strict } from "./strict.js";
import { deepClone } from "./utils.js";

const registered = new Map();
const menus = new Map();

const uuidOf = (id) => `Setting.${id.replaceAll(".", ":")}`;

function lookUp(id) {
  if (!registered.has(id)) throw new Error(`"${id}" is not a registered game setting`);
  return registered.get(id);
}

/** A world setting's value, as JSON. */
export class Setting extends Document {
  static fields = { key: "", value: "null" };

  announce() {
    registered.get(this.key)?.onChange?.(JSON.parse(this.value));
  }
}

export const settings = strict("game.settings", {
  settings: registered,
  menus,

  register(namespace, key, config) {
    registered.set(`${namespace}.${key}`, { scope: "client", ...config, namespace, key });
  },

  registerMenu(namespace, key, config) {
    menus.set(`${namespace}.${key}`, { ...config, namespace, key });
  },

  get(namespace, key) {
    const id = `${namespace}.${key}`;
    const config = lookUp(id);
    const stored =
      config.scope === "world" ? fromUuidSync(uuidOf(id))?.value : localStorage.getItem(id);
    const value = stored ? JSON.parse(stored) : deepClone(config.default);
    return config.type?.isDataModel ? new config.type(value) : value;
  },

  async set(namespace, key, value) {
    const id = `${namespace}.${key}`;
    const config = lookUp(id);
    const json = JSON.stringify(value);
    if (config.scope === "world") {
      await write("update", uuidOf(id), { key: id, value: json });
    } else if (json !== localStorage.getItem(id)) {
      localStorage.setItem(id, json);
      config.onChange?.(value);
    }
    return value;
  },
});
