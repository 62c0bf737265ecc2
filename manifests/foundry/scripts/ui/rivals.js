// Modules that would do one of the bridge's jobs a second time.

/**
 * @typedef {object} Rival
 * @property {string | RegExp} is Its id or, where that is not known, its title.
 * @property {string} advice Under `Check.Rival`.
 * @property {string} [setting] The one that makes it so, unless that is "none" or off.
 * @property {boolean} [onTurns] It matters only while the bridge plays turns.
 */

/** @type {Rival[]} */
const RIVALS = [
  { is: "nevelas-automation-suite", advice: "Nevela" },
  {
    is: "nevelas-automation-suite",
    advice: "Stabilises",
    setting: "enableDyingAutomation",
    onTurns: true,
  },
  { is: "pf1-automate-damage", advice: "AppliesDamage" },
  { is: "pf1-critical-effects", advice: "CriticalEffects" },
  { is: "midi-qol", advice: "AppliesDamage" },
  { is: "pf1-improved-conditions", advice: "SetsConditions" },
  { is: "monks-combat-details", advice: "Defeats", setting: "auto-defeated" },
  { is: "monks-little-details", advice: "Defeats", setting: "auto-defeated" },
  { is: "pf1-bleed-effects", advice: "Bleeds", onTurns: true },
  { is: "pf1-automation-engine", advice: "Bleeds", onTurns: true },
  { is: /health over time/i, advice: "Regenerates", onTurns: true },
];

/** @param {boolean} playsTurns */
export function activeRivals(playsTurns) {
  const active = game.modules.filter((module) => module.active);
  return RIVALS.filter(({ onTurns }) => playsTurns || !onTurns).flatMap(({ is, advice, setting }) =>
    active
      .filter(({ id, title }) => (is instanceof RegExp ? is.test(title) : id === is))
      .filter(({ id }) => !setting || isOn(id, setting))
      .map(({ title }) => ({ advice, title })),
  );
}

/**
 * Another version of the module may have no such setting.
 * @param {string} module
 * @param {string} key
 */
function isOn(module, key) {
  const settings = /** @type {import("../systems/untrusted.js").Raw} */ (game.settings);
  const value = settings.settings.has(`${module}.${key}`) && settings.get(module, key);
  return Boolean(value) && value !== "none";
}
