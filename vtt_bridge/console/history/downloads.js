import { h, region } from "../dom.js";
import { command, toggle } from "../ui/controls.js";
import { save } from "../ui/files.js";
import { inquiry } from "../ui/inquiry.js";

/** @import { Message } from "../protocol.js" */

const FORMATS = [
  {
    format: "md",
    type: "text/markdown",
    title: "Full recap",
    use: "The whole story, for a forum or your notes.",
  },
  { format: "csv", type: "text/csv", title: "Spreadsheet", use: "A row for each outcome." },
  {
    format: "jsonl",
    type: "application/jsonl",
    title: "Data",
    use: "A line for each outcome, for other programs.",
  },
];

/**
 * @param {import("../table.js").Table} table
 * @returns {import("./page.js").Pane}
 */
export function downloadsPane(table) {
  /** @type {Message} */
  let filter = {};
  const playersOnly = Object.assign(toggle(), { checked: true });
  const notForPlayers = h(
    "p",
    { className: "problem", role: "status", hidden: true },
    "Not for players: these files have your secret rolls, hidden creatures and monsters’ numbers.",
  );
  playersOnly.onchange = () => {
    notForPlayers.hidden = playersOnly.checked;
  };

  const offers = FORMATS.map(({ format, type, title, use }) => {
    const file = inquiry(table);

    function download() {
      const players = playersOnly.checked;
      const name = `${table.name}-history${players ? "-players" : ""}.${format}`;
      return file.ask("export", { ...filter, format, players }, ({ text, warning }) => {
        const gap = warning && h("p", "caution", warning);
        if (!text) return [h("p", "hint", "There is nothing to download with these filters."), gap];
        save(name, new Blob([text], { type: `${type};charset=utf-8` }));
        return [h("p", "hint", `Downloaded ${name}`), gap];
      });
    }

    const start = command(`Download .${format}`, download, "primary");
    return region(title, "panel stack", h("p", "", use), start, file.element);
  });

  const element = h(
    "section",
    { className: "stack", ariaLabel: "Download" },
    h("label", "check", playersOnly, "Only what players saw"),
    h("p", "hint", "A file holds what the filters find. Switch this off to have all the figures."),
    notForPlayers,
    h("div", "offers", ...offers),
  );
  return {
    title: "Download",
    element,
    show(chosen) {
      filter = chosen;
    },
  };
}
