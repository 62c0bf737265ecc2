// D&D 3.5, as the D35E system keeps it.
import { showState } from "./d35e/conditions.js";
import { APPLY_BUTTONS, offersHealingTo, omitsTargets, readMessage } from "./d35e/message.js";
import { readSave } from "./d35e/save.js";
import { readSheet } from "./d35e/sheet.js";
import { numbersUpdate } from "./sheets.js";

/** @type {import("./adapter.js").Adapter} */
export const d35e = {
  book: "srd35",
  applyButtons: APPLY_BUTTONS,
  marksDeadAt: -10,
  omitsTargets,
  readMessage,
  readSave,
  offersHealingTo,
  readSheet,
  numbersUpdate,
  showState,
};
