// The form: an attack, its target, and the rules to try it under.

import { h, region } from "../dom.js";
import { field, form, submit } from "../ui/controls.js";
import { packPicker } from "./packs.js";
import { targetPicker } from "./target.js";

/** @import { Message } from "../protocol.js" */

const EXAMPLE = "Greataxe +4 (1d12+4/x3)";

/**
 * @param {import("../table.js").Table} table
 * @param {(keys: Message, caption: string, pressed: boolean) => Promise<void>} ask
 */
export function questionForm(table, ask) {
  const line = h("input", { value: EXAMPLE, required: true, spellcheck: false });
  const [target, packs, range] = [targetPicker(table), packPicker(table), armourRange()];

  /** @param {HTMLElement | null} submitter */
  function send(submitter) {
    const attack = { line: line.value, target: target.read() };
    const keys = { attack, ...packs.read(), armour_classes: range.read() };
    return ask(keys, `${line.value} against ${target.describe()}`, Boolean(submitter));
  }

  return form(
    "panel question",
    send,
    region("The attack", "stack", field("Printed attack", line), target.element),
    region("Side by side", "stack", packs.element, range.element),
    submit("Work out the odds", "primary"),
  );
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
