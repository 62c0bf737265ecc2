"""The rolls by which a target escapes damage: being incorporeal, spell resistance and its save."""

from collections.abc import Container

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.incorporeal import passes_through
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.saving_throws import Share, Throw, saving_throw
from vtt_bridge.engine.spell_resistance import resists
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with, value


@value
class Avoidance:
    passed_through: bool = False
    resisted: bool = False
    throw: Throw | None = None
    share: Share = "all"  # what is left of the parts that a save is against


NO_AVOIDANCE = Avoidance()


def with_stakes(blow: Blow) -> Blow:
    """Marks the parts that a save or spell resistance is against: a weapon's rider, or else all."""
    if not (blow.saving_throw or blow.target.spell_resistance):
        return blow
    if any(part.save for part in blow.damage):
        return blow
    is_a_rider = blow.source == "weapon" and not blow.mode and blow.is_aimed
    terms = blow.saving_throw
    if (
        is_a_rider
        and blow.riders
        and len(blow.damage) == 1
        and terms
        and terms.success == "negates"
    ):
        return copy_with(blow, saving_throw=None, riders=(*blow.riders, str(terms)))  # a poison's
    first = len(blow.damage) - 1 if is_a_rider else 0
    parts = (copy_with(part, save=at >= first) for at, part in enumerate(blow.damage))
    return copy_with(blow, damage=tuple(parts))


def avoid(
    blow: Blow, rules: Rules, dice: Dice, working: Working, awaited: Container[str] = ()
) -> Avoidance:
    if blow.overrides.amount is not None:  # which is after all defences
        return NO_AVOIDANCE
    passed_through = passes_through(blow, rules, dice, working)
    if resists(blow, rules, dice, working):
        return Avoidance(passed_through, resisted=True, share="none")
    if not (blow.saving_throw or passed_through):
        return NO_AVOIDANCE
    throw, share = saving_throw(blow, rules, dice, working, awaited)
    if working.own and throw:
        working.own.note(saved=bool(throw.saved), save_roll=throw.natural or 0)
    return Avoidance(passed_through, throw=throw, share=share)
