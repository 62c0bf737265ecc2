import { historyPage } from "../history/page.js";

/** @type {import("./index.js").View} */
export const history = {
  title: "History",
  build(table) {
    const { element, catchUp } = historyPage(table);
    element.addEventListener("open", catchUp);
    return element;
  },
};
