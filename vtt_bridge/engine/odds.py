"""The exact odds of a blow, from the same steps that resolve one.

Running the whole engine for every fall of the dice would take hours. So each step is run for every
fall of its own dice, and falls that the next step can't tell apart are counted together.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import product
from math import prod
from typing import NamedTuple

from vtt_bridge.engine.actions import Blow, Healing
from vtt_bridge.engine.anatomy import Aim, aim
from vtt_bridge.engine.attack_roll import Strike, strike
from vtt_bridge.engine.avoidance import NO_AVOIDANCE, Avoidance, avoid
from vtt_bridge.engine.chance import (
    Budget,
    Known,
    TooLargeError,
    Ways,
    added,
    as_ways,
    chances,
    telling_falls,
)
from vtt_bridge.engine.changes import Cure
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.damage_roll import Term, at_least_one, damage_terms, with_saved_against
from vtt_bridge.engine.defences import Harm, defend
from vtt_bridge.engine.dice import Cup, Dice, no_new_dice
from vtt_bridge.engine.effects import NO_EFFECTS
from vtt_bridge.engine.energy import as_blow, blow_of, heals_instead
from vtt_bridge.engine.incorporeal import passes_through
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.resolution import as_delivered, cure, land, resolve, resolve_save
from vtt_bridge.engine.result import Check, Resolution
from vtt_bridge.engine.saves import Save, attempt, failure
from vtt_bridge.engine.saving_throws import Throw
from vtt_bridge.engine.spell_resistance import resists
from vtt_bridge.engine.states import DOWN, vitals_of
from vtt_bridge.engine.weapons import as_wielded
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with

BUDGET = 3_000_000
MOST_FALLS = 2**4096  # which keeps an exact fraction short enough to work with and to print

Odds = dict[Resolution, Fraction]  # without steps, dice or the damage as rolled
Heap = tuple[str, bool]  # damage that is added up: its type, and whether a save is against it
Totals = tuple[int, ...]  # one for each heap
Reaching = Harm | Cure | None  # what reaches the target

FACTS: dict[str, Callable[[Resolution], bool]] = {
    "hit": lambda result: result.strike.hit,
    "critical": lambda result: result.strike.critical,
    "resisted": lambda result: result.resisted,
    "saved": lambda result: bool((throw := result.throw or result.coup) and throw.saved),
    "save": lambda result: result.save is not None,
    "massive": lambda result: result.save is not None and result.save.fate != "knockout",
    "stabilised": lambda result: bool(result.check and result.check.passed),
    "down": lambda result: result.after.state in DOWN,
    "death": lambda result: result.after.state == "dead",
}

_UNAIMED = Aim(critical=False, precise=False)


class Course(NamedTuple):
    """How the dice fell that decide whether a target is hit, and what it escapes."""

    struck: Strike
    aimed: Aim | None = None  # None for a miss
    avoided: Avoidance = NO_AVOIDANCE

    def ending_in(self, ending: Resolution) -> Resolution:
        throw, resisted = self.avoided.throw, self.avoided.resisted
        return copy_with(ending, strike=self.struck, throw=throw, resisted=resisted)


class _Given(Term):
    """The dice of healing, which never come to less than nothing."""

    def roll(self, dice: Dice) -> int:
        return max(super().roll(dice), 0)


def chance_of(odds: Odds, fact: Callable[[Resolution], bool]) -> Fraction:
    return sum((chance for result, chance in odds.items() if fact(result)), Fraction())


def gist(resolution: Resolution) -> Resolution:
    """What happened, without how."""
    struck, save, check = resolution.strike, resolution.save, resolution.check
    return copy_with(
        resolution,
        strike=copy_with(struck, natural=None, total=None),
        throw=_unrolled(resolution.throw),
        coup=_unrolled(resolution.coup),
        save=save and copy_with(save, natural=None, total=None, terms="", book_fate=None),
        before=_bare(resolution.before),
        after=_bare(resolution.after),
        before_save=resolution.before_save and _bare(resolution.before_save),
        asides=(),
        check=check and Check(check.die, 0, 0, passed=check.passed),
        changes=(),
        rolled=0,
        entry="",
        steps=(),
    )


def _bare(vitals: Vitals) -> Vitals:
    return copy_with(vitals, effects=NO_EFFECTS) if vitals.effects else vitals


def _unrolled(throw: Throw | None) -> Throw | None:
    return throw and copy_with(throw, bonus=None, natural=None)


class Oddsmaker:
    """For one target. Dice that are `known`, or that the action has, stay as they fell."""

    def __init__(
        self, action: Blow | Healing, pack: Pack, known: Known | None = None, budget: int = BUDGET
    ):
        self.action, self.pack, self.known = action, pack, known or {}
        self.rules, self.budget = pack.rules_for(action.target), Budget(budget)
        blow = action if isinstance(action, Blow) else as_blow(action)
        self.blow = as_wielded(as_delivered(blow, pack, Working()), pack, Working())
        self._is_a_blow = bool(blow_of(action, self.rules))
        self._heals = not self._is_a_blow or heals_instead(self.blow, self.rules)
        self.heaps, self.endings = cache(self._heaps), cache(self._endings)
        self._rolls_of, self._hits = cache(self._rolls), cache(self._hit)
        self._falls_of = cache(self._falls)

    def odds(self, armour_class: int | None = None) -> Odds:
        """The chance of each result, against the target's own armour class or this one."""
        blow, found = self.blow, defaultdict[Resolution, Fraction](Fraction)
        if (ac := armour_class) is not None:
            blow = copy_with(
                blow, target=copy_with(blow.target, ac=ac, touch_ac=ac, flat_footed_ac=ac)
            )
        for course, chance in self._courses(blow, self.known):
            aimed = course.aimed
            endings = self._hits(aimed, course.avoided) if aimed else self.endings(None, False)
            self.budget.spend(20 * len(endings))
            for ending, then in endings.items():
                found[course.ending_in(ending)] += chance * then
        return found

    def courses(self, known: Known) -> tuple[tuple[Course, Fraction], ...]:
        return tuple(self._courses(self.blow, known))

    def effect(self, aimed: Aim, avoided: Avoidance, totals: Totals) -> Reaching:
        if not self._is_a_blow:
            return Cure(sum(totals))
        by_type: dict[str, int] = {}
        saved_against: dict[str, int] = {}
        for (kind, is_at_stake), total in zip(self.heaps(aimed), totals, strict=True):
            by_type[kind] = by_type.get(kind, 0) + total
            if is_at_stake:
                saved_against[kind] = total
        working = Working()
        roll = at_least_one(self.blow, by_type, sum(totals), self.rules, working)
        if self._heals:
            return Cure(roll.shown)
        if saved_against:
            roll = with_saved_against(roll, by_type, saved_against)
        return defend(self.blow, roll, avoided, self.rules, working)

    def _courses(self, blow: Blow, known: Known) -> Iterator[tuple[Course, Fraction]]:
        def verdict(dice: Dice) -> tuple[bool, bool, bool]:
            struck = strike(blow, self.pack, dice, Working())
            return struck.hit, struck.threat, struck.critical

        if not self._is_a_blow:
            yield Course(Strike(), _UNAIMED), Fraction(1)
            return
        for (hit, threat, critical), chance in chances(verdict, known, self.budget).items():
            if not hit:
                yield Course(Strike()), chance
                continue
            aiming = partial(aim, blow, critical and not self._heals, self.rules, working=Working())
            for aimed, aim_chance in chances(aiming, known, self.budget).items():
                struck = Strike(hit=True, threat=threat, critical=critical and aimed.critical)
                for avoided, avoid_chance in self._avoidances.items():
                    yield Course(struck, aimed, avoided), chance * aim_chance * avoid_chance

    @cached_property
    def _avoidances(self) -> dict[Avoidance, Fraction]:
        def avoidance(dice: Dice) -> Avoidance:
            avoided = avoid(self.blow, self.rules, dice, Working())
            return copy_with(avoided, throw=_unrolled(avoided.throw))

        if self._heals:
            return {NO_AVOIDANCE: Fraction(1)}
        falls = [(self.known, Fraction(1))]
        for step in (passes_through, resists):  # together with the save, they fall in 40,000 ways
            play = partial(step, self.blow, self.rules, working=Working())
            falls = [
                (fall, chance * then)
                for known, chance in falls
                for fall, then in telling_falls(play, known, self.budget)
            ]
        found: dict[Avoidance, Fraction] = defaultdict(Fraction)
        for known, chance in falls:
            for avoided, then in chances(avoidance, known, self.budget, 20).items():
                found[avoided] += chance * then
        return found

    def _hit(self, aimed: Aim, avoided: Avoidance) -> Odds:
        heaps = self._rolls_of(aimed)
        self.budget.spend(cost_of_defending(self.blow) * prod(map(len, heaps)))
        effects: Counter[Reaching] = Counter()
        every_way = product(*(ways.values() for ways in heaps))
        for totals, ways in zip(product(*heaps), every_way, strict=True):
            effects[self.effect(aimed, avoided, totals)] += prod(ways)

        found: Odds = defaultdict(Fraction)
        falls = effects.total()
        for effect, count in effects.items():
            for ending, chance in self.endings(effect, self.is_a_coup(aimed)).items():
                found[ending] += Fraction(count, falls) * chance
        return found

    def is_a_coup(self, aimed: Aim | None) -> bool:
        return bool(aimed and aimed.critical and self.blow.coup_de_grace)

    def _heaps(self, aimed: Aim) -> dict[Heap, list[Term]]:
        heaps: dict[Heap, list[Term]] = defaultdict(list)
        for term in self._terms(aimed):
            if term.counts or self._heals:
                heaps[term.type, term.save].append(term)
        return heaps

    def _terms(self, aimed: Aim) -> list[Term]:
        action, terms = self.action, list(damage_terms(self.blow, aimed, self.pack, Working()))
        if isinstance(action, Blow):
            return terms
        first = terms[0]  # healing rolls its own dice, whomever it meets
        given = _Given(first.amount, first.type, True, first.save, action.shared_die("healing"))
        return [given, *terms[1:]] if self._is_a_blow else [given]

    def _rolls(self, aimed: Aim) -> list[Ways]:
        heaps, falls = [], 1
        for terms in self.heaps(aimed).values():
            ways: Ways = {0: 1}
            for term in terms:
                rolled = as_ways(chances(term.roll, self.known, self.budget, len(str(term.amount))))
                falls *= sum(rolled.values())
                if falls > MOST_FALLS:
                    raise TooLargeError
                ways = added(ways, rolled, self.budget)
            heaps.append(ways)
        return heaps

    def _endings(self, effect: Reaching, is_a_coup: bool) -> Odds:
        self.budget.spend(100)
        if not isinstance(effect, Harm):
            return {gist(self._unharmed(effect)): Fraction(1)}
        landing = partial(land, self.blow, effect, is_a_coup, self.rules, working=Working())
        found: Odds = defaultdict(Fraction)
        hits = chances(lambda dice: _landed(landing(dice)), self.known, self.budget, 60)
        for hit, chance in hits.items():
            if not hit.save:
                found[gist(hit)] += chance
                continue
            falls = self._falls_of(hit.save)
            self.budget.spend(50 * len(falls))
            for fall, then in falls:
                closed = resolve_save(hit, self.blow, hit.after, self.pack, Cup(no_new_dice, fall))
                found[gist(closed)] += chance * then
        return found

    def _unharmed(self, given: Cure | None) -> Resolution:
        if not given:
            vitals = vitals_of(self.blow.target, self.rules)
            return Resolution(before=vitals, after=vitals)
        if isinstance(self.action, Blow):
            return cure(self.blow, given.amount, self.rules, Working())
        return resolve(copy_with(self.action, amount=given.amount), self.pack, Cup(no_new_dice))

    def _falls(self, save: Save) -> list[tuple[Known, Fraction]]:
        """Those of a forced save don't depend on the hit points that it meets."""

        def cost(dice: Dice) -> tuple[object, ...]:
            tried = attempt(save, self.blow, self.rules, dice, Working())
            return tried.saved, failure(tried, self.blow, self.rules, dice, Working())

        dying_hp = self.rules.massive_damage.dying_hp
        return telling_falls(cost, self.known, self.budget, len(dying_hp))


def _landed(hit: Resolution) -> Resolution:
    return copy_with(hit, coup=_unrolled(hit.coup)) if hit.coup else hit


def cost_of_defending(blow: Blow) -> int:
    """Each damage reduction is tried against all that the weapon counts as."""
    reductions = sum(len(reduction.bypassed_by) + 1 for reduction in blow.target.dr)
    qualities = 10 + len(blow.properties) if reductions else 0
    return 15 + len(blow.damage) + reductions + qualities
