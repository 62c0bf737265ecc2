"""The exact odds of a blow, from the same steps that resolve one.

Running the whole engine for every fall of the dice would take hours. So each step is run for every
fall of its own dice, and falls that the next step can't tell apart are counted together.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import product
from math import prod
from typing import NamedTuple

from vtt_bridge.engine.actions import Blow, Healing
from vtt_bridge.engine.anatomy import Aim, aim
from vtt_bridge.engine.attack_roll import strike
from vtt_bridge.engine.avoidance import NO_AVOIDANCE, Avoidance, avoid
from vtt_bridge.engine.chance import (
    Budget,
    Known,
    T,
    Ways,
    as_chances,
    mixed,
    seen_as,
    telling_falls,
    ways_of,
)
from vtt_bridge.engine.changes import Cure
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.damage_roll import Term, at_least_one, damage_terms, with_saved_against
from vtt_bridge.engine.defences import Harm, defend
from vtt_bridge.engine.dice import Cup, Dice, no_new_dice
from vtt_bridge.engine.effects import NO_EFFECTS
from vtt_bridge.engine.energy import as_blow, blow_of, heals_instead
from vtt_bridge.engine.heaps import Heap, heaped
from vtt_bridge.engine.incorporeal import passes_through
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.resolution import as_delivered, cure, land, resolve, resolve_save
from vtt_bridge.engine.result import Check, Resolution
from vtt_bridge.engine.saves import Save, attempt, failure
from vtt_bridge.engine.saving_throws import Throw
from vtt_bridge.engine.spell_resistance import resists
from vtt_bridge.engine.states import DOWN, vitals_of
from vtt_bridge.engine.strike import Strike
from vtt_bridge.engine.weapons import as_wielded
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with

BUDGET = 3_000_000

Odds = dict[Resolution, Fraction]  # without steps, dice or the damage as rolled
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
    "dead": lambda result: result.after.state == "dead",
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
    """For one target. Dice that are `known`, or that the action has, stay as they fell.

    Its stages are `courses`, `heaps`, `effect` and `endings`.
    """

    def __init__(
        self,
        action: Blow | Healing,
        pack: Pack,
        known: Known | None = None,
        budget: Budget | None = None,
    ):
        self.action, self.pack, self.known = action, pack, known or {}
        self.rules, self.budget = pack.rules_for(action.target), budget or Budget(BUDGET)
        blow = action if isinstance(action, Blow) else as_blow(action)
        self.blow = as_wielded(as_delivered(blow, pack, Working()), pack, Working())
        self._is_a_blow = bool(blow_of(action, self.rules))
        self._heals = not self._is_a_blow or heals_instead(self.blow, self.rules)
        self.heaps, self._effects_of = cache(self._heaps), cache(self._effects)
        self._hits_of, self._falls_of = cache(self._hits), cache(self._falls)
        self._landings_of = cache(self._landings)

    def odds(self) -> Odds:
        courses = self.courses().items()
        return as_chances(mixed((self.results(course, gist), ways) for course, ways in courses))

    def results(
        self, course: Course, view: Callable[[Resolution], T], now: Vitals | None = None
    ) -> Ways[T]:
        """All that a course can come to, as far as `view` tells results apart."""
        aimed = course.aimed
        effects = self._effects_of(aimed, course.avoided) if aimed else {None: 1}
        return mixed((self.endings(course, each, view, now), n) for each, n in effects.items())

    def courses(self, armour_class: int | None = None, known: Known | None = None) -> Ways[Course]:
        """Against the target's own armour class, or this one."""
        blow, known = self.blow, known or self.known
        if not self._is_a_blow:
            return {Course(Strike(), _UNAIMED): 1}
        if (ac := armour_class) is not None:
            blow = copy_with(
                blow, target=copy_with(blow.target, ac=ac, touch_ac=ac, flat_footed_ac=ac)
            )

        def verdict(dice: Dice) -> Strike:
            struck = strike(blow, self.pack, dice, Working())
            return Strike(hit=struck.hit, threat=struck.threat, critical=struck.critical)

        verdicts = mixed(
            (ways_of(verdict, {**fall, **known}, self.budget), ways) for fall, ways in self._sights
        )
        return mixed(
            (self._hits_of(struck) if struck.hit else {Course(Strike()): 1}, ways)
            for struck, ways in verdicts.items()
        )

    @cached_property
    def _sights(self) -> list[tuple[Known, int]]:
        """A miss chance's d100, which would otherwise multiply the falls of the d20s."""
        unaimed = partial(strike, copy_with(self.blow, bonus=None), self.pack, working=Working())
        return telling_falls(unaimed, self.known, self.budget)

    def _hits(self, struck: Strike) -> Ways[Course]:
        critical = struck.critical and not self._heals
        aiming = partial(aim, self.blow, critical, self.rules, working=Working())
        found = {}
        for aimed, ways in ways_of(aiming, self.known, self.budget).items():
            left = copy_with(struck, critical=struck.critical and aimed.critical)
            for avoided, more in self._avoidances.items():
                found[Course(left, aimed, avoided)] = ways * more
        return found

    @cached_property
    def _avoidances(self) -> Ways[Avoidance]:
        def avoidance(dice: Dice) -> Avoidance:
            avoided = avoid(self.blow, self.rules, dice, Working())
            return copy_with(avoided, throw=_unrolled(avoided.throw))

        if self._heals:
            return {NO_AVOIDANCE: 1}
        ghostly, resisting = (  # together with the save, they fall in 40,000 ways
            telling_falls(
                partial(step, self.blow, self.rules, working=Working()), self.known, self.budget
            )
            for step in (passes_through, resists)
        )
        return mixed(
            (ways_of(avoidance, {**one, **other}, self.budget, 20), ways * more)
            for (one, ways), (other, more) in product(ghostly, resisting)
        )

    def _heaps(self, aimed: Aim) -> list[Heap]:
        terms = [term for term in self._terms(aimed) if term.counts or self._heals]
        return heaped(terms, self.blow, self.rules, self.known, self.budget)

    def _terms(self, aimed: Aim) -> list[Term]:
        action, terms = self.action, list(damage_terms(self.blow, aimed, self.pack, Working()))
        if isinstance(action, Blow):
            return terms
        first = terms[0]  # healing rolls its own dice, whomever it meets
        given = _Given(first.amount, first.type, True, first.save, action.shared_die("healing"))
        return [given, *terms[1:]] if self._is_a_blow else [given]

    def _effects(self, aimed: Aim, avoided: Avoidance) -> Ways[Reaching]:
        rolls = [heap.ways for heap in self.heaps(aimed)]
        self.budget.spend(cost_of_defending(self.blow) * prod(map(len, rolls)))
        effects: Counter[Reaching] = Counter()
        every_way = product(*(ways.values() for ways in rolls))
        for totals, ways in zip(product(*rolls), every_way, strict=True):
            effects[self.effect(aimed, avoided, totals)] += prod(ways)
        return effects

    def effect(self, aimed: Aim, avoided: Avoidance, totals: Totals) -> Reaching:
        if not self._is_a_blow:
            return Cure(sum(totals))
        by_type: dict[str, int] = defaultdict(int)
        saved_against: dict[str, int] = {}
        for heap, total in zip(self.heaps(aimed), totals, strict=True):
            by_type[heap.type] += total
            if heap.is_at_stake:
                saved_against[heap.type] = total
        working = Working()
        roll = at_least_one(self.blow, by_type, sum(totals), self.rules, working)
        if self._heals:
            return Cure(roll.shown)
        if saved_against:
            roll = with_saved_against(roll, by_type, saved_against)
        return defend(self.blow, roll, avoided, self.rules, working)

    def endings(
        self,
        course: Course,
        effect: Reaching,
        view: Callable[[Resolution], T],
        now: Vitals | None = None,
    ) -> Ways[T]:
        """`now` is how the earlier rolls of a full attack have left the target."""
        is_a_coup = bool(course.aimed and course.aimed.critical and self.blow.coup_de_grace)
        endings = self._landings_of(effect, is_a_coup, now)
        return seen_as(lambda ending: view(course.ending_in(ending)), endings)

    def _landings(self, effect: Reaching, is_a_coup: bool, now: Vitals | None) -> Ways[Resolution]:
        self.budget.spend(60)
        blow = copy_with(self.blow, target=self.blow.target.with_vitals(now)) if now else self.blow
        if not isinstance(effect, Harm):
            return {self._unharmed(blow, effect): 1}

        def landing(dice: Dice) -> Resolution:
            hit = land(blow, effect, is_a_coup, self.rules, dice, Working())
            return copy_with(hit, coup=_unrolled(hit.coup)) if hit.coup else hit

        hits = ways_of(landing, self.known, self.budget, 60)
        if not any(hit.save for hit in hits):
            return hits
        return mixed((self._closed(hit, blow), ways) for hit, ways in hits.items())

    def _unharmed(self, blow: Blow, given: Cure | None) -> Resolution:
        if not given:
            vitals = vitals_of(blow.target, self.rules)
            return Resolution(before=vitals, after=vitals)
        if isinstance(self.action, Blow):
            return cure(blow, given.amount, self.rules, Working())
        healing = copy_with(self.action, amount=given.amount, target=blow.target)
        return resolve(healing, self.pack, Cup(no_new_dice))

    def _closed(self, hit: Resolution, blow: Blow) -> Ways[Resolution]:
        if not hit.save:
            return {hit: 1}
        falls = self._falls_of(hit.save)
        self.budget.spend(40 * len(falls))
        found: Counter[Resolution] = Counter()
        for fall, ways in falls:
            found[resolve_save(hit, blow, hit.after, self.pack, Cup(no_new_dice, fall))] += ways
        return found

    def _falls(self, save: Save) -> list[tuple[Known, int]]:
        """Those of a forced save don't depend on the hit points that it meets."""

        def cost(dice: Dice) -> tuple[object, ...]:
            tried = attempt(save, self.blow, self.rules, dice, Working())
            return tried.saved, failure(tried, self.blow, self.rules, dice, Working())

        dying_hp = self.rules.massive_damage.dying_hp
        return telling_falls(cost, self.known, self.budget, len(dying_hp))


def cost_of_defending(blow: Blow) -> int:
    """Each damage reduction is tried against all that the weapon counts as."""
    reductions = sum(len(reduction.bypassed_by) + 1 for reduction in blow.target.dr)
    qualities = 10 + len(blow.properties) if reductions else 0
    return 15 + len(blow.damage) + reductions + qualities
