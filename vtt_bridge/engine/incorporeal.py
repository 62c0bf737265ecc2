"""Incorporeal creatures: only magic touches them, and that only half the time or by half."""

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.bypass import plus_of
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.working import Working

_MAGIC_BY_NATURE = frozenset({"force", "positive", "negative", "divine"})


def is_incorporeal(creature: Creature | None, rules: Rules) -> bool:
    return bool(creature and rules.incorporeal.enabled and creature.counts_as(("incorporeal",)))


def is_magical(blow: Blow) -> bool | None:
    """None if nothing says: what is no weapon or spell may be supernatural, or a torch."""
    if blow.overrides.magical is not None:
        return blow.overrides.magical
    if blow.source == "spell" or blow.caster_level or "magic" in blow.properties or plus_of(blow):
        return True
    if blow.weapon and (blow.weapon.bane or set(blow.weapon.qualities) - {"mithral"}):
        return True
    if blow.source == "weapon" or "nonmagical" in blow.properties:
        return False
    return True if all(part.type in _MAGIC_BY_NATURE for part in blow.damage) else None


def is_in_doubt(blow: Blow, rules: Rules) -> bool:
    is_met = is_incorporeal(blow.target, rules) and not _touches_it(blow, rules)
    return is_met and is_magical(blow) is None and blow.overrides.amount is None


def passes_through(blow: Blow, rules: Rules, dice: Dice, working: Working) -> bool:
    """The chance that even magic is ignored."""
    rule = rules.incorporeal
    if not (rule.miss_chance and is_incorporeal(blow.target, rules)) or _touches_it(blow, rules):
        return False
    types = {part.type for part in blow.damage}.difference(rule.in_full)
    if not (is_magical(blow) and types) and types.isdisjoint(_MAGIC_BY_NATURE):
        return False
    roll = blow.rolled.incorporeal or dice.roll("incorporeal", 100)
    passes = roll <= rule.miss_chance
    text = f"Incorporeal, {rule.miss_chance}%: {roll} {'passes through' if passes else 'hurts it'}"
    working.under(rules, "incorporeal.miss_chance", text)
    return passes


def reaching_the_incorporeal(
    blow: Blow, by_type: dict[str, int], passed_through: bool, rules: Rules, working: Working
) -> None:
    """Takes off `by_type` what does not touch it."""
    rule, magical = rules.incorporeal, is_magical(blow)
    if why := _touches_it(blow, rules):
        working.note("incorporeal", f"Incorporeal, but {why} hurts it in full")
        return
    if blow.overrides.magical is not None:
        working.ruling("magical", "It is magical" if magical else "It is not magical")
    for kind in by_type:
        if kind in rule.in_full:
            working.under(rules, "incorporeal.in_full", f"Incorporeal, but {kind} hurts it in full")
        elif not magical and kind not in _MAGIC_BY_NATURE:
            working.note("incorporeal", f"Incorporeal: {kind} damage that is no magic does nothing")
            by_type[kind] = 0
        elif passed_through:
            by_type[kind] = 0
        elif rule.halves:
            by_type[kind] //= 2
            working.under(rules, "incorporeal.halves", f"Incorporeal: half of the {kind} damage")


def _touches_it(blow: Blow, rules: Rules) -> str | None:
    if "ghost touch" in blow.properties:
        return "ghost touch"
    if blow.is_channelled and rules.incorporeal.channelling_in_full:
        return "channelled energy"
    return "another of its kind" if is_incorporeal(blow.attacker, rules) else None
