"""The coup de grace: a critical without a roll, and a Fortitude save against death."""

from collections.abc import Container

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.changes import FailedSave
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.saving_throws import Throw, is_immune, thrown
from vtt_bridge.engine.states import death_point
from vtt_bridge.engine.working import Working


def save_or_die(
    blow: Blow,
    lethal: int,
    left: Vitals,
    rules: Rules,
    dice: Dice,
    working: Working,
    awaited: Container[str],
) -> Throw | None:
    """For a critical that has dealt `lethal` damage, and `left` its target so."""
    if left.state == "dead":
        return None
    if not rules.coup_de_grace.forces_save:
        working.under(rules, "coup_de_grace.forces_save", "The coup de grace forces no save")
        return None
    if not lethal:
        working.note("coup_de_grace", "No save against the coup de grace: no lethal damage")
        return None
    if is_immune(blow, rules, working):
        return None
    if rules.coup_de_grace.dc != rules.book.coup_de_grace.dc:
        working.house("coup_de_grace.dc", f"The DC is {rules.coup_de_grace.dc} plus the damage")
    throw = Throw("coup_de_grace", "fortitude", rules.coup_de_grace.dc + lethal)
    return thrown(throw, blow, rules, dice, working, awaited)


def death(blow: Blow, rules: Rules) -> FailedSave:
    return FailedSave(death_point(blow.target, rules), "dead")
