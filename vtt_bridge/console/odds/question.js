// The form: an attack, its targets, and the rules to try it under.

import { h, region } from "../dom.js";
import { field, footer, form, submit } from "../ui/controls.js";
import { attackPicker } from "./attack.js";
import { packPicker } from "./packs.js";
import { refusalsAbout } from "./refusals.js";
import { targetPicker } from "./target.js";

/** @import { Message } from "../protocol.js" */

/**
 * @param {import("../table.js").Table} table
 * @param {(keys: Message, caption: string, pressed: boolean) => Promise<void>} ask
 */
export function questionForm(table, ask) {
  const [attack, target] = [attackPicker(table), targetPicker(table)];
  const [packs, range] = [packPicker(table), armourRange()];
  const { sheetOf, worded } = refusalsAbout(attack, target);

  /** @param {HTMLElement | null} submitter */
  function send(submitter) {
    const event = { ...attack.read(), ...target.read() };
    const keys = { attack: event, ...packs.read(), armour_classes: range.read() };
    return ask(keys, `${attack.describe()} against ${target.describe()}`, Boolean(submitter));
  }

  /**
   * Takes the GM to the sheet that a refusal is about.
   * @param {unknown} error
   */
  const explain = (error) => sheetOf(error)?.explain(error) ?? worded(error);

  const element = form(
    "panel question",
    send,
    region("The attack", "stack", attack.element),
    region("The target", "stack", target.element),
    region("Side by side", "stack", packs.element, range.element),
    footer(submit("Work out the odds", "primary")),
  );
  return { element, explain, offerChoices: attack.offerChoices };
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
