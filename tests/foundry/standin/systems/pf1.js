/** pf1: hit points stored as an offset, one condition track, and totals that are never stored. */

import { messageClass } from "./pf1/message.js";
import { shim } from "./pf1/shim.js";

const TRACK = ["dead", "dying", "disabled", "stable"];
const DENIED_DEXTERITY = ["flatFooted", "blind", "stunned", "helpless", "unconscious", "dying"];
const OFF_BALANCE = ["blind", "stunned"];
const OTHERS = [
  "staggered",
  "prone",
  "pinned",
  "invisible",
  "incorporeal",
  "paralyzed",
  "petrified",
  "sleep",
];
const CONDITIONS = [...new Set([...TRACK, ...DENIED_DEXTERITY, ...OTHERS])];
const SIZES = ["fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col"];

/** From version 11, a condition's effect has these statuses too. */
const CARRIED = {
  disabled: ["staggered"],
  paralyzed: ["helpless"],
  petrified: ["helpless", "unconscious"],
  sleep: ["helpless", "unconscious"],
  unconscious: ["helpless"],
};

class HealthConfig {
  static isDataModel = true;

  constructor(source) {
    Object.assign(this, { pc: { rules: {} }, npc: { rules: {} } }, source);
    shim(this, "variants", { pc: this.pc.rules, npc: this.npc.rules });
  }

  getActorConfig({ type }) {
    return { character: this.pc, npc: this.npc }[type] ?? { rules: {} };
  }
}

export default ({ Actor, ChatMessage, version }) => ({
  statusEffects: CONDITIONS.map((id) => ({
    id,
    name: id,
    statuses: version > 10 ? CARRIED[id] : [],
  })),
  settings: {
    "pf1.critConfirm": { default: true },
    "pf1.healthConfig":
      version > 10 ? { type: HealthConfig, default: {} } : { default: { variants: {} } },
  },

  ChatMessage: messageClass(ChatMessage, version),

  Actor: class extends Actor {
    prepareData() {
      const { system } = this;
      const classes = this.items.filter(({ type }) => type === "class").map((item) => item.system);
      for (const stored of classes) Object.assign(stored, { level: 1, hd: 8, ...stored });
      system.traits = { size: "med", ...system.traits };
      if (version > 10) prepareTraits(system.traits);
      system.abilities = { str: {}, con: {}, ...system.abilities };
      for (const ability of Object.values(system.abilities)) prepareAbility(ability);

      system.attributes ??= {};
      const { attributes } = system;
      attributes.hpAbility ??= "con";
      system.ac = armourBonuses(this.items, attributes.naturalAC);
      const base = (attributes.hp?.base ?? 0) + hitPointsOfBuffs(this.items);
      const max = classes.reduce((sum, { hp = 0 }) => sum + hp, base);
      attributes.hp = { ...attributes.hp, max, value: max + (attributes.hp?.offset ?? 0) };
      if (attributes.ac) prepareArmourClass(attributes.ac, this.statuses);
    }

    /** A buff's conditions are an effect of its item, and not among the actor's. */
    get statuses() {
      const buffs = this.items.filter(({ type, system }) => type === "buff" && system.active);
      return new Set([
        ...super.statuses,
        ...buffs.flatMap(({ system }) => system.conditions ?? []),
      ]);
    }

    _preUpdate(changes) {
      delete changes.system?.conditions;
      const hp = changes.system?.attributes?.hp;
      if (hp?.value === undefined) return;
      hp.offset ??= hp.value - this.system.attributes.hp.max;
      delete hp.value;
    }

    /** It decides everything first, and takes any effect with a status for that condition's own. */
    async setConditions(conditions) {
      const entered = TRACK.find((id) => conditions[id] === true);
      const track = entered ? TRACK.map((id) => [id, id === entered]) : [];
      const { ci } = this.system.traits;
      const immunities = new Set(ci?.total ?? ci?.value);
      const [stale, missing] = [[], []];
      for (const [id, active] of Object.entries({ ...conditions, ...Object.fromEntries(track) })) {
        const effect = this.effects.find(({ statuses }) => statuses.has(id));
        if (effect && !active) stale.push(effect);
        if (!effect && active && !immunities.has(id)) missing.push(id);
      }
      for (const effect of stale) await effect.delete();
      for (const id of missing) {
        const statuses = [id, ...(CONFIG.statusEffects.find((s) => s.id === id).statuses ?? [])];
        await ActiveEffect.create({ name: id, statuses }, { parent: this });
      }
    }
  },
});

/** Version 11 stores a list and a size's key, and prepares Sets and the size's place. */
function prepareTraits(traits) {
  for (const key of ["ci", "di", "dv", "creatureTypes", "creatureSubtypes"]) {
    traits[key] = { base: traits[key] ?? [], total: new Set(traits[key]) };
  }
  traits.size = { base: traits.size, value: SIZES.indexOf(traits.size) };
}

/** The real system adds these to the armour classes, which a test gives as totals. */
function armourBonuses(items, natural = 0) {
  const equipment = items.filter(({ type }) => type === "equipment").map(({ system }) => system);
  for (const item of equipment) Object.assign(item, { equipped: true, subType: "armor", ...item });
  const best = (isShield) => {
    const worn = equipment.filter(
      (item) => item.equipped && (item.subType === "shield") === isShield,
    );
    const most = (key) => Math.max(0, ...worn.map(({ armor }) => armor?.[key] ?? 0));
    return { total: most("value") + most("enh") };
  };
  return { normal: best(false), shield: best(true), natural: { total: natural } };
}

function hitPointsOfBuffs(items) {
  return items
    .filter(({ type, system }) => type === "buff" && system.active)
    .flatMap(({ system }) => system.changes ?? [])
    .reduce((sum, { target, value }) => sum + (target === "mhp" ? value : 0), 0);
}

function prepareAbility(ability) {
  if (ability.value === undefined) ability.value = 10;
  ability.total = ability.value;
  ability.mod = ability.value === null ? 0 : Math.floor((ability.value - 10) / 2);
}

/** Prone is not among the conditions that pf1 counts. */
function prepareArmourClass({ normal, touch, flatFooted }, statuses) {
  const has = (id) => statuses.has(id);
  const dexterity = DENIED_DEXTERITY.some(has) ? normal.total - flatFooted.total : 0;
  const penalty = 2 * OFF_BALANCE.filter(has).length + (has("pinned") ? 4 : 0);
  normal.total -= dexterity + penalty;
  touch.total -= dexterity + penalty;
  flatFooted.total -= penalty;
}
