import { h } from "../dom.js";
import { oddsAnswer } from "../odds/answer.js";
import { questionForm } from "../odds/question.js";
import { inquiry } from "../ui/inquiry.js";

/** @type {import("./index.js").View} */
export const odds = {
  title: "Odds",
  build(table) {
    const answer = inquiry(table, (error) => question.explain(error), { stoppable: true });
    const present = oddsAnswer();
    const question = questionForm(table, async (keys, caption, pressed) => {
      const asked = answer.ask("odds", keys, (odds) => {
        question.offerChoices(keys, odds);
        return present(caption, odds);
      });
      // On a phone, the progress and then the answer are a screen below the button.
      const reveal = () => pressed && answer.element.scrollIntoView({ block: "nearest" });
      reveal();
      await asked;
      reveal();
    });
    const page = h("div", "odds", question.element, answer.element);
    const answerExample = () =>
      table.on("state", () => question.element.requestSubmit(), { once: true });
    page.addEventListener("open", answerExample, { once: true });
    page.addEventListener("open", () => table.refreshRules());
    return page;
  },
};
