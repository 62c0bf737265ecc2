"""The odds of several targets as a whole.

They share an attack roll and a damage roll, so their chances can't just be multiplied. But once
those dice have fallen, each target rolls for itself. So this goes through the shared falls.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import accumulate
from math import prod
from operator import add, itemgetter

from vtt_bridge.engine.chance import Budget, Ways, added, mixed, seen_as, ways_of
from vtt_bridge.engine.damage_roll import Term
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.heaps import ways_of_term
from vtt_bridge.engine.odds import (
    BUDGET,
    FACTS,
    Course,
    Dealing,
    Oddsmaker,
    Totals,
    cost_of_defending,
)
from vtt_bridge.engine.result import Resolution
from vtt_bridge.engine.states import is_felled
from vtt_bridge.odds.fates import BITS, Fate, Figures, fate_of

# One who was down or dead already would make these certain.
_NEWS: dict[str, Callable[[Resolution], bool]] = FACTS | {
    "down": lambda result: is_felled(result.before, result.after),
    "dead": lambda result: result.after.state == "dead" != result.before.state,
}

_Courses = tuple[tuple[Course, int], ...]

_as_news = partial(fate_of, facts=_NEWS)


class Together:
    """Making one refuses most questions that would be too much work."""

    def __init__(self, makers: Sequence[Oddsmaker]):
        self._makers, self._budget = makers, Budget(BUDGET)
        self._endings = cache(Oddsmaker.endings)
        # Most targets add up the same terms. A bane's foe, say, has its own.
        self._sums: list[list[list[Term]]] = []
        self._sum_of: dict[tuple[Oddsmaker, Dealing], int] = {}
        self._attacks = self._shared_attacks()
        self._rolls = self._shared_rolls()
        work = sum(
            60 + (20 + cost_of_defending(maker.blow)) * len(courses)
            for attack in self._attacks
            for maker, courses in zip(makers, attack, strict=True)
        )
        self._budget.spend(work * len(self._rolls))

    def odds(self, progress: Callable[[float], None]) -> tuple[Figures, dict[int, float]]:
        """The chance that each fact is so of anyone, and the spread of the damage to all."""
        nobody, spread = dict.fromkeys(BITS, Fraction()), defaultdict[int, float](float)
        falls = self._attacks.total() * sum(self._rolls.values())
        # If any is too much work, the highest is.
        for done, roll in enumerate(sorted(self._rolls, reverse=True)):
            progress(done / len(self._rolls))
            budget = Budget(BUDGET // len(self._rolls))
            for attack, naturals in self._attacks.items():
                chance = Fraction(naturals * self._rolls[roll], falls)
                pairs = zip(self._makers, attack, strict=True)
                targets = [self._given(maker, courses, roll) for maker, courses in pairs]
                out_of, weight = prod(sum(fates.values()) for fates in targets), float(chance)
                for fact, bit in BITS.items():
                    nobody[fact] += chance * Fraction(_ways_without(bit, targets), out_of)
                for damage, ways in _damage_to_all(targets, budget).items():
                    spread[damage] += ways / out_of * weight
        return {fact: 1 - chance for fact, chance in nobody.items()}, spread

    def _shared_attacks(self) -> Counter[tuple[_Courses, ...]]:
        """Every target's courses, and how many faces of the attack's d20 lead to them."""
        naturals = range(1, 21) if self._makers[0].blow.bonus is not None else [1]
        return Counter(
            tuple(
                tuple(maker.courses(known={"attack": (natural,)}).items()) for maker in self._makers
            )
            for natural in naturals
        )

    def _shared_rolls(self) -> dict[tuple[Totals, ...], int]:
        """What all the sums can come to at once."""
        for attack in self._attacks:
            for maker, courses in zip(self._makers, attack, strict=True):
                for dealing in filter(None, (course.dealing for course, _ in courses)):
                    if (terms := [heap.terms for heap in maker.heaps(dealing)]) not in self._sums:
                        self._sums.append(terms)
                    self._sum_of[maker, dealing] = self._sums.index(terms)

        heaps = [heap for each in self._sums for heap in each]
        rolls = {(0,) * len(heaps): 1}
        for name in {term.name: None for heap in heaps for term in heap}:
            named = [[term for term in heap if term.name == name] for heap in heaps]
            more = _ways_together(named, self._budget)
            self._budget.spend(len(rolls) * len(more) * (1 + len(heaps) // 4))
            before, rolls = rolls, Counter()
            for totals, ways in before.items():
                for others, times in more.items():
                    rolls[tuple(map(add, totals, others))] += ways * times
        ends = [0, *accumulate(map(len, self._sums))]
        cuts = list(map(slice, ends, ends[1:]))
        return {tuple(totals[cut] for cut in cuts): ways for totals, ways in rolls.items()}

    def _given(self, maker: Oddsmaker, courses: _Courses, roll: tuple[Totals, ...]) -> Ways[Fate]:
        branches = []
        for course, ways in courses:
            dealing, effect = course.dealing, None
            if dealing:
                effect = maker.effect(dealing, course.avoided, roll[self._sum_of[maker, dealing]])
            branches.append((self._endings(maker, course, effect, _as_news), ways))
        return mixed(branches)


def _damage_to_all(targets: list[Ways[Fate]], budget: Budget) -> Ways[int]:
    total = {0: 1}
    for fates in targets:
        total = added(seen_as(itemgetter(0), fates), total, budget)
    return total


def _ways_together(heaps: list[list[Term]], budget: Budget) -> Ways[Totals]:
    """Of terms that share their dice."""
    first, *others = terms = [term for heap in heaps for term in heap]
    if all(term.amount == first.amount for term in others):
        ways = ways_of_term(first, {}, budget)
        return seen_as(lambda total: tuple(total * len(heap) for heap in heaps), ways)
    cost = sum(len(str(term.amount)) for term in terms)
    return ways_of(partial(_added_up, heaps), {}, budget, cost)


def _added_up(heaps: list[list[Term]], dice: Dice) -> Totals:
    return tuple(sum(term.roll(dice) for term in heap) for heap in heaps)


def _ways_without(bit: int, targets: list[Ways[Fate]]) -> int:
    return prod(sum(n for fate, n in fates.items() if not fate[2] & bit) for fates in targets)
