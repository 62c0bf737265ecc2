// A fight to try the bridge on, at a table of its own.

import { h, region } from "../dom.js";
import { ifAllowed, keepView } from "../keyring.js";
import { button, command } from "../ui/controls.js";
import { words } from "./steps.js";

/** @import { Visit } from "../shell.js" */
/** @import { Table } from "../table.js" */

/** How the ids of its creatures begin. */
const OF_THE_SAMPLE = "sample-fight.";
const CAME_FROM = "vtt-bridge.before-the-sample";

/**
 * @param {Table} table
 * @param {Visit} visit
 */
export function samplePanel(table, visit) {
  async function begin() {
    const { settings } = table.state ?? {};
    // A pack that was written at this table is not known at any other.
    const isOwn = Object.hasOwn(table.rules?.own ?? {}, settings?.rules ?? "");
    const rules = isOwn
      ? { rules: table.rules?.book }
      : { rules: settings?.rules, book: settings?.book };
    const { name, key } = await visit.owner.change("sample", rules);
    if (name !== table.name) ifAllowed(() => localStorage.setItem(CAME_FROM, table.name));
    keepView(name, "Fight");
    visit.openTable({ table: name, key });
  }

  const element = region(
    "Or try it first",
    "panel stack",
    h(
      "p",
      "",
      "Three heroes meet a gang of raiders, at a separate table. Nothing there touches your campaign.",
    ),
    h("div", "row", command("Try a sample fight", begin, "primary")),
  );
  visit.owner.watch(() => {
    element.hidden = !visit.owner.isSignedIn;
  });
  return element;
}

/**
 * @param {Table} table
 * @param {Visit} visit
 */
export function sampleBanner(table, { openTable }) {
  const hint = h("div");
  const home = ifAllowed(() => localStorage.getItem(CAME_FROM));
  const back = home && button(`Back to ${home}`, () => openTable({ table: home, key: "" }));
  const element = h("div", { className: "banner sample", hidden: true }, hint, back);
  hint.append(
    words`This is a sample fight. Press ${"Attack"} beside a raider, and the bridge rolls.`,
  );
  table.on("outcome", ({ answers }) => {
    if (answers !== "attack") return;
    hint.replaceChildren(
      words`The result is in the ${"Feed"}: click it for the working. Then press ${"Next turn"}.`,
    );
  });
  table.on("state", ({ creatures }) => {
    element.hidden = !creatures.some(({ id }) => id.startsWith(OF_THE_SAMPLE));
  });
  return element;
}
