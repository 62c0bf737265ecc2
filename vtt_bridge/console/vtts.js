// Which VTTs are connected. The console's own light says only that the bridge is.

import { h } from "./dom.js";

const NAMES = new Map([
  ["foundry", "Foundry"],
  ["planarally", "PlanarAlly"],
]);

/**
 * One that has left stays in view, as its rolls are no longer being played.
 * @param {import("./table.js").Table} table
 */
export function vttLights(table) {
  const element = h("span", { className: "vtts", ariaLive: "polite" });
  /** @type {Set<string>} */
  const seen = new Set();

  table.on("seats", (seats) => {
    const present = seats.map(vttOf);
    for (const name of present) seen.add(name);
    const lights = [...seen].map((name) =>
      present.includes(name) ? light("open", name) : light("lost", `${name} is gone`),
    );
    element.replaceChildren(...(lights.length ? lights : [light("none", "No VTT")]));
  });
  table.on("status", (status) => status !== "open" && element.replaceChildren());
  return element;
}

/** @param {string} seat */
export function vttOf(seat) {
  const [kind = ""] = seat.split(":");
  return NAMES.get(kind) ?? kind;
}

/**
 * @param {string} status
 * @param {string} label
 */
export function light(status, label) {
  const element = h("span", { className: "light", title: label }, label);
  element.dataset.status = status;
  return element;
}
