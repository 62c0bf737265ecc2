"""Immunity and fortification, which cancel criticals and precision damage."""

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import value


@value
class Aim:
    """What a hit still has once the target's anatomy has had its say."""

    critical: bool
    precise: bool
    confirmed: bool = False  # a burst needs no more than this


def critical_immunity(target: Creature, rules: Rules, *, ghost_touch: bool = False) -> str | None:
    """Why the target takes no criticals, if it doesn't."""
    if "critical" in target.immunities:
        return "immune"
    return _type_immunity(target, rules.critical.immune, rules, ghost_touch)


def precision_immunity(blow: Blow, rules: Rules) -> str | None:
    """Why this blow deals no precision damage, if it doesn't."""
    target, ghost_touch = blow.target, "ghost touch" in blow.properties
    if "precision" in target.immunities:
        return "immune"
    if blow.concealment and rules.precision.lost_to_concealment:
        return "concealment"
    if why := _type_immunity(target, rules.precision.immune, rules, ghost_touch):
        return why
    if rules.precision.follows_critical:
        return critical_immunity(target, rules, ghost_touch=ghost_touch)
    return None


def aim(blow: Blow, critical: bool, rules: Rules, dice: Dice, working: Working) -> Aim:
    confirmed, ruled_critical = critical, blow.overrides.verdict == "critical"
    critical = critical and not ruled_critical and _takes_criticals(blow, rules, working)
    precise = any(part.is_precision for part in blow.damage) and _is_precise(blow, rules, working)
    if (critical or precise) and _fortified(blow, dice, working):
        critical = precise = False
    return Aim(critical=critical or ruled_critical, precise=precise, confirmed=confirmed)


def _type_immunity(
    target: Creature, types: tuple[str, ...], rules: Rules, ghost_touch: bool
) -> str | None:
    if target.fortification == 100:
        return "fortification 100%"
    if ghost_touch and rules.critical.ghost_touch:
        types = tuple(kind for kind in types if kind != "incorporeal")
    return target.counts_as(types)


def _takes_criticals(blow: Blow, rules: Rules, working: Working) -> bool:
    ghost_touch = "ghost touch" in blow.properties
    why = critical_immunity(blow.target, rules, ghost_touch=ghost_touch)
    by_the_book = critical_immunity(blow.target, rules.book, ghost_touch=ghost_touch)
    return _gets_through("critical.immune", "critical", why, by_the_book, working)


def _is_precise(blow: Blow, rules: Rules, working: Working) -> bool:
    why, by_the_book = precision_immunity(blow, rules), precision_immunity(blow, rules.book)
    return _gets_through("precision.immune", "precision damage", why, by_the_book, working)


def _gets_through(
    rule: str, what: str, why_not: str | None, why_not_by_the_book: str | None, working: Working
) -> bool:
    if why_not:
        say = working.note if why_not_by_the_book else working.house
        say(rule, f"No {what}: {why_not}")
    elif why_not_by_the_book:
        working.house(rule, f"The book would cancel the {what}: {why_not_by_the_book}")
    return not why_not


def _fortified(blow: Blow, dice: Dice, working: Working) -> bool:
    chance = blow.target.fortification
    if not chance:
        return False
    roll = blow.rolled.fortification or dice.roll("fortification", 100)
    holds = roll <= chance
    verdict = "cancels any critical and precision damage" if holds else "gets through"
    working.note("fortification", f"Fortification {chance}%: {roll} {verdict}")
    return holds
