// The bridge's addresses, as this page reaches it. A proxy may have put it under a path.

/** @param {string} path */
export function pageAddress(path) {
  return new URL(path, location.href).href;
}

/** @param {string} path */
export function socketAddress(path) {
  return pageAddress(path).replace(/^http/, "ws");
}

/**
 * The link that signs in to one table. It never has the owner's key.
 * @param {import("./keyring.js").Pass} pass
 * @param {string} [origin] If it is not this page's.
 */
export function tableLink({ table, key }, origin) {
  return `${origin ? `${origin}/` : pageAddress(".")}#${new URLSearchParams({ table, key })}`;
}

/** Whether this page's address means something only on this computer. */
export function isLoopback() {
  return /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
}
