/** D35E: conditions are booleans of the sheet, which it rewrites whenever hit points are written. */

const CONDITIONS = [
  ...["dead", "dying", "disabled", "stable", "unconscious", "staggered", "helpless"],
  ...["prone", "blind", "stunned", "pinned", "paralyzed", "invisible"],
];

export default ({ Actor, Combat }) => ({
  statusEffects: CONDITIONS.map((id) => ({ id, name: id })),
  words: {
    D35E: { SavingThrowFort: "Fortitude", SavingThrowRef: "Reflex", SavingThrowWill: "Will" },
  },

  /** It hands a player's press to a GM's browser, which the stand-in leaves out. */
  Combat: class extends Combat {
    async nextTurn() {
      await super.nextTurn();
      if (game.user.isGM) await offerHealing(this.combatant?.actor);
    }

    async nextRound() {
      await super.nextRound();
      if (game.user.isGM) await offerHealing(this.combatant?.actor);
    }
  },

  Actor: class extends Actor {
    prepareData() {
      const { abilities = {}, attributes: { ac, conditions } = {} } = this.system;
      for (const ability of Object.values(abilities)) {
        ability.isZero = ability.total === 0 && ability.mod === 0;
      }
      // Prone is not among the conditions that D35E counts.
      if (!ac || !conditions?.stunned) return;
      const dexterity = ac.normal.total - ac.flatFooted.total;
      ac.normal.total -= dexterity + 2;
      ac.touch.total -= dexterity + 2;
      ac.flatFooted.total -= 2;
    }

    _preUpdate(changes) {
      const written = changes.system?.attributes;
      if (!written) return;
      const present = this.system.attributes;
      if (typeof written.hp?.value === "string") {
        const isChange = /^[+-]/.test(written.hp.value);
        written.hp.value = Number(written.hp.value) + (isChange ? present.hp.value : 0);
      }
      const conditions = { ...written.conditions, ...forcedBy(written.hp ?? {}, present.hp.max) };
      const gains = (id) => conditions[id] && !present.conditions[id];
      if (gains("stable")) conditions.dying = false;
      if (gains("dying")) conditions.unconscious = true;
      if (gains("unconscious")) conditions.helpless = true;
      if (Object.keys(conditions).length) written.conditions = conditions;
    }
  },
});

/** The system heals nobody by itself. It whispers a card, at every step forward. */
async function offerHealing(actor) {
  const { regenTotal, fastHealingTotal } = actor?.system.traits ?? {};
  if (!regenTotal && !fastHealingTotal) return;
  const template = "systems/D35E/templates/chat/fastheal-roll.html";
  await ChatMessage.create({
    speaker: ChatMessage.getSpeaker({ actor }),
    whisper: [game.user.id],
    content: '<button class="single-use" data-action="customAction">Regeneration</button>',
    flags: { D35E: { template, chatTemplateData: { name: actor.name } } },
  });
}

/** Nothing is cleared by healing, and 0 is not disabled. */
function forcedBy({ value, nonlethal }, max) {
  if (value <= -10) return { dead: true, dying: false };
  if (value < 0) return { dead: false, dying: true };
  if (nonlethal === max) return { staggered: true };
  return nonlethal > max ? { staggered: false, unconscious: true } : {};
}
