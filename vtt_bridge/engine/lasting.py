"""How effects begin, run down and end, and what that does to the hit points of their bearer."""

from collections.abc import Callable, Iterable

from vtt_bridge.engine.conditions import known_effect
from vtt_bridge.engine.creature import Creature, Vitals
from vtt_bridge.engine.drain import summed
from vtt_bridge.engine.effects import LOSSES, Effect
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.states import moved, worse
from vtt_bridge.schema.values import copy_with


def gained(effect: Effect, creature: Creature, before: Vitals, rules: Rules) -> Vitals:
    """A loss adds to one of its name. A pool or temporary hit points replace theirs."""
    each, temp_hp = list(before.effects), before.temp_hp
    old = next((other for other in each if _is_the_same(other, effect)), None)
    if old:
        each.remove(old)
        adds_up = effect.counts in LOSSES or effect.adds_up
        amount = old.amount + effect.amount if adds_up else max(old.amount, effect.amount)
        is_secret = effect.secret or (adds_up and old.secret)
        effect = copy_with(effect, amount=amount, secret=is_secret)
    if effect.counts == "temp_hp":
        temp_hp = max(temp_hp - (old.amount if old else 0), 0) + effect.amount
    return _under((*each, effect), creature, before, temp_hp, rules)


def lessened(name: str, amount: int, creature: Creature, before: Vitals, rules: Rules) -> Vitals:
    """Takes `amount` off the losses of that name."""
    each = []
    for effect in before.effects:
        if effect.counts in LOSSES and effect.is_called(name):
            healed = min(amount, effect.amount)
            amount, effect = amount - healed, copy_with(effect, amount=effect.amount - healed)
        each += [effect] * (effect.counts not in LOSSES or effect.amount > 0)
    return _under(tuple(each), creature, before, before.temp_hp, rules)


def ended(
    ends: Callable[[Effect], bool], creature: Creature, before: Vitals, rules: Rules
) -> Vitals:
    gone = [effect for effect in before.effects if ends(effect)]
    if not gone:
        return before
    temp_hp = max(before.temp_hp - sum(e.amount for e in gone if e.counts == "temp_hp"), 0)
    each = [effect for effect in before.effects if not ends(effect)]
    for effect in gone:
        if effect.then and (sequel := known_effect(effect.then, rules)):
            each.append(copy_with(sequel, source=effect.source, secret=effect.secret))
    wakes = any(e.knocked_out for e in gone) and not any(e.knocked_out for e in each)
    if wakes and before.state == "unconscious":
        before = copy_with(before, state="up")
    return _under(tuple(each), creature, before, temp_hp, rules)


def counted_down(
    effects: Iterable[Effect], of: str, rounds: tuple[int, int] | None
) -> list[Effect]:
    """At the turn `of` a creature. `rounds` are the last that was seen, and the present one."""
    return [e if e.rounds is None else _counted_down(e, e.rounds, of, rounds) for e in effects]


def after_time(each: Iterable[Effect], creature: Creature, before: Vitals, rules: Rules) -> Vitals:
    """With these in place of its own, less those whose time is up."""
    before = copy_with(before, effects=copy_with(before.effects, each=tuple(each)))
    return ended(lambda e: e.rounds is not None and e.rounds <= 0, creature, before, rules)


def _counted_down(effect: Effect, left: int, of: str, rounds: tuple[int, int] | None) -> Effect:
    last = effect.last_round
    if rounds:
        seen, now = rounds
        last = seen + left if last is None else last  # it began since the last turn
        left = min(left - (effect.timer == of), last - now + 1)
        last = min(last, now + left)  # a new fight counts its rounds from 1 again
    else:
        left -= effect.timer == of
    return copy_with(effect, rounds=left, last_round=last, awaits_a_turn=False)


def _is_the_same(old: Effect, new: Effect) -> bool:
    if old.awaits_a_turn and new.awaits_a_turn:
        return old.name == new.name
    if not new.counts or (old.name, old.counts, old.absorbs) != (new.name, new.counts, new.absorbs):
        return False
    return new.counts not in LOSSES or old.rounds is new.rounds is None


def _under(
    each: tuple[Effect, ...], creature: Creature, before: Vitals, temp_hp: int, rules: Rules
) -> Vitals:
    """Hit points rise and fall with their maximum."""
    effects = summed(each, before.effects, creature, rules)
    hp = before.hp + effects.max_hp - before.effects.max_hp
    before = copy_with(before, effects=effects)
    after = moved(creature, rules, before, hp, temp_hp, before.nonlethal)
    if hp == before.hp and before.state in ("stable", "dying"):  # as a house rule may be at 0
        return copy_with(after, state=worse(after.state, before.state))
    return after
