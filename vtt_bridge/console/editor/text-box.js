// A text area with numbered lines, of which some can be marked. The numbers and marks are on a
// copy of the text that lies under it, wraps as it does, and gives it its height.

import { h } from "../dom.js";

export function textBox() {
  const box = h("textarea", { ariaLabel: "The pack’s text", autocapitalize: "none" });
  box.spellcheck = false;
  box.setAttribute("autocorrect", "off");
  const lines = h("div", { className: "lines", ariaHidden: "true" });
  const element = h("div", "text-box", h("div", "", lines, box));

  function draw() {
    const texts = box.value.split("\n");
    while (lines.children.length > texts.length) lines.lastChild?.remove();
    for (const [at, text] of texts.entries()) {
      const line = lines.children[at] ?? lines.appendChild(h("div"));
      if (line.textContent !== text) line.textContent = text;
    }
  }

  /**
   * @param {"faulty" | "added"} kind
   * @param {number[]} numbers From 1.
   */
  function mark(kind, numbers) {
    for (const line of lines.querySelectorAll(`.${kind}`)) line.classList.remove(kind);
    for (const number of numbers) lines.children[number - 1]?.classList.add(kind);
  }

  box.addEventListener("input", () => {
    draw();
    mark("added", []);
  });

  return {
    element,
    box,
    mark,
    /** @param {string} text */
    show(text) {
      box.value = text;
      draw();
      mark("added", []);
      mark("faulty", []);
    },
    /**
     * Marks the lines that an earlier text lacked, and brings the first of them into view.
     * @param {string} earlier
     */
    markAdded(earlier) {
      const old = earlier.split("\n");
      let next = 0;
      const added = box.value.split("\n").flatMap((text, at) => {
        const isOld = text === old[next] || text === `# ${old[next]}`;
        next += Number(isOld);
        return isOld || !text ? [] : at + 1;
      });
      mark("added", added);
      const first = lines.querySelector(".added");
      if (first instanceof HTMLElement) element.scrollTop = first.offsetTop - 40;
    },
    /** @param {number} number */
    goTo(number) {
      const end = box.value.split("\n").slice(0, number).join("\n").length;
      box.setSelectionRange(end, end);
      box.focus({ preventScroll: true });
      lines.children[number - 1]?.scrollIntoView({ block: "center" });
    },
  };
}
