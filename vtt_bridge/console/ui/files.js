// Files to and from the GM's own computer.

import { h } from "../dom.js";
import { newId } from "../link.js";
import { button } from "./controls.js";

/** Long enough for the browser to have taken the file. */
const KEEP_URL_MS = 60_000;
/** In Base64, this many fit in a frame. */
const PIECE_BYTES = 180_000;

/**
 * @param {string} name
 * @param {Blob} content
 */
export function save(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

/**
 * A button that asks for a file, and the hidden input behind it.
 * @param {string} label
 * @param {string} className
 * @param {(file: File) => Promise<unknown>} use
 */
export function fileButton(label, className, use) {
  const chooser = h("input", { type: "file", hidden: true });
  const choose = button(label, () => chooser.click(), className);
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    choose.disabled = true;
    await use(file);
    choose.disabled = false;
    chooser.value = ""; // or the same file couldn't be chosen again
  };
  return [choose, chooser];
}

/**
 * Gives the name that the bridge knows the file by, or nothing if the connection was lost.
 * @param {Pick<import("../link.js").Link, "ask">} bridge
 * @param {File} chosen
 * @param {import("./progress.js").Report} report
 */
export async function upload(bridge, chosen, report) {
  const file = newId();
  let sent = 0;
  do {
    report("Sending…", sent, chosen.size);
    const piece = chosen.slice(sent, sent + PIECE_BYTES);
    const { bytes } = await bridge.ask("upload", { file, data: await inBase64(piece) });
    sent += piece.size;
    // An upload belongs to one connection, so a new one has only the later pieces.
    if (bytes !== sent) return undefined;
  } while (sent < chosen.size);
  return file;
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** @param {Blob} piece */
export async function inBase64(piece) {
  const bytes = new Uint8Array(await piece.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
