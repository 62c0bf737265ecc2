"""Sentences on what the odds take for granted, and on all that they don't count."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from vtt_bridge.engine.actions import Blow, Healing
from vtt_bridge.engine.doubts import special_defences, unrolled_save
from vtt_bridge.engine.energy import blow_of, heals_instead
from vtt_bridge.engine.known_effects import known_as
from vtt_bridge.engine.own.form import is_among, names_read
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.resolution import as_delivered
from vtt_bridge.engine.working import Working
from vtt_bridge.odds.bearing import with_what_bears
from vtt_bridge.odds.supposed import Supposed


def left_out(supposed: Supposed, packs: Sequence[Pack]) -> str | None:
    said = []
    if supposed.choices:
        chosen = supposed.choices[supposed.choice]
        said.append(f"This line has {len(supposed.choices)} alternatives.")
        said.append(f"The odds are for {chosen}.")
    if supposed.unplayed:
        rolls = supposed.unplayed + 1
        said.append(f"On several targets, the odds are for the first of its {rolls} rolls alone.")
    said += _as_they_stand(supposed, packs)
    if doubts := [*_placed_doubts(supposed, packs), *_rends(supposed)]:
        said.append(f"The odds leave out: {'; '.join(doubts)}.")
    return " ".join(said) or None


def _as_they_stand(supposed: Supposed, packs: Sequence[Pack]) -> Iterator[str]:
    """What the table's creatures bring with them, and whose counters can't be known."""
    owns = filter(None, (with_what_bears(pack, supposed.actions).own for pack in packs))
    counters = [c for own in owns for c in own.counters.values() if c.name in names_read(own.rules)]
    counted, is_any_unknown = [], False
    for each in supposed.creatures:
        its = {counter.name: counter for counter in counters if is_among(each, counter.whose)}
        borne = [
            f"{its[e.counter].label} {e.amount}" if e.counter in its else e.label
            for e in each.effects
            if e.counter in its or not (e.unlisted or e.awaits_a_turn)
        ]
        counted += [f"{each.label} ({', '.join(dict.fromkeys(borne))})"] * bool(borne)
        is_any_unknown |= bool(its and each.id not in supposed.known)
    if counted:
        yield f"The odds count what is now on {', '.join(counted)}."
    if is_any_unknown:
        known = ", ".join(each.label for each in supposed.creatures if each.id in supposed.known)
        yield f"Counters stand at their start{f', except those of {known}' * bool(known)}."


def _rends(supposed: Supposed) -> list[str]:
    """A stat block gives one a line of its own, and in play the GM says when it applies."""
    attacker = supposed.actions[0].attacker
    if supposed.has_several_targets or not (attacker and supposed.actions[1:]):
        return []
    return [line for line in attacker.attacks if re.match(r"(?i)rend\b", line)]


def _placed_doubts(supposed: Supposed, packs: Sequence[Pack]) -> Iterator[str]:
    """Each says whom it concerns, and under which packs, unless that is all of them."""
    targets: dict[str, dict[str, str]] = defaultdict(dict)
    under: dict[str, dict[int, str]] = defaultdict(dict)
    is_a_full_attack = len(supposed.actions) > 1 and not supposed.has_several_targets
    for number, pack in enumerate(packs):
        for action in supposed.under(pack):
            own = _of_own_rules(action, pack, is_one_of_several=is_a_full_attack)
            for doubt in (*_doubts(action, pack), *own):
                targets[doubt][action.target.id] = action.target.label
                under[doubt][number] = pack.title + " with your changes" * bool(pack.options)
    for doubt, names in targets.items():
        is_of_some = supposed.has_several_targets and len(names) < len(supposed.actions)
        whose = f" ({_listed(names)})" * is_of_some
        yield doubt + whose + f", under {_listed(under[doubt])}" * (len(under[doubt]) < len(packs))


def _listed(names: dict[str, str] | dict[int, str]) -> str:
    return ", ".join(dict.fromkeys(names.values()))


def _doubts(action: Blow | Healing, pack: Pack) -> Iterator[str]:
    rules = pack.rules_for(action.target)
    if not (blow := blow_of(action, rules)):
        return
    blow = as_delivered(blow, pack, Working())
    yield from blow.riders
    unlisted = (each for each in blow.inflicts if {*each.riders}.isdisjoint(blow.riders))
    yield from (known_as(each, rules)[0] or "an effect of the hit" for each in unlisted)
    if blow.mode == "explosive" and blow.bonus is not None:
        yield "whom an explosive catches when it misses"
    if not heals_instead(blow, rules):
        yield from filter(None, [unrolled_save(blow, rules), *special_defences(blow, rules)])


def _of_own_rules(action: Blow | Healing, pack: Pack, *, is_one_of_several: bool) -> Iterator[str]:
    attacker = action.attacker
    for rule in pack.own.rules if pack.own else ():
        if not (rule.can_have_an_attacker and is_among(attacker, rule.attacker)):
            continue
        if rule.offer is not None and not action.overrides.offers:
            yield f"the choices that {rule.name} offers"
        elif is_one_of_several and rule.changes_the_attacker and not (attacker and attacker.hp):
            yield f"what {rule.name} does to an attacker whose hit points are not given"
