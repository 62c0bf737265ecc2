"""A hit's damage in as few sums as its target's defences can tell apart.

The odds run the defences once for each way that the sums can fall together. Four damage types fall
in tens of thousands of ways, and their total in a hundred.
"""

from collections import defaultdict
from collections.abc import Hashable
from functools import partial, reduce
from typing import NamedTuple

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.chance import (
    MOST_FALLS,
    Budget,
    Known,
    TooLargeError,
    Ways,
    added,
    ways_of,
)
from vtt_bridge.engine.damage_roll import Term
from vtt_bridge.engine.energy import reaction
from vtt_bridge.engine.incorporeal import is_incorporeal
from vtt_bridge.engine.own.reworked_dice import Reworked
from vtt_bridge.engine.pools import against_energy
from vtt_bridge.engine.regeneration import past_regeneration
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.swarms import is_a_swarm
from vtt_bridge.engine.words import ENERGY_TYPES
from vtt_bridge.engine.working import Working


class Heap(NamedTuple):
    type: str  # its first term's, which stands for them all
    is_at_stake: bool  # a save is against it
    terms: list[Term]
    ways: Ways[int]


def likenesses(kinds: list[str], blow: Blow, rules: Rules) -> dict[str, Hashable]:
    """Damage types that have the same likeness are added up before they meet the defences.

    That is right only if moving a point from one to the other never changes the harm. So a type
    that any rule names, or rounds by itself, is like no other.
    """
    target, ignored, adjusted = blow.target, rules.massive_damage.ignores, blow.adjusted
    found: dict[str, Hashable] = {kind: kind for kind in kinds}
    is_scaled = blow.overrides.half or adjusted.damage_percent != 100
    if is_scaled or is_incorporeal(target, rules) or is_a_swarm(blow, rules):
        return found
    named = {"nonlethal", *ignored, *(part.type for part in blow.damage if part.save)}
    named.update(target.immunities, target.resistances, target.vulnerabilities)
    named.update(ENERGY_TYPES if adjusted.resistance else ())
    is_reduced = bool(target.dr or target.effects or adjusted.dr or adjusted.more_dr)
    for kind in kinds:
        if not (
            kind in named or reaction(target, kind, rules) or against_energy(blow, kind, rules)
        ):
            is_apart = kind in ENERGY_TYPES and (is_reduced or "energy" in ignored)
            found[kind] = is_apart, past_regeneration(blow, {kind: 1}, Working())
    physical = {kind: kind for kind in kinds if kind not in ENERGY_TYPES}
    if is_reduced and len({found[kind] for kind in physical}) > 1:  # it is taken off them in turn
        found.update(physical)
    return found


def ways_of_term(term: Term, known: Known, budget: Budget) -> Ways[int]:
    if not isinstance(amount := term.amount, Reworked):
        return ways_of(term.roll, known, budget, len(str(amount)))
    each = (
        ways_of(piece, known, budget, len(amount.formula)) for piece in amount.pieces(term.name)
    )
    return reduce(partial(added, budget=budget), each)


def heaped(terms: list[Term], blow: Blow, rules: Rules, known: Known, budget: Budget) -> list[Heap]:
    by_type: dict[Hashable, list[Heap]] = defaultdict(list)
    falls = 1
    for term in terms:
        ways = ways_of_term(term, known, budget)
        falls *= sum(ways.values())
        if falls > MOST_FALLS:
            raise TooLargeError
        by_type[term.type, term.save].append(Heap(term.type, term.save, [term], ways))
    join = partial(_joined, budget)
    heaps = [reduce(join, each) for each in by_type.values()]
    if any(min(heap.ways) < 0 for heap in heaps):  # a penalty is taken off the types in turn
        return heaps
    likeness = likenesses([heap.type for heap in heaps], blow, rules)
    alike: dict[Hashable, list[Heap]] = defaultdict(list)
    for heap in heaps:
        alike[likeness[heap.type], heap.is_at_stake].append(heap)
    return [reduce(join, each) for each in alike.values()]


def _joined(budget: Budget, one: Heap, other: Heap) -> Heap:
    return one._replace(terms=one.terms + other.terms, ways=added(one.ways, other.ways, budget))
