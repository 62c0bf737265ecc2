// Our buttons among those that a right-click on a token shows.

import { isDeclared, toggleDeclared } from "../coup-de-grace.js";
import { h } from "../dom.js";
import { say } from "../words.js";
import { elementOf } from "./controls.js";
import { TokenTraits } from "./token.js";

export function registerHudButtons() {
  Hooks.on("renderTokenHUD", (hud, html) => {
    const actor = hud.object?.document.actor;
    const column = elementOf(html).querySelector(".col.left");
    if (!actor?.isOwner || !column) return;
    if (game.user.isGM) {
      const traits = control("Token.Button", "fa-scale-balanced");
      traits.onclick = () => new TokenTraits(actor).open();
      column.append(traits);
    }
    column.append(coupDeGrace(actor));
  });
}

/** @param {Actor} actor */
function coupDeGrace(actor) {
  const toggle = control("Token.CoupDeGrace", "fa-skull-crossbones");
  const draw = () => {
    toggle.classList.toggle("active", isDeclared(actor));
    toggle.ariaPressed = String(isDeclared(actor));
  };
  toggle.onclick = () => {
    toggleDeclared(actor);
    draw();
  };
  draw();
  return toggle;
}

/**
 * Each version styles only its own kind of element as one of the HUD's buttons.
 * @param {string} key Of its label.
 * @param {string} icon
 */
function control(key, icon) {
  const element =
    game.release.generation < 13 ? h("div", { role: "button" }) : h("button", { type: "button" });
  element.className = "control-icon";
  element.ariaLabel = element.dataset.tooltip = say(key);
  element.append(h("i", `fa-solid ${icon}`));
  return element;
}
