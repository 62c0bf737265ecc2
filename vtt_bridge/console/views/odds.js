import { h } from "../dom.js";
import { oddsAnswer } from "../odds/answer.js";
import { questionForm } from "../odds/question.js";
import { inquiry } from "../ui/inquiry.js";

/** @type {import("./index.js").View} */
export const odds = {
  title: "Odds",
  build(table) {
    const answer = inquiry(table, (error) => question.explain(error));
    const present = oddsAnswer();
    const question = questionForm(table, async (keys, caption, pressed) => {
      await answer.ask("odds", keys, (odds) => present(caption, odds));
      // On a phone, the answer is a screen below the button.
      if (pressed) answer.element.scrollIntoView({ block: "nearest" });
    });
    const page = h("div", "odds", question.element, answer.element);
    const answerExample = () =>
      table.on("state", () => question.element.requestSubmit(), { once: true });
    page.addEventListener("open", answerExample, { once: true });
    page.addEventListener("open", () => table.refreshRules());
    return page;
  },
};
