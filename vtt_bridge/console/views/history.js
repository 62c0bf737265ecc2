import { h } from "../dom.js";
import { historyPage } from "../history/page.js";

/** @type {import("./index.js").View} */
export const history = {
  title: "History",
  build(table) {
    const holder = h("div");
    /** @type {ReturnType<typeof historyPage> | undefined} */
    let page;
    holder.addEventListener("open", () => {
      page ??= historyPage(table);
      holder.replaceChildren(page.element);
      page.catchUp();
    });
    return holder;
  },
};
