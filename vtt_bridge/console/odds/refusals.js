// Where the GM can put right what a refusal of the odds is about.

import { BridgeError } from "../link.js";

/**
 * @param {ReturnType<typeof import("./attack.js").attackPicker>} attack
 * @param {ReturnType<typeof import("./target.js").targetPicker>} target
 */
export function refusalsAbout(attack, target) {
  /**
   * The form's sheet that it concerns, if any. Several targets have none here.
   * @param {unknown} error
   */
  function sheetOf(error) {
    if (!(error instanceof BridgeError)) return undefined;
    const { missing, key } = error;
    const lacking = missing && (target.ids().includes(missing.creature) ? "target" : "attacker");
    const whose = lacking || key?.split(".")[0];
    if (whose === "attacker") return attack.sheet;
    return whose === "target" && !target.areSeveral() ? target.sheet : undefined;
  }

  /** @param {unknown} error */
  function worded(error) {
    const isElsewhere = error instanceof BridgeError && error.missing && !sheetOf(error);
    return isElsewhere ? `${error.message} Fill it in on the Fight tab.` : error;
  }

  return { sheetOf, worded };
}
