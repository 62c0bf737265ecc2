// The keys that this browser remembers, one for each table.

/** @typedef {{table: string, key: string}} Pass */

const KEY_OF = "vtt-bridge.key.";
const LAST_TABLE = "vtt-bridge.table";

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

/** Reads a sign-in link, and takes its key out of the address bar and the Back button. */
export function takeLinkedPass() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [table, key] = [fragment.get("table"), fragment.get("key")];
  if (location.hash) history.replaceState(null, "", location.pathname);
  return table && key ? { table, key } : undefined;
}

/** @returns {Pass[]} */
export function rememberedPasses() {
  return (ifAllowed(() => Object.entries(localStorage)) ?? [])
    .filter(([name]) => name.startsWith(KEY_OF))
    .map(([name, key]) => ({ table: name.slice(KEY_OF.length), key }));
}

/** This tab's own table comes first, so that two tabs can show two tables. */
export function lastPass() {
  const table = ifAllowed(
    () => sessionStorage.getItem(LAST_TABLE) ?? localStorage.getItem(LAST_TABLE),
  );
  return rememberedPasses().find((pass) => pass.table === table);
}

/** @param {Pass} pass */
export function remember({ table, key }) {
  ifAllowed(() => {
    localStorage.setItem(KEY_OF + table, key);
    localStorage.setItem(LAST_TABLE, table);
    sessionStorage.setItem(LAST_TABLE, table);
  });
}

/**
 * Only this very key, so that opening an old link doesn't cost the GM the new one.
 * @param {Pass} pass
 */
export function forget({ table, key }) {
  ifAllowed(() => {
    if (localStorage.getItem(KEY_OF + table) === key) localStorage.removeItem(KEY_OF + table);
  });
}
