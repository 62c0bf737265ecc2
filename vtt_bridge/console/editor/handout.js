// The draft in plain words: what it changes of the rules in force, and the players' handout.

import { fold, h, region } from "../dom.js";
import { button } from "../ui/controls.js";
import { save } from "../ui/files.js";

/** @import { Sound } from "./types.js" */

const NO_CHANGE = "Nothing: these are the rules in force. Add a recipe, or type a rule.";

/** @param {() => string} name */
export function handoutPanel(name) {
  let markdown = "";
  const [changes, whole] = [h("div", "stack"), h("div", "handout")];
  const stale = h("p", "hint", "This shows once the text has no fault.");
  const download = button("Download the handout", () =>
    save(`${name()} handout.txt`, new Blob([markdown], { type: "text/plain;charset=utf-8" })),
  );
  const all = fold("The whole handout, for your players", whole, h("div", "row", download));
  const shown = h("div", "stack", changes, all);

  return {
    element: region("What changes", "panel stack", stale, shown),
    /** @param {Sound} [sound] Without it, what is shown is that of an earlier text. */
    show(sound) {
      stale.hidden = Boolean(sound);
      shown.classList.toggle("outdated", !sound);
      if (!sound) return;
      markdown = sound.handout;
      const none = sound.changes.length ? [] : [h("p", "hint", NO_CHANGE)];
      changes.replaceChildren(...sound.changes.map(change), ...none);
      whole.replaceChildren(...markdown.split("\n").filter(Boolean).map(lineOf));
    },
    clear() {
      changes.replaceChildren();
      whole.replaceChildren();
    },
  };
}

/** @param {Sound["changes"][number]} change */
function change({ title, before, after }) {
  /** @type {(when: string) => (text: string) => HTMLElement} */
  const told = (when) => (text) =>
    h("p", `told ${when.toLowerCase()}`, h("span", "", when), h("span", "", text));
  return h(
    "div",
    "",
    h("h3", "", title),
    ...before.map(told("Before")),
    ...after.map(told("After")),
  );
}

/** @param {string} line Of Markdown: a heading, an item or a paragraph. */
function lineOf(line) {
  const [, mark = "", text = line] = line.match(/^(#+|\s*-) (.*)/) ?? [];
  if (mark.startsWith("#")) return h("h3", "", text);
  return h("p", mark === "-" ? "point" : mark && "point inner", text);
}
