// Pathfinder 1e, in the layouts of its versions 10 and 11.
import { showState } from "./pf1/conditions.js";
import { APPLY_BUTTONS, readMessage } from "./pf1/message.js";
import { readSave } from "./pf1/save.js";
import { readSheet } from "./pf1/sheet.js";
import { numbersUpdate } from "./sheets.js";

/** @type {import("./adapter.js").Adapter} */
export const pf1 = {
  book: "pf1",
  applyButtons: APPLY_BUTTONS,
  readMessage,
  readSave,
  readSheet,
  numbersUpdate,
  showState,
};
