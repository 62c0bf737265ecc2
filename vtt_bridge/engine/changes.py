"""What happened to a creature, said so that it can be applied again to other numbers."""

from typing import Any

from attrs import field

from vtt_bridge.engine.creature import Creature, MissingStatisticError, Vitals
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.states import moved, severity, state_from_numbers, worse
from vtt_bridge.engine.words import State
from vtt_bridge.engine.working import Working
from vtt_bridge.engine.wounds import healed, wounded
from vtt_bridge.schema.values import copy_with, value


@value
class Wound:
    """Damage, after defences."""

    lethal: int
    nonlethal: int


@value
class Cure:
    """Healing, before the maximum stops it."""

    amount: int


@value
class FailedSave:
    hp: int | None  # the most that it leaves
    state: State | None


@value
class Edit:
    """A hand edit, or a VTT's sheet that differed from ours. Its numbers are differences."""

    keys: dict[str, Any] = field(factory=dict)  # the new values of the sheet's other keys
    hp: int = 0
    temp_hp: int = 0
    nonlethal: int = 0
    ceiling: int = 0  # the hit points that it left, if they were past the maximum
    state: State | None = None  # set by hand,
    overruled: State | None = None  # where the numbers meant this


Change = Wound | Cure | FailedSave | Edit


def applied(change: Change, creature: Creature, before: Vitals, rules: Rules) -> Vitals:
    match change:
        case Wound():
            return wounded(creature, before, change.lethal, change.nonlethal, rules, Working())
        case Cure():
            return healed(creature, before, change.amount, rules)
        case FailedSave():
            return _after_failing(change, creature, before, rules)
    return _after_editing(change, creature, before, rules)


def edit_between(
    keys: dict[str, Any], creature: Creature, before: Vitals, rules: Rules, *, kills: bool = False
) -> Edit:
    """The edit that gives `creature`. One that `kills` by hand does so whatever the numbers."""
    after = creature.vitals
    edit = Edit(
        keys=keys,
        hp=after.hp - before.hp,
        temp_hp=after.temp_hp - before.temp_hp,
        nonlethal=after.nonlethal - before.nonlethal,
        ceiling=after.hp if after.hp > creature.need("max_hp", "for a target") else 0,
    )
    if kills:
        return copy_with(edit, state="dead")
    try:
        if _after_editing(edit, creature, before, rules) == after:
            return edit
        meant = state_from_numbers(creature, rules, after.hp, after.temp_hp, after.nonlethal)
    except MissingStatisticError:
        meant = None
    return copy_with(edit, state=after.state, overruled=meant)


def _after_failing(save: FailedSave, creature: Creature, before: Vitals, rules: Rules) -> Vitals:
    """Failing never raises hit points, and takes any temporary ones."""
    after = before
    if save.hp is not None and before.state != "dead":
        after = moved(creature, rules, before, min(before.hp, save.hp), 0, before.nonlethal)
    return copy_with(after, state=worse(after.state, save.state or "up"))


def _after_editing(edit: Edit, creature: Creature, before: Vitals, rules: Rules) -> Vitals:
    numbers = (
        min(before.hp + edit.hp, max(creature.need("max_hp", "for a target"), edit.ceiling)),
        max(before.temp_hp + edit.temp_hp, 0),
        max(before.nonlethal + edit.nonlethal, 0),
    )
    if edit.state is None:
        is_same = numbers == (before.hp, before.temp_hp, before.nonlethal)
        return before if is_same else moved(creature, rules, before, *numbers)
    if edit.overruled is None:
        return Vitals(*numbers, edit.state)
    meant = state_from_numbers(creature, rules, *numbers)
    return Vitals(*numbers, _by_hand(edit.state, edit.overruled, meant))


def _by_hand(state: State, overruled: State, meant: State) -> State:
    """A state set by hand stays. But "stable" holds off only dying: not health, and not death."""
    if severity(state) > severity(overruled):
        return worse(state, meant)
    return state if severity(state) <= severity(meant) <= severity(overruled) else meant
