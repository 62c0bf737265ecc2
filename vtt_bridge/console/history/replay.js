import { h } from "../dom.js";
import { field, form, offer, select, submit } from "../ui/controls.js";
import { inquiry } from "../ui/inquiry.js";
import { counted, isBook, momentText } from "../words.js";

/** @import { Answers, Difference, Message, Rules } from "../protocol.js" */
/** @import { Choice } from "../ui/controls.js" */

/**
 * @param {import("../table.js").Table} table
 * @returns {import("./page.js").Pane}
 */
export function replayPane(table) {
  /** @type {Message} */
  let filter = {};
  const pack = select([]);
  const book = select([]);
  const bookField = field("Book", book);
  const description = h("p", "hint");
  const replay = inquiry(table);

  function offerPacks() {
    const { packs = [], books = [] } = table.rules ?? {};
    offer(pack, packs.map(choiceOf));
    offer(book, [["", "As played"], ...books.map(choiceOf)]);
    bookField.hidden = isBook(pack.value, books);
    description.textContent = packs.find(({ name }) => name === pack.value)?.description ?? "";
  }
  table.on("rules", () => {
    const chosen = pack.value;
    offerPacks();
    if (pack.value !== chosen) replay.clear();
  });
  // A pack's file can come with no outcome to tell of it, even while this pane is showing.
  pack.onfocus = () => table.refreshRules();
  new IntersectionObserver((seen) => {
    if (seen.some(({ isIntersecting }) => isIntersecting)) table.refreshRules();
  }).observe(pack);

  /** A result never stays beside choices that it wasn't made with. */
  function startOver() {
    offerPacks();
    replay.clear();
  }
  pack.onchange = book.onchange = startOver;

  function run() {
    const under = (!bookField.hidden && book.value) || null;
    replay.ask("replay", { ...filter, rules: pack.value, book: under }, present);
  }

  const chooser = form(
    "panel stack",
    run,
    h(
      "p",
      "",
      "See how the same dice would have fallen under other rules. Your table doesn’t change.",
    ),
    h("div", "row choices", field("Pack", pack), bookField, submit("Replay them", "primary")),
    description,
  );
  return {
    title: "Replay",
    element: h("section", { className: "stack", ariaLabel: "Replay" }, chooser, replay.element),
    wholeFights: true,
    show(chosen) {
      filter = chosen;
      startOver();
    },
  };
}

/** @type {(pack: Rules["packs"][number]) => Choice} */
const choiceOf = ({ name }) => [name, name];

/** @param {Answers["replay"]} answer */
function present({ summary, differences, more }) {
  return [
    h("p", "summary", summary),
    differences.length > 0 && h("ul", "panel differences", ...differences.map(difference)),
    more > 0 &&
      h("p", "hint", `And ${counted(more, "other")}. Choose a fight or dates to see them.`),
  ];
}

/** @param {Difference} found */
function difference(found) {
  return h(
    "li",
    "",
    h("div", "", h("strong", "", found.title), h("p", "hint", momentText(found))),
    h("div", "row", ...found.changes.map((change) => h("span", "change-of-fate", change))),
  );
}
