// A creature's counters, standing traits and effects, reached from its token's HUD.

import { bridge } from "../bridge.js";
import { fightOf } from "../combat/records.js";
import { creatureId, describe, nameOf, sheetOf } from "../creatures.js";
import { h } from "../dom.js";
import { DICE } from "../missing.js";
import { generic, keptPaths } from "../systems/generic.js";
import { keyName, readPath } from "../systems/generic-paths.js";
import { adapter } from "../systems/index.js";
import { MODULE, say } from "../words.js";
import { button, checkbox, field, group, hint, select } from "./controls.js";
import { counterRow } from "./counters.js";
import { LiveWindow } from "./live-window.js";
import { statusAdvice } from "./status.js";

/** @import { Counter, Effect, Traits } from "../protocol.js" */
/** @import { Choice } from "./controls.js" */

/** @typedef {{key: string, path: string, value: number | string | null, min: string}} Kept */

/**
 * @typedef {object} Facts
 * @property {Traits | null} traits
 * @property {Effect[]} effects
 * @property {Counter[]} counters
 * @property {string} advice
 * @property {Kept[]} kept
 */

const ROLES = ["pc", "villain", "ordinary"];
const MASSIVE_DAMAGE = "massive_damage";

/** @extends {LiveWindow<Facts>} */
export class TokenTraits extends LiveWindow {
  static DEFAULT_OPTIONS = { id: "vtt-bridge-token", position: { width: 380 } };

  /** @type {Hooks.HookName[]} */
  follows = ["vtt-bridge.changed", "updateActor"];

  #actor;

  /** @param {Actor} actor */
  constructor(actor) {
    super();
    this.#actor = actor;
  }

  get title() {
    return say("Token.Title", { name: nameOf(this.#actor) });
  }

  async read() {
    const table = bridge.status === "open" ? await bridge.query("table") : null;
    const kept = Object.entries(adapter() === generic ? keptPaths() : {});
    return {
      traits: table && (table.traits[creatureId(this.#actor)] ?? {}),
      effects: table?.effects[creatureId(this.#actor)] ?? [],
      counters: table ? await this.#counters() : [],
      advice: statusAdvice(),
      kept: [
        ...kept.map(([key, path]) => {
          return { key, path, value: Number(readPath(this.#actor, key, path) ?? 0), min: "0" };
        }),
        ...this.#filledIn(),
      ],
    };
  }

  /** With its sheet, as the bridge may not have met it yet. */
  get #creature() {
    return sheetOf(this.#actor) && describe(this.#actor, nameOf(this.#actor));
  }

  async #counters() {
    const target = this.#creature;
    return target ? (await bridge.query("counters", { target })).counters : [];
  }

  /** Those that still count, as the sheet has none of its own. */
  #filledIn() {
    return Object.entries(this.#actor.getFlag(MODULE, "filled") ?? {})
      .filter(([key]) => !(key in (sheetOf(this.#actor) ?? {})))
      .map(([key, value]) => ({ key, path: `flags.${MODULE}.filled.${key}`, value, min: "" }));
  }

  /** @param {Facts} facts */
  draw({ traits, effects, counters, advice, kept }) {
    const edit = (/** @type {object} */ keys) => this.#affect({ ...keys, target: this.#creature });
    return [
      counters.length > 0 &&
        group(say("Token.Counters"), ...counters.map((each) => counterRow(each, edit))),
      ...(traits ? this.#traitFields(traits) : [h("p", "", advice)]),
      effects.length > 0 &&
        group(say("Token.Effects"), ...effects.map((each) => this.#effect(each))),
      kept.length > 0 && group(say("Token.Kept"), ...kept.map((number) => this.#keptField(number))),
    ];
  }

  /** @param {Traits} traits */
  #traitFields({ role = "", immunities = [] }) {
    const { hasPlayerOwner, isToken } = this.#actor;
    const creature = creatureId(this.#actor);
    const setTraits = (/** @type {object} */ traits) => this.set({ creature, traits });
    const usual = say(`Token.Role.${hasPlayerOwner ? "pc" : "ordinary"}`);
    /** @type {Choice[]} */
    const roles = ROLES.map((role) => [role, say(`Token.Role.${role}`)]);
    const roleMenu = select([["", say("Token.Role.Usual", { usual })], ...roles], role, (chosen) =>
      setTraits({ role: chosen || null }),
    );
    const immune = checkbox(immunities.includes(MASSIVE_DAMAGE), (on) =>
      setTraits({ immunities: { [on ? "add" : "remove"]: [MASSIVE_DAMAGE] } }),
    );
    return [
      field(say("Token.Role.Label"), roleMenu),
      field(say("Token.Immune"), immune),
      hint(say(isToken ? "Token.Unlinked" : "Token.Linked")),
    ];
  }

  /** @param {Effect} effect */
  #effect({ name, text, does }) {
    const end = button(say("Token.End"), () => this.#affect({ name, ends: true }));
    end.ariaLabel = say("Token.EndEffect", { name });
    return h("div", { className: "vtt-row", title: does }, h("span", "", text), end);
  }

  /** @param {object} keys Of an `effect`. */
  #affect(keys) {
    const id = creatureId(this.#actor);
    return this.attempt(async () =>
      bridge.send({ type: "effect", target: { id }, ...keys, ...(await fightOf([id])) }),
    );
  }

  /** @param {Kept} kept */
  #keptField({ key, path, value, min }) {
    const type = key === DICE ? "text" : "number";
    const input = h("input", { type, min, required: true, value: String(value ?? "") });
    if (value === null) input.placeholder = say("Mapping.NoScore");
    input.onchange = () =>
      this.attempt(async () => {
        if (!input.validity.valid) throw new Error(input.validationMessage);
        await this.#actor.update({ [path]: key === DICE ? input.value : input.valueAsNumber });
      });
    return field(keyName(key), input);
  }
}
