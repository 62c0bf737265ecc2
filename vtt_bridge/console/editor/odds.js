// An attack's odds under the rules in force, and under the draft.

import { fold, h, region } from "../dom.js";
import { attackPicker } from "../odds/attack.js";
import { comparison } from "../odds/comparison.js";
import { targetPicker } from "../odds/target.js";
import { form, submit } from "../ui/controls.js";
import { inquiry } from "../ui/inquiry.js";

/** @import { Message } from "../protocol.js" */

const COLUMNS = ["Before", "After"];
const NO_CHANGE = "These odds are the same. Choose an attack that your rule is about.";

/**
 * @param {import("../table.js").Table} table
 * @param {() => import("./drafts.js").Draft} draft
 */
export function oddsPanel(table, draft) {
  const [attack, target] = [attackPicker(table), targetPicker(table)];
  const answer = inquiry(table, undefined, { stoppable: true });
  /** Asked again as the draft changes. @type {{attack: Message, caption: string} | undefined} */
  let asked;

  async function ask() {
    if (!asked) return;
    const { name, text } = draft();
    const { caption } = asked;
    const keys = { attack: asked.attack, name, text };
    await answer.ask("odds", keys, (odds) => {
      const { results, remark } = odds;
      const isSame = new Set(results.map(({ exact }) => JSON.stringify(exact))).size === 1;
      attack.offerChoices(keys, odds);
      return [
        h("strong", "", caption),
        remark && h("p", "hint", remark),
        comparison(results.map((result, at) => ({ ...result, rules: COLUMNS[at] ?? "" }))),
        isSame && h("p", "hint", NO_CHANGE),
      ];
    });
  }

  function compare() {
    const caption = `${attack.describe()} against ${target.describe()}`;
    asked = { attack: { ...attack.read(), ...target.read() }, caption };
    return ask();
  }

  const choices = fold("Choose the attack and its target", attack.element, target.element);
  const question = form("question", compare, choices, h("div", "row", submit("Compare the odds")));
  // A box that is wrong can't be shown while it is folded away.
  question.addEventListener("invalid", () => Object.assign(choices, { open: true }), true);
  return {
    element: region("The odds", "panel stack odds", question, answer.element),
    /** @param {boolean} isSound */
    follow: (isSound) => (isSound ? ask() : answer.clear()),
    clear() {
      asked = undefined;
      answer.clear();
    },
  };
}
