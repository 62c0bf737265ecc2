"""What a creature's hit points mean: up, staggered, disabled, dying or dead."""

from contextlib import suppress

from vtt_bridge.engine.creature import Creature, MissingStatisticError, NoConstitutionError, Vitals
from vtt_bridge.engine.drain import is_drained_to_death
from vtt_bridge.engine.formula import Lookup
from vtt_bridge.engine.regrowth import is_kept_alive
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.words import State
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with

DOWN: tuple[State, ...] = ("unconscious", "stable", "dying", "dead")
NO_VITALS = Vitals(0, 0, 0, "up")  # of one that has only ever attacked

_WORST_LAST: tuple[State, ...] = ("up", "staggered", "disabled", *DOWN)
severity = _WORST_LAST.index


def death_point(creature: Creature, rules: Rules) -> int:
    if creature.counts_as(rules.death.at_zero):
        return 0
    try:
        return min(creature.work_out(rules.death.hp, "to tell dying from dead"), 0)
    except NoConstitutionError:
        return 0


def statistics_of(creature: Creature, rules: Rules, purpose: str) -> Lookup:
    """For a pack's formula of hit points, which may name the death point too."""
    return lambda key: (
        death_point(creature, rules) if key == "death_point" else creature.need(key, purpose)
    )


def state_from_numbers(
    creature: Creature, rules: Rules, hp: int, temp_hp: int, nonlethal: int
) -> State:
    if (hp <= 0 and _is_dead(creature, rules, hp)) or is_drained_to_death(creature, rules):
        return "dead"
    if hp < 0 and not (creature.fights_on or creature.ferocity):
        return "dying"
    counted = nonlethal if rules.nonlethal.adds_up else 0
    if counted and counted > hp + temp_hp:
        return "unconscious"
    if hp <= 0:
        return "disabled"
    return "staggered" if counted == hp + temp_hp else "up"


def vitals_of(creature: Creature, rules: Rules) -> Vitals:
    hp, temp_hp, nonlethal = creature.hp, creature.temp_hp, creature.nonlethal
    if hp is None or creature.max_hp is None:
        raise MissingStatisticError(creature, "hp" if hp is None else "max_hp", "for a target")
    state = creature.state or state_from_numbers(creature, rules, hp, temp_hp, nonlethal)
    return Vitals(hp, temp_hp, nonlethal, state, creature.effects)


def imposed_state(creature: Creature, rules: Rules, vitals: Vitals) -> State:
    """A state that the numbers don't explain, such as a knock-out: new numbers don't lift it."""
    if vitals.state not in ("staggered", "unconscious", "dead"):
        return "up"
    explained = state_from_numbers(creature, rules, vitals.hp, vitals.temp_hp, vitals.nonlethal)
    return "up" if worse(vitals.state, explained) == explained else vitals.state


def moved(
    creature: Creature, rules: Rules, before: Vitals, hp: int, temp_hp: int, nonlethal: int
) -> Vitals:
    """`before` with new numbers. The dead stay dead, and the stable stay so unless they bleed."""
    if before.state == "dead":
        return Vitals(hp, temp_hp, nonlethal, "dead", before.effects)
    creature = creature.with_effects(before.effects)
    state = state_from_numbers(creature, rules, hp, temp_hp, nonlethal)
    if state == "dying" and before.state == "stable" and hp >= before.hp:
        state = "stable"
    state = worse(state, imposed_state(creature, rules, before))
    return Vitals(hp, temp_hp, nonlethal, state, before.effects)


def marked(
    creature: Creature, rules: Rules, before: Vitals, shown: Vitals, max_hp_gained: int
) -> Vitals:
    """A token after a hand edit. `shown.state` is what its markers say, new or left over."""
    numbers = (shown.hp, shown.temp_hp, shown.nonlethal)
    # The dying are marked unconscious too.
    is_left_over = shown.state == before.state or (
        shown.state == "unconscious" and before.state in DOWN
    )
    if not is_left_over or numbers == (before.hp, before.temp_hp, before.nonlethal):
        before = shown
    elif before.state == "dead" and 0 < shown.hp - before.hp != max_hp_gained:  # not just a buff
        before = copy_with(before, state="up")
    return moved(creature, rules, before, *numbers)


def is_felled(before: Vitals, after: Vitals) -> bool:
    """Whether it has just been dropped or, lying there, been killed."""
    if before.state in DOWN:
        return after.state == "dead" != before.state
    return after.state in DOWN


def worse(one: State, other: State) -> State:
    return max(one, other, key=severity)


def mark_house_death_point(creature: Creature, rules: Rules, hp: int, working: Working) -> None:
    if hp > 0 or rules.death == rules.book.death:
        return
    with suppress(MissingStatisticError):
        dead = _is_dead(creature, rules, hp)
        if dead != _is_dead(creature, rules.book, hp):
            working.house("death.hp", f"By the book, {hp} is {'not ' if dead else ''}dead")


def _is_dead(creature: Creature, rules: Rules, hp: int) -> bool:
    try:
        point = death_point(creature, rules)
        return hp <= point and not is_kept_alive(creature, rules, hp, point)
    except MissingStatisticError:
        if hp == 0:  # no living creature's Constitution puts death as high as this
            return False
        raise
