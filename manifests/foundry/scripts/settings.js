import { MODULE } from "./words.js";

/**
 * How far this world has followed its table. It is the world's, so that another GM can take over.
 * @typedef {object} Progress
 * @property {string} table The welcome's name for the journal.
 * @property {string} epoch New whenever `seq` starts afresh, which outdates the marks on actors.
 * @property {number} seq The last outcome that has been applied in full.
 * @property {number} joined When the world first connected: older rolls are none of our business.
 */

/** The link that opens the console has it too. Foundry needs only the table's, and keeps no more. */
const OWNERS_KEY = /&?\bowner=[\w-]*/g;

/** @param {{onConnection: () => void, onHolder: () => void}} listeners For changes. */
export function registerSettings({ onConnection, onHolder }) {
  // Of Foundry's scopes only `client` is hidden from players, and this holds the key.
  game.settings.register(MODULE, "connection", {
    name: "VTTBRIDGE.Connection.Name",
    hint: "VTTBRIDGE.Connection.Hint",
    scope: "client",
    config: true,
    type: String,
    default: "",
    onChange(pasted) {
      const kept = pasted.replace(OWNERS_KEY, "");
      if (kept === pasted) onConnection();
      else game.settings.set(MODULE, "connection", kept);
    },
  });
  game.settings.register(MODULE, "holder", {
    scope: "world",
    config: false,
    type: String,
    default: "",
    onChange: onHolder,
  });
  game.settings.register(MODULE, "turns", {
    scope: "world",
    config: false,
    type: Boolean,
    default: true,
    onChange: () => Hooks.callAll("vtt-bridge.changed"),
  });
  game.settings.register(MODULE, "combats", {
    scope: "world",
    config: false,
    type: Object,
    default: {},
  });
  game.settings.register(MODULE, "progress", {
    scope: "world",
    config: false,
    type: Object,
    default: { table: "", epoch: "", seq: 0, joined: 0 },
  });
}

/** Reads the console's link, `http://host:8765/#table=NAME&key=KEY`, from whatever was pasted. */
export function connection() {
  const pasted = game.settings.get(MODULE, "connection");
  const [, origin, fragment] = pasted.match(/(https?:\/\/[^\s#]+?)\/?#([\w=&-]+)/) ?? [];
  const keys = new URLSearchParams(fragment);
  const [table, key] = [keys.get("table"), keys.get("key")];
  if (!origin || !table || !key) return null;
  return { origin, table, key, socket: `${origin.replace("http", "ws")}/tables/${table}` };
}

export function progress() {
  return game.settings.get(MODULE, "progress");
}

/** @param {Partial<Progress>} changes */
export async function saveProgress(changes) {
  await game.settings.set(MODULE, "progress", { ...progress(), ...changes });
}
