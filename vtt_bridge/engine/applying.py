"""Applies a change to a creature's numbers, the first time and after every correction."""

from collections.abc import Iterable
from typing import Any

from vtt_bridge.engine import changes as c
from vtt_bridge.engine import lasting
from vtt_bridge.engine.creature import Creature, MissingStatisticError, Vitals
from vtt_bridge.engine.effects import Effects, effect_of
from vtt_bridge.engine.pools import after_absorbing
from vtt_bridge.engine.regrowth import after_the_right_damage, can_die
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.states import moved, severity, state_from_numbers, worse
from vtt_bridge.engine.words import State
from vtt_bridge.engine.working import Working
from vtt_bridge.engine.wounds import healed, is_dying, stabilised, tended, wounded
from vtt_bridge.schema.values import copy_with

# Noted as a disabled creature's turn begins, so that only its first attack in a turn costs it.
YET_TO_ACT = "Yet to act"


def applied(change: c.Change, creature: Creature, before: Vitals, rules: Rules) -> Vitals:
    creature = creature.with_effects(before.effects)
    match change:
        case c.Wound():
            return after_wound(change, creature, before, rules, Working())
        case c.Cure():
            return healed(creature, before, change.amount, rules, change.heals)
        case c.FailedSave():
            return _after_failing(change, creature, before, rules)
        case c.Edit():
            return _after_editing(change, creature, before, rules)
        case c.Gain() | c.End() | c.Countdown() | c.TimePassed():
            return _with_its_effects_changed(change, creature, before, rules)
        case c.Ongoing():
            return all_applied(taken_of(change, before, rules).values(), creature, before, rules)
        case c.Spared():
            return _after_sparing(change, creature, before, rules)
        case c.Counting():
            return copy_with(before, effects=_counted(change, before.effects))
    return _while_dying_or_disabled(change, creature, before, rules)


def all_applied(
    changes: Iterable[c.Change], creature: Creature, now: Vitals, rules: Rules
) -> Vitals:
    for change in changes:
        now = applied(change, creature, now, rules)
    return now


def after_wound(
    wound: c.Wound, creature: Creature, before: Vitals, rules: Rules, working: Working
) -> Vitals:
    if wound.absorbed or wound.past_regeneration:
        effects = after_absorbing(before.effects, wound.absorbed)
        if wound.past_regeneration:
            effects = after_the_right_damage(creature, effects, wound.past_regeneration, rules)
        creature, before = creature.with_effects(effects), copy_with(before, effects=effects)
    return wounded(creature, before, wound.lethal, wound.nonlethal, rules, working)


def taken_of(ongoing: c.Ongoing, vitals: Vitals, rules: Rules) -> dict[str, c.Wound]:
    """Those whose effect stands. Of bleeding that doesn't add up, only the worst."""
    standing = {e.source: e for e in vitals.effects if e.ongoing and vitals.state != "dead"}
    wounds = {source: wound for source, wound in ongoing.wounds if source in standing}
    rivals = [s for s in wounds if standing[s].bleed and not standing[s].adds_up]
    if not rules.ongoing.bleeding_adds_up:
        for source in sorted(rivals, key=lambda s: -wounds[s].lethal - wounds[s].nonlethal)[1:]:
            del wounds[source]
    return wounds


def edit_between(
    keys: dict[str, Any], creature: Creature, before: Vitals, rules: Rules, *, kills: bool = False
) -> c.Edit:
    """The edit that gives `creature`. One that `kills` by hand does so whatever the numbers."""
    after = creature.vitals
    edit = c.Edit(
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


def _with_its_effects_changed(
    change: c.Gain | c.End | c.Countdown | c.TimePassed,
    creature: Creature,
    before: Vitals,
    rules: Rules,
) -> Vitals:
    match change:
        case c.Gain():
            return lasting.gained(change.effect, creature, before, rules)
        case c.End(name, None):
            return lasting.ended(lambda effect: effect.is_called(name), creature, before, rules)
        case c.End():
            return lasting.lessened(change.name, change.amount or 0, creature, before, rules)
        case c.Countdown():
            each = lasting.counted_down(before.effects, change.of, change.rounds)
            return lasting.after_time(each, creature, before, rules)
    each = [
        e if e.rounds is None else copy_with(e, rounds=e.rounds - change.rounds, last_round=None)
        for e in before.effects
    ]
    after = lasting.after_time(each, creature, before, rules)
    return lasting.ended(lambda e: e.rest_ends and change.is_a_rest, creature, after, rules)


def _while_dying_or_disabled(
    change: c.Stabilising | c.FirstAid | c.Exertion,
    creature: Creature,
    before: Vitals,
    rules: Rules,
) -> Vitals:
    match change:
        case c.FirstAid():
            return tended(creature, before, rules)
        case c.Exertion():
            lost = rules.dying.acting_costs * (before.state == "disabled")
            before = copy_with(before, effects=before.effects.without(YET_TO_ACT))
        case c.Stabilising(passed=True):
            return stabilised(creature, before, rules)
        case _:
            lost = rules.dying.loses * is_dying(creature, before, rules)
    if not lost:
        return before
    return moved(creature, rules, before, before.hp - lost, before.temp_hp, before.nonlethal)


def _after_failing(save: c.FailedSave, creature: Creature, before: Vitals, rules: Rules) -> Vitals:
    """Failing never raises hit points, and takes any temporary ones."""
    after, state = before, save.state or "up"
    if save.hp is not None and before.state != "dead":
        after = moved(creature, rules, before, min(before.hp, save.hp), 0, before.nonlethal)
    if state == "dead" and not can_die(creature, rules):
        state = "up"
    after = copy_with(after, state=worse(after.state, state))
    return lasting.gained(save.effect, creature, after, rules) if save.effect else after


def _after_sparing(spared: c.Spared, creature: Creature, before: Vitals, rules: Rules) -> Vitals:
    after = before
    if spared.hp is not None and spared.hp > before.hp:
        hp = min(spared.hp, creature.need("max_hp", "for a target"))
        alive = copy_with(before, state="up") if before.state == "dead" else before
        after = moved(creature, rules, alive, hp, before.temp_hp, before.nonlethal)
    if spared.state and severity(before.state) > severity(spared.state):
        return copy_with(after, state=spared.state)
    return after


def _counted(change: c.Counting, effects: Effects) -> Effects:
    keys = {"name": "", "counter": change.counter, "unlisted": True, "secret": change.secret}
    old = effects.counter(change.counter)
    kept = old or effect_of(keys | {"start": change.start, "amount": change.start})
    amount = change.amount + kept.amount * change.adds
    new = copy_with(kept, amount=max(min(amount, change.most), change.least))
    each = (new if effect is old else effect for effect in effects)
    return copy_with(effects, each=(*each, *[new] * (not old)))


def _after_editing(edit: c.Edit, creature: Creature, before: Vitals, rules: Rules) -> Vitals:
    numbers = (
        min(before.hp + edit.hp, max(creature.need("max_hp", "for a target"), edit.ceiling)),
        max(before.temp_hp + edit.temp_hp, 0),
        max(before.nonlethal + edit.nonlethal, 0),
    )
    if edit.state is None:
        is_same = numbers == (before.hp, before.temp_hp, before.nonlethal)
        is_same &= edit.keys.get("con") != 0
        return before if is_same else moved(creature, rules, before, *numbers)
    if edit.overruled is None:
        return Vitals(*numbers, edit.state, before.effects)
    meant = state_from_numbers(creature, rules, *numbers)
    return Vitals(*numbers, _by_hand(edit.state, edit.overruled, meant), before.effects)


def _by_hand(state: State, overruled: State, meant: State) -> State:
    """A state set by hand stays. But "stable" holds off only dying: not health, and not death."""
    if severity(state) > severity(overruled):
        return worse(state, meant)
    return state if severity(state) <= severity(meant) <= severity(overruled) else meant
