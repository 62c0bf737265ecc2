import { h } from "../dom.js";
import { Drafts } from "../editor/drafts.js";
import { packEditor } from "../editor/editor.js";
import { ownPacksPanel } from "../editor/own-packs.js";
import { changesPanel } from "../rules/changes.js";
import { ruleSections } from "../rules/sections.js";
import { settingsPanel } from "../rules/settings.js";

/** No outcome tells that a pack's file has been saved. */
const FILE_WATCH_MS = 2_000;

/** @type {import("./index.js").View} */
export const rules = {
  title: "Rules",
  badge({ options }) {
    const count = Object.keys(options).length;
    return count ? `${count} changed` : "";
  },
  build(table) {
    const drafts = new Drafts(table.name);
    const own = ownPacksPanel(table, drafts, edit);
    const side = h("div", "side", own.element, settingsPanel(table), changesPanel(table));
    const overview = h("div", "rules", side, ruleSections(table));
    const page = h("div", "", overview);
    /** @type {ReturnType<typeof packEditor> | undefined} */
    let editor;

    /** @param {import("../editor/drafts.js").Draft} [draft] Without one, the editor closes. */
    function edit(draft) {
      if (!editor) {
        editor = packEditor(table, drafts, () => edit());
        page.append(editor.element);
      }
      [overview.hidden, editor.element.hidden] = [Boolean(draft), !draft];
      if (draft) editor.open(draft);
      else drafts.close();
      own.show();
      scrollTo(0, 0);
    }

    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let watch;
    table.on("rules", ({ from_file }) => {
      clearTimeout(watch);
      if (!from_file) return;
      watch = setTimeout(() => page.offsetParent && table.refreshRules(), FILE_WATCH_MS);
    });
    page.addEventListener("open", () => table.refreshRules());
    if (drafts.open) edit(drafts.open);
    return page;
  },
};
