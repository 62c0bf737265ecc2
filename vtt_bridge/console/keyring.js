// The keys that this browser remembers, and the table that this tab is for.

/** @typedef {{table: string, key: string}} Pass */

const KEY_OF = "vtt-bridge.key.";
const EARLIER_KEYS_OF = "vtt-bridge.earlier-keys.";
const LAST_TABLE = "vtt-bridge.table";
const VIEW_OF = "vtt-bridge.tab.";
const OWNERS_KEY = "vtt-bridge.owner";
const MOST_EARLIER_KEYS = 3;

/**
 * A browser that blocks storage throws at any use of it. The console then only forgets.
 * @template T
 * @param {() => T} use
 */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function rememberedTables() {
  return (ifAllowed(() => Object.keys(localStorage)) ?? [])
    .filter((name) => name.startsWith(KEY_OF))
    .map((name) => name.slice(KEY_OF.length))
    .sort();
}

/**
 * The latest first. Every data folder has a table named "default", each with a key of its own.
 * @param {string} table
 */
export function keysOf(table) {
  const read = (/** @type {string} */ kind) => ifAllowed(() => localStorage.getItem(kind + table));
  const latest = read(KEY_OF);
  return latest ? [latest, ...(read(EARLIER_KEYS_OF)?.match(/\S+/g) ?? [])] : [];
}

/** This tab's own table comes first, so that two tabs can show two tables. */
export function lastTable() {
  return ifAllowed(() => sessionStorage.getItem(LAST_TABLE) ?? localStorage.getItem(LAST_TABLE));
}

/**
 * So that a reload doesn't open another table, even if this one is never reached.
 * @param {string} table
 */
export function keepTabFor(table) {
  ifAllowed(() => sessionStorage.setItem(LAST_TABLE, table));
}

/** @param {string} table */
export function lastView(table) {
  return ifAllowed(() => sessionStorage.getItem(VIEW_OF + table));
}

/**
 * @param {string} table
 * @param {string} title That of the view at which this tab next opens the table.
 */
export function keepView(table, title) {
  ifAllowed(() => sessionStorage.setItem(VIEW_OF + table, title));
}

/** @param {Pass} pass */
export function remember({ table, key }) {
  const earlier = keysOf(table).filter((each) => each !== key);
  ifAllowed(() => {
    localStorage.setItem(EARLIER_KEYS_OF + table, earlier.slice(0, MOST_EARLIER_KEYS).join(" "));
    localStorage.setItem(KEY_OF + table, key);
    localStorage.setItem(LAST_TABLE, table);
  });
}

/** @param {string} table */
export function forget(table) {
  for (const kind of [KEY_OF, EARLIER_KEYS_OF]) {
    ifAllowed(() => localStorage.removeItem(kind + table));
  }
}

/** @param {(table: string) => void} listener Hears of each table that another tab forgets. */
export function onForgotten(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(KEY_OF) && newValue === null) listener(key.slice(KEY_OF.length));
  });
}

export function ownersKey() {
  return ifAllowed(() => localStorage.getItem(OWNERS_KEY)) ?? "";
}

/** @param {string} key */
export function rememberOwner(key) {
  ifAllowed(() => localStorage.setItem(OWNERS_KEY, key));
}

export function forgetOwner() {
  ifAllowed(() => localStorage.removeItem(OWNERS_KEY));
}

/** @param {() => void} listener Hears when another tab forgets the owner's key. */
export function onOwnerForgotten(listener) {
  addEventListener("storage", ({ key, newValue }) => {
    if (key === OWNERS_KEY && newValue === null) listener();
  });
}
