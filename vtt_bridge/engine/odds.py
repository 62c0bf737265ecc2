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
from typing import NamedTuple, TypeVar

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
from vtt_bridge.engine.creature import Creature, Vitals
from vtt_bridge.engine.damage_roll import Term, at_least_one, damage_terms, with_saved_against
from vtt_bridge.engine.defences import Harm, defend
from vtt_bridge.engine.dice import Cup, Dice, no_new_dice
from vtt_bridge.engine.effects import NO_EFFECTS
from vtt_bridge.engine.energy import as_blow, blow_of, heals_instead, is_healed
from vtt_bridge.engine.heaps import Heap, heaped
from vtt_bridge.engine.incorporeal import passes_through
from vtt_bridge.engine.own.amounts import (
    as_adjusted,
    before_the_damage,
    before_the_healing,
    reworked_healing,
)
from vtt_bridge.engine.own.ledger import Ledger
from vtt_bridge.engine.own.supposing import Supposing, without_words
from vtt_bridge.engine.own.terms import UNADJUSTED, Adjusted
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.resolution import as_delivered, cure, heal, land, resolve_save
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

_Escape = tuple[Avoidance, Ledger | None]
_Action = TypeVar("_Action", bound=Blow | Healing)

FACTS: dict[str, Callable[[Resolution], bool]] = {
    "hit": lambda result: result.strike.hit,
    "critical": lambda result: result.strike.critical,
    "fumble": lambda result: result.strike.is_a_fumble,
    "resisted": lambda result: result.resisted,
    "saved": lambda result: bool((throw := result.throw or result.coup) and throw.saved),
    "save": lambda result: result.save is not None,
    "massive": lambda result: result.save is not None and result.save.fate != "knockout",
    "stabilised": lambda result: bool(result.check and result.check.passed),
    "down": lambda result: result.after.state in DOWN,
    "dead": lambda result: result.after.state == "dead",
}

_UNAIMED = Aim(critical=False, precise=False)


class Dealing(NamedTuple):
    """All that a hit's damage depends on."""

    aimed: Aim
    adjusted: Adjusted


class Course(NamedTuple):
    """How the dice fell that decide whether a target is hit, and what it escapes."""

    struck: Strike
    aimed: Aim | None = None  # None for a miss
    avoided: Avoidance = NO_AVOIDANCE
    ledger: Ledger | None = None  # under a table's own rules

    @property
    def dealing(self) -> Dealing | None:
        adjusted = self.ledger.adjusted if self.ledger else UNADJUSTED
        return Dealing(self.aimed, adjusted) if self.aimed else None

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
        strike=_without_its_roll(struck),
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
        told=(),
        offers=(),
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
        pack = pack if action.overrides.offers else pack.without_offers
        self.action, self.pack, self.known, self.own = action, pack, known or {}, Supposing(pack)
        self.rules, self.budget = pack.rules_for(action.target), budget or Budget(BUDGET)
        blow = action if isinstance(action, Blow) else as_blow(action)
        self.blow = as_wielded(as_delivered(blow, pack, Working()), pack, Working())
        self._is_a_blow = bool(blow_of(action, self.rules))
        self._heals = not self._is_a_blow or heals_instead(self.blow, self.rules)
        sides = filter(None, (action.target, action.attacker))
        self._burden = 15 * sum(len(each.effects) for each in sides)  # on each run of a stage
        self.heaps, self._effects_of = cache(self._heaps), cache(self._effects)
        self._hits_of, self._falls_of = cache(self._hits), cache(self._falls)
        self._landings_of, self._avoidances_of = cache(self._landings), cache(self._avoidances)

    def odds(self) -> Odds:
        courses = self.courses().items()
        return as_chances(mixed((self.results(course, gist), ways) for course, ways in courses))

    def results(
        self, course: Course, view: Callable[[Resolution], T], now: Vitals | None = None
    ) -> Ways[T]:
        """All that a course can come to, as far as `view` tells results apart."""
        dealing = course.dealing
        effects = self._effects_of(dealing, course.avoided) if dealing else {None: 1}
        return mixed((self.endings(course, each, view, now), n) for each, n in effects.items())

    def courses(
        self, armour_class: int | None = None, known: Known | None = None, now: Vitals | None = None
    ) -> Ways[Course]:
        """Against the target's own armour class, or this one."""
        known = known or self.known
        blow, action = _meeting(self.blow, now), _meeting(self.action, now)
        if armour_class is not None:
            target = _with_armour_class(blow.target, armour_class, blow)
            blow, action = copy_with(blow, target=target), copy_with(action, target=target)
        if not self._is_a_blow:
            healing = partial(self._course_of_healing, action)
            return ways_of(healing, known, self.budget, self.own.costs.aiming)

        def verdict(dice: Dice) -> Course:
            working = self.own.working(action, dice, None)
            struck = strike(blow, self.pack, dice, working)
            return Course(_without_its_roll(struck), ledger=self.own.handed_on(working))

        cost = 20 + self._burden + self.own.costs.verdict
        verdicts = mixed(
            (ways_of(verdict, {**fall, **known}, self.budget, cost), ways)
            for fall, ways in self._sights
        )
        return mixed(
            (self._hits_of(course, now) if course.struck.hit else {course: 1}, ways)
            for course, ways in verdicts.items()
        )

    def _course_of_healing(self, action: Blow | Healing, dice: Dice) -> Course:
        working = self.own.working(action, dice, None)
        if working.own and isinstance(action, Healing) and is_healed(action, self.rules):
            before_the_healing(working.own)
        return Course(Strike(), _UNAIMED, ledger=self.own.handed_on(working))

    @cached_property
    def _sights(self) -> list[tuple[Known, int]]:
        """A miss chance's d100, which would otherwise multiply the falls of the d20s."""
        unaimed = partial(strike, copy_with(self.blow, bonus=None), self.pack, working=Working())
        return telling_falls(unaimed, self.known, self.budget)

    def _hits(self, judged: Course, now: Vitals | None) -> Ways[Course]:
        struck, action = judged.struck, _meeting(self.action, now)
        aiming = partial(aim, self.blow, struck.critical and not self._heals, self.rules)

        def course(aimed: Aim, dice: Dice) -> Course:
            working = self.own.working(action, dice, judged.ledger)
            if working.own and not self._heals:
                aimed = before_the_damage(working.own, self.blow, aimed)
            left = copy_with(struck, critical=struck.critical and aimed.critical)
            return Course(left, aimed, ledger=self.own.handed_on(working, is_aimed=True))

        aims = ways_of(partial(aiming, working=Working()), self.known, self.budget)
        hits = mixed(
            (ways_of(partial(course, aimed), self.known, self.budget, self.own.costs.aiming), ways)
            for aimed, ways in aims.items()
        )
        return mixed(
            (seen_as(partial(_escaping, hit), self._avoidances_of(hit.ledger, now)), ways)
            for hit, ways in hits.items()
        )

    def _avoidances(self, ledger: Ledger | None, now: Vitals | None) -> Ways[_Escape]:
        action = _meeting(self.action, now)

        def avoidance(dice: Dice) -> _Escape:
            working = self.own.working(action, dice, ledger)
            avoided = avoid(self.blow, self.rules, dice, working)
            return copy_with(avoided, throw=_unrolled(avoided.throw)), self.own.handed_on(working)

        if self._heals:
            return {(NO_AVOIDANCE, ledger): 1}
        ghostly, resisting = (  # together with the save, they fall in 40,000 ways
            telling_falls(
                partial(step, self.blow, self.rules, working=Working()), self.known, self.budget
            )
            for step in (passes_through, resists)
        )
        cost = 20 + self._burden + self.own.costs.save
        return mixed(
            (ways_of(avoidance, {**one, **other}, self.budget, cost), ways * more)
            for (one, ways), (other, more) in product(ghostly, resisting)
        )

    def _heaps(self, dealing: Dealing) -> list[Heap]:
        blow = as_adjusted(self.blow, dealing.adjusted)
        terms = [term for term in self._terms(blow, dealing) if term.counts or self._heals]
        return heaped(terms, blow, self.rules, self.known, self.budget)

    def _terms(self, blow: Blow, dealing: Dealing) -> list[Term]:
        action = self.action
        if isinstance(action, Blow):
            blow = self.blow if self._heals else blow
            return list(damage_terms(blow, dealing.aimed, self.pack, Working()))
        first, *rest = damage_terms(
            blow if self._is_a_blow else self.blow, dealing.aimed, self.pack, Working()
        )
        reworked = not self._is_a_blow and reworked_healing(action, dealing.adjusted, Working())
        name = action.shared_die("healing")  # healing rolls its own dice, whomever it meets
        given = _Given(reworked or first.amount, first.type, True, first.save, name)
        return [given, *rest] if self._is_a_blow else [given]

    def _effects(self, dealing: Dealing, avoided: Avoidance) -> Ways[Reaching]:
        rolls = [heap.ways for heap in self.heaps(dealing)]
        self.budget.spend(cost_of_defending(self.blow) * prod(map(len, rolls)))
        effects: Counter[Reaching] = Counter()
        every_way = product(*(ways.values() for ways in rolls))
        for totals, ways in zip(product(*rolls), every_way, strict=True):
            effects[self.effect(dealing, avoided, totals)] += prod(ways)
        return effects

    def effect(self, dealing: Dealing, avoided: Avoidance, totals: Totals) -> Reaching:
        if not self._is_a_blow:
            return Cure(max(sum(totals), 0))
        by_type: dict[str, int] = defaultdict(int)
        saved_against: dict[str, int] = {}
        for heap, total in zip(self.heaps(dealing), totals, strict=True):
            by_type[heap.type] += total
            if heap.is_at_stake:
                saved_against[heap.type] = total
        working = Working()
        roll = at_least_one(self.blow, by_type, sum(totals), self.rules, working)
        if self._heals:
            return Cure(roll.shown)
        if saved_against:
            roll = with_saved_against(roll, by_type, saved_against)
        return defend(as_adjusted(self.blow, dealing.adjusted), roll, avoided, self.rules, working)

    def endings(
        self,
        course: Course,
        effect: Reaching,
        view: Callable[[Resolution], T],
        now: Vitals | None = None,
    ) -> Ways[T]:
        """`now` is how the earlier rolls of a full attack have left the target."""
        is_a_coup = bool(course.aimed and course.aimed.critical and self.blow.coup_de_grace)
        endings = self._landings_of(effect, is_a_coup, course.ledger, now)
        self.budget.spend((15 + self._burden // 4) * len(endings))
        return seen_as(lambda ending: view(course.ending_in(ending)), endings)

    def _landings(
        self, effect: Reaching, is_a_coup: bool, ledger: Ledger | None, now: Vitals | None
    ) -> Ways[Resolution]:
        cost = 80 + self._burden + self.own.costs.landing
        blow = _meeting(self.blow, now)
        action = _meeting(self.action, now) if ledger or self._heals else blow

        def landing(dice: Dice) -> Resolution:
            working = self.own.working(action, dice, ledger)
            if isinstance(effect, Harm):
                hit = land(blow, effect, is_a_coup, self.rules, dice, working)
                hit = copy_with(hit, coup=_unrolled(hit.coup)) if hit.coup else hit
            else:
                hit = self._unharmed(action, effect, working)
            return self.own.concluded(hit, working)

        hits = ways_of(landing, self.known, self.budget, cost)
        if not any(hit.save for hit in hits):
            return hits
        return mixed((self._closed(hit, action), ways) for hit, ways in hits.items())

    def _unharmed(self, action: Blow | Healing, given: Cure | None, working: Working) -> Resolution:
        if not given:
            vitals = vitals_of(action.target, self.rules)
            return Resolution(before=vitals, after=vitals)
        if isinstance(action, Blow):
            return cure(action, given.amount, self.rules, working)
        return heal(action, given.amount, self.rules, working)

    def _closed(self, hit: Resolution, action: Blow | Healing) -> Ways[Resolution]:
        if not hit.save:
            return {hit: 1}
        closing = partial(resolve_save, hit, action, hit.after, self.pack)
        if self.own.minds_forced_saves:
            cost = 80 + self._burden + self.own.costs.forced_save
            return ways_of(lambda dice: without_words(closing(dice)), self.known, self.budget, cost)
        falls = self._falls_of(hit.save)
        self.budget.spend((80 + self._burden) * len(falls))
        found: Counter[Resolution] = Counter()
        for fall, ways in falls:
            found[closing(Cup(no_new_dice, fall))] += ways
        return found

    def _falls(self, save: Save) -> list[tuple[Known, int]]:
        """Those of a forced save don't depend on the hit points that it meets."""

        def cost(dice: Dice) -> tuple[object, ...]:
            tried = attempt(save, self.blow, self.rules, dice, Working())
            return tried.saved, failure(tried, self.blow, self.rules, dice, Working())

        dying_hp = self.rules.massive_damage.dying_hp
        return telling_falls(cost, self.known, self.budget, len(dying_hp))


def _without_its_roll(struck: Strike) -> Strike:
    return copy_with(struck, natural=None, total=None, fumble=struck.is_a_fumble)


def _meeting(action: _Action, now: Vitals | None) -> _Action:
    return copy_with(action, target=action.target.with_vitals(now)) if now else action


def _with_armour_class(target: Creature, ac: int, blow: Blow) -> Creature:
    """The gap to its touch AC stays, as that tells of its armour."""
    gap = 0 if target.ac is None or target.touch_ac is None else target.ac - target.touch_ac
    ac += gap * (blow.aimed_against == "touch")
    return copy_with(target, ac=ac, touch_ac=ac - gap, flat_footed_ac=ac)


def _escaping(course: Course, escape: _Escape) -> Course:
    return Course(course.struck, course.aimed, *escape)


def cost_of_defending(blow: Blow) -> int:
    """Each damage reduction is tried against all that the weapon counts as."""
    reductions = sum(len(reduction.bypassed_by) + 1 for reduction in blow.target.dr)
    qualities = 10 + len(blow.properties) if reductions else 0
    return 15 + len(blow.damage) + reductions + qualities
