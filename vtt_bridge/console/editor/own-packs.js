// The way into the editor: the table's own packs, what is unsaved, and ways to start another.

import { h, region } from "../dom.js";
import { button, command } from "../ui/controls.js";
import { inBase64 } from "../ui/files.js";
import { attempt } from "../ui/guards.js";
import { freeName, newDraft } from "./drafts.js";
import { chooseRecipe } from "./recipes.js";

/** @import { Draft, Drafts } from "./drafts.js" */

const FIRST_NAME = "Our rules";
const ABOUT = "Fumbles, hero points, a grittier death: pick from recipes, or write your own.";
/** More than the bridge takes, so that it refuses a longer file, and less than a frame holds. */
const MOST_BYTES = 150_000;

/**
 * @param {import("../table.js").Table} table
 * @param {Drafts} drafts
 * @param {(draft: Draft) => void} open
 */
export function ownPacksPanel(table, drafts, open) {
  /** @type {(text: string, name?: string) => Draft} */
  const fresh = (text, name = FIRST_NAME) => newDraft(freeName(name, table), text);

  /** @param {string} [name] Without it, the pack in force. */
  async function edit(name) {
    const saved = await table.query("pack", { name });
    const { text, revision } = saved;
    if (!saved.name || !revision) return open(fresh(text));
    const begun = drafts.unsaved.find(({ of }) => of?.name === saved.name);
    open(begun ?? newDraft(saved.name, text, { name: saved.name, revision }));
  }

  const chooser = h("input", { type: "file", hidden: true });
  const upload = button("Upload a file…", () => chooser.click(), "link");
  chooser.onchange = () =>
    attempt(upload, async () => {
      const [file] = chooser.files ?? [];
      if (!file) return;
      const data = await inBase64(file.slice(0, MOST_BYTES));
      chooser.value = ""; // or the same file couldn't be chosen again
      const { text = "" } = await table.query("draft", { data });
      const words = file.name.replace(/(\.toml)?(\.txt)?$/i, "").match(/[\p{L}\p{N}_'’&()-]+/gu);
      open(fresh(text, words?.join(" ").slice(0, 60).trim()));
    });

  const fromRecipe = () =>
    chooseRecipe(table, "Start from a recipe", "Start", ({ text }) => open(fresh(text)));
  const fromNothing = () => open(fresh(`extends = "${table.rules?.book}"\n`));
  const write = command("", () => edit(), "primary");
  const list = h("ul", "stack");

  /** @type {(name: string, note: string, action: HTMLElement) => HTMLElement} */
  function row(name, note, action) {
    action.ariaLabel = `${action.textContent} ${name}`;
    const label = h("span", "", h("strong", "", name), h("span", "badge", note));
    return h("li", "own-pack", label, action);
  }

  let shown = "";
  function show() {
    const inForce = table.state?.settings.rules ?? "";
    const own = Object.keys(table.rules?.own ?? {}).sort();
    const { unsaved } = drafts;
    if (shown === JSON.stringify([inForce, own, unsaved])) return;
    shown = JSON.stringify([inForce, own, unsaved]);
    const opening = (/** @type {Draft} */ draft) => button("Continue", () => open(draft), "quiet");
    const editing = (/** @type {string} */ name) => command("Edit", () => edit(name), "quiet");
    list.replaceChildren(
      ...own.map((name) => row(name, name === inForce ? "In force" : "", editing(name))),
      ...unsaved.map((draft) => row(draft.name, "Not saved", opening(draft))),
    );
    list.hidden = !list.children.length;
    write.textContent = own.includes(inForce) ? "Edit your house rules" : "Write house rules";
  }
  table.on("rules", show);
  show();

  const element = region(
    "Rule editor",
    "panel stack",
    h("p", "hint", ABOUT),
    list,
    write,
    h(
      "div",
      "row starts",
      command("Start from a recipe…", fromRecipe, "link"),
      button("Start from nothing", fromNothing, "link"),
      upload,
      chooser,
    ),
  );
  return { element, show };
}
