import { MODULE } from "../words.js";
import { registerHudButtons } from "./hud.js";
import { registerLight } from "./light.js";
import { Panel } from "./panel.js";

/** Call at `init`. */
export function registerUi() {
  game.settings.register(MODULE, "paths", {
    scope: "world",
    config: false,
    type: Object,
    default: {},
    onChange: () => Hooks.callAll("vtt-bridge.changed"),
  });
  game.settings.registerMenu(MODULE, "panel", {
    name: "VTTBRIDGE.Panel.Title",
    label: "VTTBRIDGE.Panel.Open",
    hint: "VTTBRIDGE.Panel.Hint",
    icon: "fa-solid fa-scale-balanced",
    type: Panel,
    restricted: true,
  });
  registerLight();
  registerHudButtons();
}
