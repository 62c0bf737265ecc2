"""Carrying a change of hit points over to numbers other than those that it was made on."""

from collections.abc import Sequence

from attrs import frozen

from vtt_bridge.engine.creature import Creature, Vitals
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.states import imposed_state, moved, state_from_numbers, worse
from vtt_bridge.schema.values import copy_with


@frozen(slots=False)
class Change:
    creature: str
    before: Vitals
    after: Vitals


def redone(change: Change, creature: Creature, now: Vitals, rules: Rules) -> Vitals:
    """`now` with the change added: for a VTT that read its numbers before it heard of it."""
    stable = change.after.state == "stable"
    added = _shifted(change.before, change.after, creature, now, rules, stable=stable)
    return capped(creature, added, now.hp, rules)


def undone(change: Change, creature: Creature, now: Vitals, rules: Rules) -> Vitals:
    """`now` without the change, whatever has happened since. It may be past the maximum."""
    stabilised = change.after.state == "stable" != change.before.state
    stable = now.state == "stable" and not stabilised
    return _shifted(change.after, change.before, creature, now, rules, stable=stable)


def replaced(
    old: Sequence[Change], new: Sequence[Change], creature: Creature, now: Vitals, rules: Rules
) -> Vitals:
    """`now` as if `new` had happened in place of `old`. It may be past the maximum."""
    stabilised_since = now.state == "stable" != old[-1].after.state
    for change in reversed(old):
        now = undone(change, creature, now, rules)
    for change in new:
        stable = change.after.state == "stable"
        now = _shifted(change.before, change.after, creature, now, rules, stable=stable)
    return copy_with(now, state="stable") if stabilised_since and now.state == "dying" else now


def capped(creature: Creature, vitals: Vitals, had: int, rules: Rules) -> Vitals:
    """No more hit points than the maximum, or than it `had` if the VTT gave it more."""
    ceiling = max(creature.need("max_hp", "for a target"), had)
    if vitals.hp <= ceiling:
        return vitals
    return moved(creature, rules, vitals, ceiling, vitals.temp_hp, vitals.nonlethal)


def _shifted(
    start: Vitals, end: Vitals, creature: Creature, now: Vitals, rules: Rules, *, stable: bool
) -> Vitals:
    if now == start:
        return end
    if start == end:
        return now
    numbers = (
        now.hp + end.hp - start.hp,
        max(now.temp_hp + end.temp_hp - start.temp_hp, 0),
        max(now.nonlethal + end.nonlethal - start.nonlethal, 0),
    )
    state = state_from_numbers(creature, rules, *numbers)
    if stable and state == "dying":
        state = "stable"
    was, became = imposed_state(creature, rules, start), imposed_state(creature, rules, end)
    imposed = imposed_state(creature, rules, now) if was == became else became
    return Vitals(*numbers, worse(state, imposed))
