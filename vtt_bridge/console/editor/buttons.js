// What can be done with the draft: saved, switched on, downloaded, discarded or deleted.

import { h } from "../dom.js";
import { button, command, confirmed } from "../ui/controls.js";
import { save } from "../ui/files.js";
import { showDone, showProblem } from "../ui/notice.js";
import { freeName, isChanged, newDraft } from "./drafts.js";

/** @import { Draft, Drafts } from "./drafts.js" */

/**
 * @param {import("../table.js").Table} table
 * @param {object} editor
 * @param {() => Draft} editor.draft
 * @param {(changes: Partial<Draft>) => void} editor.change
 * @param {(draft: Draft) => void} editor.open
 * @param {() => void} editor.close
 * @param {Drafts} editor.drafts
 */
export function draftButtons(table, { draft, change, open, close, drafts }) {
  /** The texts that this page has sent to be saved, so that it knows them when they are. */
  const sent = new Map();
  let isInConflict = false;

  /** @param {boolean} switchOn */
  async function store(switchOn) {
    const { id, name, text, of } = draft();
    const revision = of?.name === name ? of.revision : null;
    const settings = switchOn && !isInForce() ? { rules: name } : {};
    sent.set(`${name}\n${text}`, id);
    const label = `Save ${switchOn ? "and switch on " : ""}the pack ${name}`;
    await table.set({ pack: { name, text, revision }, settings }, label);
    await follow();
  }

  /** Catches up with the saved pack, whether this page saved it or another device did. */
  async function follow() {
    const { id, name, of } = draft();
    const revision = revisionOf(name);
    const isOurs = of?.name === name;
    isInConflict &&= isOurs;
    if (revision && !(isOurs && revision === of.revision)) {
      const saved = await table.query("pack", { name });
      if (draft().id !== id || draft().name !== name) return;
      const next = { name, revision: saved.revision ?? revision };
      const isSame = saved.text === draft().text || sent.get(`${name}\n${saved.text}`) === id;
      isInConflict = isOurs && !isSame && isChanged(draft());
      if (isSame) change({ began: saved.text, of: next });
      else if (isOurs && !isInConflict) open(newDraft(name, saved.text, next));
    } else isInConflict = false;
    show();
  }

  /** @param {string} name */
  const revisionOf = (name) => new Map(Object.entries(table.rules?.own ?? {})).get(name);
  const isSaved = () => Boolean(draft().of && revisionOf(draft().name) && !isChanged(draft()));
  const isInForce = () => table.state?.settings.rules === draft().name && revisionOf(draft().name);

  async function remove() {
    const name = draft().of?.name;
    const question = `Delete the pack ${name}? History keeps the rules that it was played under.`;
    if (!(await confirmed(question, "Delete"))) return;
    if (await table.set({ delete_pack: name }, `Delete the pack ${name}`)) {
      showDone(`The pack ${name} is deleted.`);
    }
    drafts.discard(draft());
    close();
  }

  async function discard() {
    if (!(await confirmed("What you have not saved will be lost.", "Discard"))) return;
    drafts.discard(draft());
    close();
  }

  function download() {
    const file = new Blob([draft().text], { type: "application/toml" });
    save(`${draft().name || "rules"}.toml`, file);
  }

  function keepBoth() {
    change({ name: freeName(draft().name, table), of: undefined, began: "" });
    return store(false);
  }

  const state = h("span", "hint");
  const switchOn = command("", () => store(true), "primary");
  const saveOnly = command("Save only", () => store(false));
  const [discarding, deleting] = [
    command("Discard changes", discard, "quiet"),
    command("Delete this pack", remove, "quiet danger"),
  ];
  const conflict = h(
    "div",
    "conflict",
    h("span", { role: "alert" }, "This pack has been saved elsewhere since you opened it."),
    command("Save mine as a copy", keepBoth),
  );

  function show() {
    const [saved, inForce] = [isSaved(), isInForce()];
    const { name, of } = draft();
    const renamed = of && of.name !== name ? `. ${of.name} stays as it is` : "";
    const where = inForce ? "Saved, and in force from the next roll" : "Saved, but not in force";
    state.textContent = saved ? where : `Not saved yet${renamed}`;
    switchOn.textContent = saved ? "Switch on" : inForce ? "Save" : "Save and switch on";
    switchOn.hidden = Boolean(saved && inForce);
    saveOnly.hidden = Boolean(saved || inForce);
    discarding.hidden = !isChanged(draft());
    deleting.hidden = !(of?.name === name && revisionOf(name));
    conflict.hidden = !(isInConflict && of?.name === name);
  }

  table.on("rules", () => drafts.open && follow().catch(showProblem));
  return {
    main: h("div", "row saving", switchOn, saveOnly, state),
    rest: h("div", "row", button("Download", download, "quiet"), discarding, deleting),
    conflict,
    show,
  };
}
