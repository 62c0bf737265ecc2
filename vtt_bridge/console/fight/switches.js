// The switches beside an attack. The bridge lists them, and says which suit it.

import { h } from "../dom.js";
import { button } from "../ui/controls.js";
import { keyedList } from "../ui/list.js";

/** @import { Switch } from "../protocol.js" */
/** @import { Table } from "../table.js" */
/** @import { Plan } from "./plan.js" */

/** @type {Record<string, string>} */
const KEYS = {
  flanking: "F",
  charge: "C",
  cover: "V",
  power_attack: "P",
  sniper: "X",
  secret: "S",
};

/**
 * @param {Table} table
 * @param {Plan} plan
 */
export function switchRow(table, plan) {
  const list = h("div", "listed");
  const show = keyedList(
    list,
    (/** @type {Switch} */ { name }) => name,
    (each) => switchControl(plan, each),
  );
  const several = button("Several targets", () => plan.toggleSeveral());
  several.ariaKeyShortcuts = "M";
  const more = button("More", () => showRare(more.ariaExpanded !== "true"), "quiet");

  /** @param {boolean} isOpen */
  function showRare(isOpen) {
    more.ariaExpanded = String(isOpen);
    more.textContent = isOpen ? "Fewer" : "More";
    draw();
  }

  function draw() {
    const isShown = (/** @type {Switch} */ { name, rare }) =>
      name !== "weapon" && (!rare || more.ariaExpanded === "true" || plan.intent.switches[name]);
    show(table.state?.switches.filter(isShown) ?? []);
    several.ariaPressed = String(plan.isForSeveral);
    several.disabled = (plan.option?.several ?? "never") === "never";
  }

  plan.onChange(draw);
  return h(
    "div",
    { className: "row switches", role: "group", ariaLabel: "How" },
    list,
    several,
    more,
  );
}

/**
 * @param {Plan} plan
 * @param {Switch} toggled
 */
function switchControl(plan, { name, label, counts }) {
  const points = h("input", { type: "number", min: "1", max: "99", value: "1" });
  points.ariaLabel = points.title = `${label}: what it takes off the attack roll`;
  /** By creature, the number that it last used. @type {Map<string | undefined, string>} */
  const usual = new Map();
  const turnOn = () => plan.turn(name, points.reportValidity() ? points.valueAsNumber || 0 : 0);
  const toggle = button(label, () => (plan.intent.switches[name] ? plan.turn(name, 0) : turnOn()));
  toggle.ariaKeyShortcuts = KEYS[name] ?? null;
  points.oninput = () => {
    usual.set(plan.actor, points.value);
    turnOn();
  };
  return {
    element: counts ? h("span", "joined", toggle, points) : toggle,
    update() {
      toggle.ariaPressed = String(Boolean(plan.intent.switches[name]));
      toggle.disabled = points.disabled = plan.option?.switches.includes(name) === false;
      const value = usual.get(plan.actor) ?? "1";
      if (points.value !== value) points.value = value;
    },
  };
}
