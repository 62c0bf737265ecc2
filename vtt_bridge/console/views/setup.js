import { h, region } from "../dom.js";
import { HOW_TO_OWN } from "../owner.js";
import { packFields } from "../rules/settings.js";
import { backupPanel } from "../setup/backup.js";
import { ownersPanels } from "../setup/pages.js";
import { phonePanel } from "../setup/phone.js";
import { samplePanel } from "../setup/sample.js";
import { vttPanel } from "../setup/vtt.js";

const PACKS =
  "A pack is a set of house rules, or a book as it is printed. You can change it at any time, and" +
  " switch single rules or write your own in the Rules tab.";
const NOT_THE_OWNER = `To restore a backup, add a table, try a sample fight or stop the bridge, go to the computer that it runs on and ${HOW_TO_OWN}.`;

/** @type {import("./index.js").View} */
export const setup = {
  title: "Setup",
  build(table, visit) {
    const { owner } = visit;
    const rules = region(
      "Choose the rules",
      "panel stack step",
      h("p", "", PACKS),
      ...packFields(table, { isDescribed: true }),
    );
    const guide = h("div", "side guide", rules, vttPanel(table, visit));
    const extras = [samplePanel(table, visit), phonePanel(table, owner), backupPanel(table)];
    const theRest = h("p", "hint whole", NOT_THE_OWNER);
    const owners = ownersPanels(visit, table);
    const page = h("div", "setup", guide, h("div", "side", ...extras), theRest, owners);
    owner.watch(() => {
      theRest.hidden = owner.isSignedIn;
    });
    page.addEventListener("open", () => {
      table.refreshRules();
      owner.refresh();
    });
    return page;
  },
};
