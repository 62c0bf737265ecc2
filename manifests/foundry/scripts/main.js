// Wires the module to Foundry's hooks. Only one GM's browser talks to the bridge.

import { bridge } from "./bridge.js";
import { lockApplyButtons } from "./chat/apply-buttons.js";
import { addCardButtons } from "./chat/card-buttons.js";
import { attack, onChatCommand } from "./chat/command.js";
import { noteCreated, noteDrawn } from "./chat/drawing.js";
import { addQuestionButtons } from "./chat/question-buttons.js";
import { lockTurnHealing, onCombatChanged, onCombatDeleted } from "./combat/tracker.js";
import { dropDeclared } from "./coup-de-grace.js";
import { onSheetChanged } from "./hand-edits.js";
import { noteCircumstances, onMessage } from "./intake.js";
import { onOutcome } from "./outcomes.js";
import { onRequest } from "./requests.js";
import { resume } from "./resume.js";
import { registerSettings } from "./settings.js";
import { registerUi } from "./ui/index.js";
import { MODULE } from "./words.js";

const SHEET_HOOKS = /** @type {const} */ ([
  "updateActor",
  "createItem",
  "updateItem",
  "deleteItem",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
]);

Hooks.once("init", () => {
  registerSettings({ onConnection: () => bridge.reconnect(), onHolder: () => bridge.elect() });
  registerUi();
  Object.assign(game.modules.get(MODULE), { api: { attack } });
  if (game.release.generation >= 13) Hooks.on("renderChatMessageHTML", decorate);
  else Hooks.on("renderChatMessage", (message, [html]) => html && decorate(message, html));
});

Hooks.once("ready", () => {
  bridge.start({ onWelcome: resume, onOutcome });
  Hooks.on("userConnected", () => bridge.elect());
  Hooks.on("preCreateChatMessage", noteCircumstances);
  Hooks.on("createChatMessage", noteCreated);
  Hooks.on("createChatMessage", (message) => onRequest(message) || onMessage(message));
  Hooks.on("createChatMessage", lockTurnHealing);
  // Only the second tells of a turn that passes because its combatant is removed.
  Hooks.on("updateCombat", onCombatChanged);
  Hooks.on("combatTurnChange", onCombatChanged);
  Hooks.on("combatTurnChange", dropDeclared);
  Hooks.on("deleteCombat", onCombatDeleted);
  for (const hook of SHEET_HOOKS) Hooks.on(hook, onSheetChanged);
});

Hooks.on("chatMessage", (_log, text) => onChatCommand(text));

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 */
function decorate(message, html) {
  noteDrawn(message);
  lockApplyButtons(message, html);
  addCardButtons(message, html);
  addQuestionButtons(message, html);
}
