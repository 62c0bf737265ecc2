import { h } from "../dom.js";
import { importPanel } from "../library/importing.js";
import { libraryList } from "../library/list.js";

/** @type {import("./index.js").View} */
export const library = {
  title: "Library",
  build(table) {
    const { element, search } = libraryList(table);
    const page = h("div", "library", element, importPanel(table, search));
    page.addEventListener("open", search);
    return page;
  },
};
