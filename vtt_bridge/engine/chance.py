"""Every way that the dice can fall, with its exact chance."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import gcd, lcm
from typing import TypeVar

from vtt_bridge.engine.dice import Dice, Faces
from vtt_bridge.errors import InvalidError

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

# Each result, and in how many equally likely ways it comes up. Whole numbers add and multiply many
# times faster than fractions.
Ways = dict[T, int]
Known = Mapping[str, Faces]

MOST_FALLS = 2**4096  # which keeps an exact fraction short enough to work with and to print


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

    def __init__(self, totals: dict[str, int], known: Known):
        self._totals, self._known = totals, known

    def roll(self, name: str, sides: int, count: int = 1) -> int:
        if name in self._totals:
            return self._totals[name]
        if f"{name}#0" not in self._totals:
            raise _UnrolledError(name, sides, count)
        return sum(self.face(name, sides, count, index) for index in range(count))

    def face(self, name: str, sides: int, count: int, index: int) -> int:
        if name in self._known:
            return self._known[name][index]
        if count == 1:
            return self.roll(name, sides)
        if name in self._totals:  # one target takes its total, and another each of its faces
            raise TooLargeError
        return self.roll(f"{name}#{index}", sides)


def ways_of(play: Callable[[Dice], T], known: Known, budget: Budget, cost: int = 0) -> Ways[T]:
    """What `play` can come to. It is run again for each total of each die that it asks for.

    `cost` is what one run takes from the budget, beyond what a plain one does.
    """
    found: Ways[T] = {}
    for result, _, ways in _runs(play, known, budget, cost):
        found[result] = found.get(result, 0) + ways
    return _reduced(found)


def telling_falls(
    play: Callable[[Dice], Hashable], known: Known, budget: Budget, cost: int = 0
) -> list[tuple[Known, int]]:
    """One fall for each thing that `play` can come to, with the ways of all that are like it."""
    found: dict[Hashable, tuple[Known, int]] = {}
    for result, totals, ways in _runs(play, known, budget, cost):
        fall, so_far = found.get(result) or ({name: (n,) for name, n in totals.items()}, 0)
        found[result] = fall, so_far + ways
    return list(found.values())


def _runs(
    play: Callable[[Dice], T], known: Known, budget: Budget, cost: int
) -> list[tuple[T, dict[str, int], int]]:
    paths, runs = [({name: sum(faces) for name, faces in known.items()}, 1, 1)], []
    budget.spend(cost)
    while paths:
        totals, ways, out_of = paths.pop()
        try:
            runs.append((play(_Path(totals, known)), totals, ways, out_of))
        except _UnrolledError as die:
            budget.spend(die.count * die.sides * (15 + cost + die.count // 4))
            paths += [
                (totals | {die.name: total}, ways * more, out_of * die.sides**die.count)
                for total, more in _sums(die.sides, die.count).items()
            ]
    whole = lcm(*(out_of for *_, out_of in runs))
    return [(result, totals, ways * whole // out_of) for result, totals, ways, out_of in runs]


def mixed(branches: Iterable[tuple[Ways[T], int]]) -> Ways[T]:
    """What follows from a roll: each branch is what can come next, and the ways that lead to it."""
    sized = [(then, ways, sum(then.values())) for then, ways in branches]
    whole = lcm(*(size for *_, size in sized))
    found: Ways[T] = {}
    for then, ways, size in sized:
        each = ways * whole // size
        for result, more in then.items():
            found[result] = found.get(result, 0) + each * more
    return _reduced(found)


def _reduced(ways: Ways[T]) -> Ways[T]:
    common = gcd(*ways.values())
    return ways if common == 1 else {result: n // common for result, n in ways.items()}


def seen_as(view: Callable[[T], U], ways: Ways[T]) -> Ways[U]:
    """With the results that `view` can't tell apart counted together."""
    found: Ways[U] = {}
    for result, count in ways.items():
        seen = view(result)
        found[seen] = found.get(seen, 0) + count
    return found


def as_chances(ways: Ways[T]) -> dict[T, Fraction]:
    whole = sum(ways.values())
    return {result: Fraction(count, whole) for result, count in ways.items()}


def added(one: Ways[int], other: Ways[int], budget: Budget) -> Ways[int]:
    """The sum of two independent rolls."""
    budget.spend(len(one) * len(other) // 4)
    ways: Ways[int] = defaultdict(int)
    for left, left_ways in one.items():
        for right, right_ways in other.items():
            ways[left + right] += left_ways * right_ways
    return ways


@lru_cache(maxsize=64)
def _sums(sides: int, count: int) -> Ways[int]:
    ways = [1]
    for _ in range(count):  # each further die turns the counts into their sums over a window
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
    return dict(enumerate(ways, start=count))
