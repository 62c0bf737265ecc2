// Where the GM says which path of a sheet holds each number, and sees what it reads.

import { h } from "../dom.js";
import { keptPaths } from "../systems/generic.js";
import { keyName, mappedPaths, READERS, readPath } from "../systems/generic-paths.js";
import { MODULE, say } from "../words.js";
import { field, group, hint, messageOf } from "./controls.js";
import { LiveWindow } from "./live-window.js";

/** @typedef {{level: "good" | "warning" | "bad" | "none", text: string}} Reading */

/** @typedef {[path: string, value: string]} Suggestion */

/** @typedef {{token?: string, readings: Record<string, Reading>, offered: Suggestion[]}} Facts */

const ESSENTIAL = ["hp", "max_hp", "ac", "fort", "con"];
const SUGGESTIONS_ID = "vtt-bridge-paths";

/** A live sheet can refer to itself, and can hold a whole biography. */
const DEEPEST_PATH = 7;
const LONGEST_VALUE = 60;

/** @extends {LiveWindow<Facts>} */
export class Mapping extends LiveWindow {
  static DEFAULT_OPTIONS = {
    id: "vtt-bridge-mapping",
    position: { width: 720 },
    window: { title: "VTTBRIDGE.Mapping.Title" },
  };

  /** @type {Hooks.HookName[]} */
  follows = ["controlToken", "updateActor"];

  /** Made once, so that a new reading never disturbs the typing. */
  #rows = Object.keys(READERS).map((key) => this.#row(key));
  #offers = h("datalist", { id: SUGGESTIONS_ID });
  #parts = [
    group(say("Mapping.Essential"), ...this.#elementsOf((key) => ESSENTIAL.includes(key))),
    group(say("Mapping.Optional"), ...this.#elementsOf((key) => !ESSENTIAL.includes(key))),
  ];

  async read() {
    const token = canvas.tokens?.controlled[0]?.document;
    const actor = token?.actor;
    const readings = this.#rows.map(({ key, input }) => [key, reading(actor, key, input.value)]);
    return {
      token: actor ? token.name : undefined,
      readings: Object.fromEntries(readings),
      offered: actor ? suggestions(actor.system, "system") : [],
    };
  }

  /** @param {Facts} facts */
  draw({ token, readings, offered }) {
    for (const { key, output } of this.#rows) {
      output.textContent = readings[key].text;
      output.dataset.level = readings[key].level;
    }
    this.#offers.replaceChildren(...offered.map(([value, label]) => h("option", { value, label })));
    return [
      hint(say("Mapping.How")),
      h("p", "vtt-armed", token ? say("Mapping.Reading", { token }) : say("Mapping.Select")),
      ...this.#parts,
      this.#offers,
    ];
  }

  /** @param {(key: string) => boolean} isWanted */
  #elementsOf(isWanted) {
    return this.#rows.filter(({ key }) => isWanted(key)).map(({ element }) => element);
  }

  /** @param {string} key */
  #row(key) {
    const input = h("input", { type: "text", spellcheck: false, value: mappedPaths()[key] ?? "" });
    input.setAttribute("list", SUGGESTIONS_ID);
    input.oninput = this.refresh;
    input.onchange = () => this.attempt(() => this.#save());
    const output = h("output", "");
    return {
      key,
      input,
      output,
      element: h("div", "vtt-path", field(keyName(key), input), output),
    };
  }

  #save() {
    const paths = this.#rows.map(({ key, input }) => [key, input.value.trim()]);
    return game.settings.set(MODULE, "paths", Object.fromEntries(paths.filter(([, path]) => path)));
  }
}

/**
 * @param {Actor | null | undefined} actor
 * @param {string} key
 * @param {string} typed
 * @returns {Reading}
 */
function reading(actor, key, typed) {
  const path = typed.trim();
  if (!path && ESSENTIAL.includes(key)) return { level: "warning", text: say("Mapping.Unmapped") };
  if (!path) return { level: "none", text: key in keptPaths() ? say("Mapping.Kept") : "" };
  if (!actor) return { level: "none", text: "" };
  try {
    const value = readPath(actor, key, path);
    if (value === undefined) return { level: "warning", text: say("Mapping.Blank") };
    return { level: "good", text: value === null ? say("Mapping.NoScore") : String(value) };
  } catch (error) {
    return { level: "bad", text: messageOf(error) };
  }
}

/**
 * Every number and short text under `value`, with its path.
 * @param {unknown} value
 * @param {string} path
 * @returns {Suggestion[]}
 */
function suggestions(value, path) {
  if (typeof value === "number" || typeof value === "string") {
    return String(value).length > LONGEST_VALUE ? [] : [[path, String(value)]];
  }
  if (!value || typeof value !== "object" || path.split(".").length >= DEEPEST_PATH) return [];
  if (value instanceof Set || Array.isArray(value)) return [[path, ""]];
  return Object.entries(value).flatMap(([key, inner]) => suggestions(inner, `${path}.${key}`));
}
