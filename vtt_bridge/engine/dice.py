"""The engine's only source of chance, which its caller supplies."""

from collections.abc import Callable, Mapping
from typing import Protocol

Faces = tuple[int, ...]


class Dice(Protocol):
    def roll(self, name: str, sides: int, count: int = 1) -> int:
        """The sum of `count` dice. `name` says what they decide, and is unique in an event."""
        ...

    def face(self, name: str, sides: int, count: int, index: int) -> int:
        """One die of such a roll."""
        ...


class Cup:
    """Dice that keep every face, so that an event can be resolved again with the same ones."""

    def __init__(self, throw: Callable[[int], int], kept: Mapping[str, Faces] | None = None):
        self._throw = throw
        self.faces = dict(kept or {})

    def roll(self, name: str, sides: int, count: int = 1) -> int:
        if name not in self.faces:
            self.faces[name] = tuple(map(self._throw, [sides] * count))
        return sum(self.faces[name])

    def face(self, name: str, sides: int, count: int, index: int) -> int:
        self.roll(name, sides, count)
        return self.faces[name][index]


class Renamed:
    """The same dice, for a step that an event takes several times."""

    def __init__(self, dice: Dice, prefix: str):
        self._dice, self._prefix = dice, prefix

    def roll(self, name: str, sides: int, count: int = 1) -> int:
        return self._dice.roll(self._prefix + name, sides, count)

    def face(self, name: str, sides: int, count: int, index: int) -> int:
        return self._dice.face(self._prefix + name, sides, count, index)


class UnrolledDieError(Exception):
    pass


def no_new_dice(sides: int) -> int:
    """For a `Cup` that may only give the faces that it has kept."""
    raise UnrolledDieError


def succeeds(natural: int, bonus: int, needed: int) -> bool:
    """Attacks, confirmations and saves alike: a natural 1 fails and a natural 20 succeeds."""
    return natural == 20 or (natural != 1 and natural + bonus >= needed)
