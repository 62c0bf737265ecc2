"""Every way that the dice can fall, with its exact chance."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import lcm
from typing import TypeVar

from vtt_bridge.engine.dice import Dice, Faces
from vtt_bridge.errors import InvalidError

T = TypeVar("T", bound=Hashable)

Ways = dict[int, int]  # each total, and in how many equally likely ways it comes up
Known = Mapping[str, Faces]


class TooLargeError(InvalidError):
    def __init__(self, fewer: str = "fewer") -> None:
        super().__init__(f"damage: these dice can fall in too many ways to work out; use {fewer}")


class Budget:
    """Bounds the work of one question. A unit is about a microsecond."""

    def __init__(self, units: int):
        self._left = units

    def spend(self, units: int) -> None:
        self._left -= units
        if self._left < 0:
            raise TooLargeError


class _UnrolledError(Exception):
    def __init__(self, name: str, sides: int, count: int):
        self.name, self.sides, self.count = name, sides, count


class _Path:
    """Dice that know only the rolls chosen so far."""

    def __init__(self, totals: dict[str, int]):
        self._totals = totals

    def roll(self, name: str, sides: int, count: int = 1) -> int:
        if name not in self._totals:
            raise _UnrolledError(name, sides, count)
        return self._totals[name]


def chances(
    play: Callable[[Dice], T], known: Known, budget: Budget, cost: int = 0
) -> dict[T, Fraction]:
    """What `play` can come to. It is run again for each total of each die that it asks for.

    `cost` is what one run takes from the budget, beyond what a plain one does.
    """
    found: dict[T, Fraction] = defaultdict(Fraction)
    for result, _, chance in _runs(play, known, budget, cost):
        found[result] += chance
    return found


def telling_falls(
    play: Callable[[Dice], Hashable], known: Known, budget: Budget, cost: int = 0
) -> list[tuple[Known, Fraction]]:
    """One fall for each thing that `play` can come to, with the chance of all that are like it."""
    found: dict[Hashable, tuple[Known, Fraction]] = {}
    for result, totals, chance in _runs(play, known, budget, cost):
        fall, so_far = found.get(result) or ({name: (n,) for name, n in totals.items()}, 0)
        found[result] = fall, so_far + chance
    return list(found.values())


def _runs(
    play: Callable[[Dice], T], known: Known, budget: Budget, cost: int
) -> Iterator[tuple[T, dict[str, int], Fraction]]:
    paths = [({name: sum(faces) for name, faces in known.items()}, 1, 1)]
    while paths:
        totals, ways, out_of = paths.pop()
        try:
            yield play(_Path(totals)), totals, Fraction(ways, out_of)
        except _UnrolledError as die:
            budget.spend(die.count * die.sides * (15 + cost + die.count // 4))
            paths += [
                (totals | {die.name: total}, ways * more, out_of * die.sides**die.count)
                for total, more in _sums(die.sides, die.count).items()
            ]


def as_ways(odds: Mapping[T, Fraction]) -> dict[T, int]:
    """Whole numbers add and multiply many times faster than fractions."""
    out_of = lcm(*(chance.denominator for chance in odds.values()))
    return {key: chance.numerator * out_of // chance.denominator for key, chance in odds.items()}


def added(one: Ways, other: Ways, budget: Budget) -> Ways:
    """The sum of two independent rolls."""
    budget.spend(len(one) * len(other) // 4)
    ways: Ways = defaultdict(int)
    for left, left_ways in one.items():
        for right, right_ways in other.items():
            ways[left + right] += left_ways * right_ways
    return ways


@lru_cache(maxsize=64)
def _sums(sides: int, count: int) -> Ways:
    ways = [1]
    for _ in range(count):  # each further die turns the counts into their sums over a window
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
    return dict(enumerate(ways, start=count))
