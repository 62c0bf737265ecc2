"""Positive energy heals the living and hurts the undead; negative energy does the reverse."""

from typing import Literal

from vtt_bridge.engine.actions import Action, Blow, Healing
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.damage_part import DamagePart
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with

Reaction = Literal["heals", "hurts", "nothing"]

_ENERGIES = ("positive", "negative")


def reaction(target: Creature, energy: str | None, rules: Rules) -> Reaction | None:
    """None if that is no such energy, or the rule is off."""
    if energy not in _ENERGIES or not rules.energy.enabled:
        return None
    if target.counts_as(rules.energy.unaffected):
        return "nothing"
    is_reversed = target.negative_energy_affinity or bool(target.counts_as(rules.energy.reversed))
    return "heals" if is_reversed == (energy == "negative") else "hurts"


def is_healed(healing: Healing, rules: Rules) -> bool:
    return reaction(healing.target, healing.energy, rules) not in ("hurts", "nothing")


def is_harmful(healing: Healing, rules: Rules) -> bool:
    return healing.harms and reaction(healing.target, healing.energy, rules) == "hurts"


def as_blow(healing: Healing, rolled: int | None = None) -> Blow:
    """Healing as it meets one whom it hurts, with its dice if they have been `rolled`."""
    total = healing.amount if rolled is None else rolled
    blow = Blow(
        target=healing.target,
        attacker=healing.attacker,
        name=healing.name,
        overrides=healing.overrides,
        rolled=healing.rolled,
        saving_throw=healing.saving_throw,
        allows=healing.allows,
        caster_level=healing.caster_level,
        channelled=healing.channelled,
        damage=(
            DamagePart(
                formula=healing.formula, total=total, faces=healing.faces, type=healing.energy or ""
            ),
        ),
        source="other" if healing.is_channelled else "spell",
    )
    return copy_with(blow, is_part=healing.is_part, was_down=healing.was_down, had=healing.had)  # type: ignore[call-arg]


def blow_of(action: Action, rules: Rules) -> Blow | None:
    """Healing is one to those whom its energy hurts."""
    if isinstance(action, Healing) and is_harmful(action, rules):
        return as_blow(action)
    return action if isinstance(action, Blow) else None


def heals_instead(blow: Blow, rules: Rules) -> bool:
    """An inflict spell does. A weapon doesn't, nor channelling that was meant to hurt."""
    if blow.source == "weapon" or blow.is_channelled or not blow.damage:
        return False
    is_negative = all(part.type == "negative" for part in blow.damage)
    return is_negative and reaction(blow.target, "negative", rules) == "heals"


def reaching_the_unhurt(
    blow: Blow, by_type: dict[str, int], rules: Rules, working: Working
) -> None:
    """Takes off `by_type` an energy that does not hurt this target."""
    for energy in _ENERGIES:
        if energy in by_type and reaction(blow.target, energy, rules) in ("heals", "nothing"):
            say_reaction(f"{energy.capitalize()} energy does not hurt it", rules, working)
            by_type[energy] = 0


def say_reaction(text: str, rules: Rules, working: Working) -> None:
    say = working.note if rules.energy == rules.book.energy else working.house
    say("energy", text)
