"""Whether a creature regenerates just now, and so what it takes to kill it."""

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.effects import Effect, Effects, effect_of
from vtt_bridge.engine.rules import Rules

STOPPED = "Stopped regeneration"
LASTING = "Damage that it can't regenerate"


def regenerates_by(creature: Creature, rules: Rules) -> str | None:
    """The pack's kind of regeneration, if the creature has any."""
    own, rule = creature.regeneration, rules.regeneration
    return rule.kind if own and own["amount"] and rule.enabled else None


def lasting_damage(effects: Effects) -> int:
    return note.amount if (note := effects.named(LASTING)) else 0


def can_die(creature: Creature, rules: Rules) -> bool:
    """Of a failed save, which Pathfinder's regeneration survives."""
    return regenerates_by(creature, rules) != "stopped" or bool(creature.effects.named(STOPPED))


def is_kept_alive(creature: Creature, rules: Rules, hp: int, death_point: int) -> bool:
    """At or below its death point."""
    if regenerates_by(creature, rules) == "threshold":
        most = creature.need("max_hp", "for a target")
        return max(most - lasting_damage(creature.effects), hp) > death_point
    return not can_die(creature, rules)


def after_the_right_damage(
    creature: Creature, effects: Effects, amount: int, rules: Rules
) -> Effects:
    kind = regenerates_by(creature, rules)
    if kind == "stopped":  # through its next turn, and so until the one after begins
        keys = {"name": STOPPED, "rounds": 2, "timer": creature.id, "awaits_a_turn": True}
        return effects.with_note(effect_of(keys))
    return with_lasting_damage(effects, amount) if kind == "threshold" else effects


def with_lasting_damage(effects: Effects, more: int) -> Effects:
    note: Effect = effect_of({"name": LASTING, "amount": lasting_damage(effects) + more})
    return effects.with_note(note) if note.amount > 0 else effects.without(LASTING)
