// The form: an attack, its targets, and the rules to try it under.

import { h, region } from "../dom.js";
import { BridgeError } from "../link.js";
import { field, footer, form, submit } from "../ui/controls.js";
import { attackPicker } from "./attack.js";
import { packPicker } from "./packs.js";
import { targetPicker } from "./target.js";

/** @import { Message } from "../protocol.js" */

const ONLY_ONE =
  "This attack has one target. For several, type an area: Fireball (9d6 fire, Reflex DC 17 half).";

/**
 * @param {import("../table.js").Table} table
 * @param {(keys: Message, caption: string, pressed: boolean) => Promise<void>} ask
 */
export function questionForm(table, ask) {
  const [attack, target] = [attackPicker(table), targetPicker(table)];
  const [packs, range] = [packPicker(table), armourRange()];

  /** @param {HTMLElement | null} submitter */
  function send(submitter) {
    const event = { ...attack.read(), ...target.read() };
    const keys = { attack: event, ...packs.read(), armour_classes: range.read() };
    return ask(keys, `${attack.describe()} against ${target.describe()}`, Boolean(submitter));
  }

  /**
   * The bridge names what is at fault by its key in the protocol, which the GM has never seen.
   * @param {unknown} error
   */
  function explain(error) {
    if (!(error instanceof BridgeError)) return error;
    const [whose] =
      /\w+/.exec(error.missing?.creature ?? error.message.replace(/^attack\./, "")) ?? [];
    if (target.areSeveral() && whose !== "attacker") {
      if (error.missing) return `${error.missing.text}. Fill it in on the Fight tab.`;
      if (error.message.startsWith("targets: an attack")) return ONLY_ONE;
      if (error.message.startsWith("targets: name")) return "Tick at least one target.";
    }
    if (whose === "target") return target.sheet.explain(error);
    if (whose === "attacker") return attack.sheet.explain(error);
    return error.message.replace(/^(?:attack\.)?(?:line|damage)\b/, "Printed attack");
  }

  const element = form(
    "panel question",
    send,
    region("The attack", "stack", attack.element),
    region("The target", "stack", target.element),
    region("Side by side", "stack", packs.element, range.element),
    footer(submit("Work out the odds", "primary")),
  );
  return { element, explain };
}

/** Leaving either end empty asks for no range, which makes a large question smaller. */
function armourRange() {
  const end = (/** @type {string} */ value) =>
    h("input", { type: "number", min: "0", max: "99", value });
  const [lowest, highest] = [end("10"), end("25")];
  lowest.oninput = () => {
    highest.min = lowest.value || "0";
  };
  highest.min = lowest.value;
  return {
    element: h("div", "fields", field("Chart from AC", lowest), field("Up to AC", highest)),
    read() {
      const length = highest.valueAsNumber - lowest.valueAsNumber + 1 || 0;
      return Array.from({ length }, (_, step) => lowest.valueAsNumber + step);
    },
  };
}
