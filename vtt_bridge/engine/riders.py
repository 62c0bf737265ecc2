"""What a hit does beside its damage: the effects that it carries, and what its attacker gains."""

from collections.abc import Container

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.applying import YET_TO_ACT, applied
from vtt_bridge.engine.changes import Change, Cure, Exertion, Gain
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.effects import LOSSES, Rider, effect_of
from vtt_bridge.engine.inflicting import adds_nothing, effect_from, is_immune_to
from vtt_bridge.engine.known_effects import known_as
from vtt_bridge.engine.result import Aside, Resolution
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.saving_throws import Throw, is_immune, thrown
from vtt_bridge.engine.working import Working
from vtt_bridge.errors import InvalidError
from vtt_bridge.schema.faults import reason_of
from vtt_bridge.schema.values import copy_with


def with_riders(
    hit: Resolution, blow: Blow, rules: Rules, dice: Dice, working: Working, awaited: Container[str]
) -> Resolution:
    """A hit that has landed, with what it `inflicts`. The rider's save may leave all of it open."""
    if not blow.overrides.riders:
        working.ruling("riders", "Only its damage counts")
        return hit
    for index, rider in enumerate(blow.inflicts):
        if hit.after.state == "dead" or not _reaches(rider, hit, blow, rules, working):
            continue
        try:
            hit = _with_rider(index, hit, blow, rules, dice, working, awaited)
        except InvalidError as error:  # the damage need not wait for it
            name = known_as(rider, rules)[0]
            working.warn("riders", f"Not applied: {name}. {reason_of(error)}")
        if hit.open_throw:
            return copy_with(hit, after=hit.before, changes=(), damage=0, save=None, asides=())
    return copy_with(hit, save=None) if hit.after.state == "dead" else hit


def with_exertion(result: Resolution, blow: Blow, rules: Rules, working: Working) -> Resolution:
    attacker = blow.attacker
    if not (attacker and attacker.effects.named(YET_TO_ACT)) or result.open_throw:
        return result
    text = f"{attacker.label} is disabled, so acting costs {rules.dying.acting_costs} hp"
    working.under(rules, "dying.acting_costs", text)
    if attacker.id != blow.target.id:
        return copy_with(result, asides=_with_aside(result, attacker, Exertion()))
    after = applied(Exertion(), blow.target, result.after, rules)
    return copy_with(result, after=after, changes=(*result.changes, Exertion()))


def _reaches(rider: Rider, hit: Resolution, blow: Blow, rules: Rules, working: Working) -> bool:
    """Damage that is stopped takes its riders with it, unless a touch is enough."""
    name, known = known_as(rider, rules)
    needs_a_wound = blow.damage and blow.against != "touch" and known.counts != "negative_levels"
    if hit.resisted or (needs_a_wound and not hit.damage):
        working.note("effects", f"No {name}, as nothing got through")
        return False
    return not is_immune_to(rider, blow.target, rules, working)


def _with_rider(
    index: int,
    hit: Resolution,
    blow: Blow,
    rules: Rules,
    dice: Dice,
    working: Working,
    awaited: Container[str],
) -> Resolution:
    rider = blow.inflicts[index]
    times = rules.drain.critical if hit.strike.critical else 1
    name, known = known_as(rider, rules)
    if terms := rider.saving_throw:
        if hit.throw or hit.coup:
            raise InvalidError("It allows a second save, which is yours to roll")
        if terms.kind == "fortitude" and is_immune(blow, rules, working):
            return hit
        throw = Throw("saving_throw", terms.kind, terms.dc)
        throw = thrown(throw, blow, rules, dice, working, awaited)
        hit = copy_with(hit, throw=throw)
        if throw.saved is not False:
            return hit
    effect = effect_from(rider, blow, rules, dice, working, times)
    effect = copy_with(effect, source=f"{effect.source}:{index}")  # a hit may have two
    if known.counts == "con_drain" and blow.is_aimed and not terms:
        working.warn("effects", f"{name} often allows a save, but this attack gives none")
    if known.counts in LOSSES and not rider.amount:
        working.warn("effects", f"{name}: this attack doesn't say how many, so {known.amount}")
    if any(adds_nothing(effect, old) for old in hit.after.effects):
        working.note("effects", f"It has {name} already")
        return hit
    after = applied(Gain(effect), blow.target, hit.after, rules)
    hit = copy_with(hit, after=after, changes=(*hit.changes, Gain(effect)))
    fed = known.feeds * (effect.amount if known.counts == "negative_levels" else times)
    if not (fed and rules.drain.enabled and blow.attacker) or blow.attacker.id == blow.target.id:
        return hit
    if blow.is_part:  # an entry has one moment for each creature, which several can't share
        working.warn("riders", f"Not applied: {blow.attacker.label} gains {fed} hit points")
        return hit
    return copy_with(hit, asides=_with_aside(hit, blow.attacker, _feeding(fed, blow, rules)))


def _feeding(amount: int, blow: Blow, rules: Rules) -> Change:
    if rules.drain.feeding_heals:
        return Cure(amount, "then temporary")
    keys = {"name": "Drained life", "counts": "temp_hp", "adds_up": True, "amount": amount}
    return Gain(effect_of(keys | {"source": blow.source_id, "rest_ends": True}))


def _with_aside(result: Resolution, attacker: Creature, change: Change) -> tuple[Aside, ...]:
    earlier = result.asides[0][1] if result.asides else ()
    return ((attacker.id, (*earlier, change)),)
