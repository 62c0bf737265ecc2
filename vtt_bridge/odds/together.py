"""The odds of several targets as a whole.

They share an attack roll and a damage roll, so their chances can't just be multiplied. But once
those dice have fallen, each target rolls for itself. So this goes through the shared falls.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate
from math import prod
from operator import add
from typing import NamedTuple

from vtt_bridge.engine.anatomy import Aim
from vtt_bridge.engine.chance import Budget, Ways, added, as_ways, chances
from vtt_bridge.engine.damage_roll import Term
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.odds import (
    BUDGET,
    FACTS,
    Course,
    Oddsmaker,
    Reaching,
    Totals,
    cost_of_defending,
)
from vtt_bridge.engine.result import Resolution
from vtt_bridge.engine.states import is_felled

# One who was down or dead already would make these certain.
_NEWS: dict[str, Callable[[Resolution], bool]] = FACTS | {
    "down": lambda result: is_felled(result.before, result.after),
    "death": lambda result: result.after.state == "dead" != result.before.state,
}

_Courses = tuple[tuple[Course, Fraction], ...]


class _Fate(NamedTuple):
    damage: int
    facts: frozenset[str]


class Together:
    """Making one refuses most questions that would be too much work."""

    def __init__(self, makers: Sequence[Oddsmaker], facts: Iterable[str]):
        self._makers, self._facts, self._budget = makers, tuple(facts), Budget(BUDGET)
        self._fates_of = cache(self._fates)
        # Most targets add up the same terms. A bane's foe, say, has its own.
        self._sums: list[list[list[Term]]] = []
        self._sum_of: dict[tuple[Oddsmaker, Aim], int] = {}
        self._attacks = self._shared_attacks()
        self._rolls = self._shared_rolls()
        work = sum(
            60 + (20 + cost_of_defending(maker.blow)) * len(courses)
            for attack in self._attacks
            for maker, courses in zip(makers, attack, strict=True)
        )
        self._budget.spend(work * len(self._rolls))

    def odds(self) -> tuple[dict[str, Fraction], dict[int, float]]:
        """The chance that each fact is so of anyone, and the spread of the damage to all."""
        nobody, spread = dict.fromkeys(self._facts, Fraction()), defaultdict[int, float](float)
        falls = self._attacks.total() * sum(self._rolls.values())
        for roll in sorted(self._rolls, reverse=True):  # if any is too much work, the highest is
            budget = Budget(BUDGET // len(self._rolls))
            for attack, naturals in self._attacks.items():
                chance = Fraction(naturals * self._rolls[roll], falls)
                pairs = zip(self._makers, attack, strict=True)
                targets = [self._given(maker, courses, roll) for maker, courses in pairs]
                out_of, weight = prod(sum(fates.values()) for fates in targets), float(chance)
                for fact in self._facts:
                    nobody[fact] += chance * Fraction(_ways_without(fact, targets), out_of)
                for damage, ways in _damage_to_all(targets, budget).items():
                    spread[damage] += ways / out_of * weight
        return {fact: 1 - chance for fact, chance in nobody.items()}, spread

    def _shared_attacks(self) -> Counter[tuple[_Courses, ...]]:
        """Every target's courses, and how many faces of the attack's d20 lead to them."""
        naturals = range(1, 21) if self._makers[0].blow.bonus is not None else [1]
        return Counter(
            tuple(maker.courses({"attack": (natural,)}) for maker in self._makers)
            for natural in naturals
        )

    def _shared_rolls(self) -> dict[tuple[Totals, ...], int]:
        """What all the sums can come to at once."""
        for attack in self._attacks:
            for maker, courses in zip(self._makers, attack, strict=True):
                for aimed in filter(None, (course.aimed for course, _ in courses)):
                    if (terms := list(maker.heaps(aimed).values())) not in self._sums:
                        self._sums.append(terms)
                    self._sum_of[maker, aimed] = self._sums.index(terms)

        heaps = [heap for each in self._sums for heap in each]
        rolls = {(0,) * len(heaps): 1}
        for name in {term.name: None for heap in heaps for term in heap}:
            named = [[term for term in heap if term.name == name] for heap in heaps]
            cost = sum(len(str(term.amount)) for heap in named for term in heap)
            more = as_ways(chances(partial(_added_up, named), {}, self._budget, cost))
            self._budget.spend(len(rolls) * len(more) * (1 + len(heaps) // 4))
            before, rolls = rolls, Counter()
            for totals, ways in before.items():
                for others, times in more.items():
                    rolls[tuple(map(add, totals, others))] += ways * times
        ends = [0, *accumulate(map(len, self._sums))]
        cuts = list(map(slice, ends, ends[1:]))
        return {tuple(totals[cut] for cut in cuts): ways for totals, ways in rolls.items()}

    def _given(
        self, maker: Oddsmaker, courses: _Courses, roll: tuple[Totals, ...]
    ) -> dict[_Fate, int]:
        found: dict[_Fate, Fraction] = defaultdict(Fraction)
        for course, chance in courses:
            aimed, effect = course.aimed, None
            if aimed:
                effect = maker.effect(aimed, course.avoided, roll[self._sum_of[maker, aimed]])
            for fate, then in self._fates_of(maker, course, effect).items():
                found[fate] += chance * then
        return as_ways(found)

    def _fates(self, maker: Oddsmaker, course: Course, effect: Reaching) -> dict[_Fate, Fraction]:
        found: dict[_Fate, Fraction] = defaultdict(Fraction)
        for ending, chance in maker.endings(effect, maker.is_a_coup(course.aimed)).items():
            result = course.ending_in(ending)
            facts = frozenset(fact for fact in self._facts if _NEWS[fact](result))
            found[_Fate(result.damage, facts)] += chance
        return found


def _damage_to_all(targets: list[dict[_Fate, int]], budget: Budget) -> Ways:
    total: Ways = {0: 1}
    for fates in targets:
        own: Ways = defaultdict(int)
        for fate, ways in fates.items():
            own[fate.damage] += ways
        total = added(own, total, budget)
    return total


def _added_up(heaps: list[list[Term]], dice: Dice) -> Totals:
    return tuple(sum(term.roll(dice) for term in heap) for heap in heaps)


def _ways_without(fact: str, targets: list[dict[_Fate, int]]) -> int:
    return prod(sum(n for fate, n in fates.items() if fact not in fate.facts) for fates in targets)
