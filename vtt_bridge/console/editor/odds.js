// An attack's odds under the rules in force, and under the draft.

import { fold, h, region } from "../dom.js";
import { attackPicker } from "../odds/attack.js";
import { comparison } from "../odds/comparison.js";
import { refusalsAbout } from "../odds/refusals.js";
import { targetPicker } from "../odds/target.js";
import { button, form, submit } from "../ui/controls.js";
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
  const { sheetOf, worded } = refusalsAbout(attack, target);
  /**
   * A button, as going straight to the box would take the keyboard from one who is typing a rule.
   * @param {unknown} error
   */
  function remedy(error) {
    const sheet = sheetOf(error);
    return sheet && button("Fill it in", () => sheet.explain(error), "link");
  }
  const answer = inquiry(table, worded, { stoppable: true, remedy });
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

  const chosen = () => ({
    attack: { ...attack.read(), ...target.read() },
    caption: `${attack.describe()} against ${target.describe()}`,
  });

  function compare() {
    asked = chosen();
    return ask();
  }

  async function followTheForm() {
    await attack.ready();
    if (!asked || JSON.stringify(chosen()) === JSON.stringify(asked)) return;
    if (question.matches(":valid")) await compare();
    else answer.clear();
  }

  const choices = fold("Choose the attack and its target", attack.element, target.element);
  const question = form("question", compare, choices, h("div", "row", submit("Compare the odds")));
  question.onchange = followTheForm;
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
