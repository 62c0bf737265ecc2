// Connecting a VTT, or doing without.

import { pageAddress, tableLink } from "../addresses.js";
import { openAdding } from "../creatures/add.js";
import { fold, h, region } from "../dom.js";
import { ifAllowed } from "../keyring.js";
import { button } from "../ui/controls.js";
import { addressToCopy } from "../ui/copying.js";
import { planarAllySteps } from "./planarally.js";
import { connectionLight, steps, words } from "./steps.js";

/** @import { Visit } from "../shell.js" */
/** @import { Table } from "../table.js" */

const VTT_OF = "vtt-bridge.vtt.";

/**
 * @param {Table} table
 * @param {Visit} visit
 */
export function vttPanel(table, visit) {
  const ways = Object.entries({
    Foundry: foundrySteps(table),
    PlanarAlly: planarAllySteps(table, visit.owner),
    "No VTT": withoutVtt(table, visit),
  }).map(([name, content]) => ({
    name,
    control: button(name, () => choose(name)),
    page: h("div", "stack", ...content),
  }));

  /** @param {string} chosen */
  function choose(chosen) {
    for (const { name, control, page } of ways) {
      control.ariaPressed = String(name === chosen);
      page.hidden = name !== chosen;
    }
    if (chosen) ifAllowed(() => localStorage.setItem(VTT_OF + table.name, chosen));
  }

  choose(ifAllowed(() => localStorage.getItem(VTT_OF + table.name)) ?? "");
  return region(
    "Choose where you play",
    "panel stack step",
    h("p", "", "The bridge can follow the rolls in a virtual tabletop (VTT), or make them here."),
    h("div", "ways", ...ways.map(({ control }) => control)),
    ...ways.map(({ page }) => page),
  );
}

/** @param {Table} table */
function foundrySteps(table) {
  const zip = h("a", { href: pageAddress("foundry/vtt-bridge.zip"), download: "" }, "the module");
  return [
    steps(
      [
        words`In Foundry’s setup, open ${"Add-on Modules"}, press ${"Install Module"}, and paste this as the manifest URL.`,
        addressToCopy("manifest URL", pageAddress("foundry/module.json")),
        fold(
          "Is your Foundry hosted, or in Docker?",
          words`Then it may not reach that address. Download ${zip}, upload it to your host or unpack it into Data/modules/vtt-bridge, and restart Foundry.`,
        ),
      ],
      [words`In your world, switch on ${"vtt-bridge"} under ${"Manage Modules"}.`],
      [
        words`Click the light under the list of players, paste this as the ${"Connection string"}, and press ${"Connect"}. It holds this table’s key, so keep it from your players.`,
        addressToCopy("connection string", tableLink(table.pass)),
      ],
    ),
    connectionLight(table, "Foundry", "Target a token there, and attack."),
  ];
}

/**
 * @param {Table} table
 * @param {Visit} visit
 */
function withoutVtt(table, { openTab }) {
  const add = () => openAdding(table, undefined, () => openTab("Fight"));
  return [
    words`Run the fight in the ${"Fight"} tab, with the bridge’s dice or your players’ own. First add the party and its foes: paste their stat blocks, or type a line for each, such as “Orc: AC 13, hp 5, Fort +3”.`,
    h("div", "row", button("Add creatures…", add, "primary")),
  ];
}
