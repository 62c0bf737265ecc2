// Files to and from the GM's own computer.

import { h } from "../dom.js";

/** Long enough for the browser to have taken the file. */
const KEEP_URL_MS = 60_000;

/**
 * @param {string} name
 * @param {Blob} content
 */
export function save(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

/** @param {Blob} piece */
export async function inBase64(piece) {
  const bytes = new Uint8Array(await piece.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
