"""The initiative list at one moment, and the moves that take it from one moment to the next."""

import time
from typing import Literal, NamedTuple

from attrs import field, frozen


@frozen
class Entry:
    uuid: str
    value: int | None
    is_group: bool


class Turn(NamedTuple):
    round: int
    entry: Entry


@frozen(kw_only=True)
class Order:
    place: int | None = None  # its map
    entries: tuple[Entry, ...] = ()
    round: int = 0
    index: int = 0  # past the end, if the last entry's token has been deleted
    is_active: bool = False

    @property
    def turn(self) -> Turn | None:
        is_listed = self.index < len(self.entries)
        return Turn(self.round, self.entries[self.index]) if is_listed else None

    @property
    def values(self) -> dict[str, int | None]:
        return {entry.uuid: entry.value for entry in self.entries}

    def turns_after(self, round_: int, index: int) -> list[Turn]:
        """Up to and with the present one. Of a long gap, only the last few rounds'."""
        return [
            Turn(number, entry)
            for number in range(max(round_, self.round - 2), self.round + 1)
            for at, entry in enumerate(self.entries)
            if (round_, index) < (number, at) <= (self.round, self.index)
        ]


MoveKind = Literal[
    "next turn",
    "next round",
    "removal",  # of the entry whose turn it was
    "reset",
    "switch off",
    "wipe",
    "gap",  # the last of more turns than the table can make up for
    "arrival",  # the bridge has just come to this list, and heard nothing of what led here
]


@frozen
class Move:
    kind: MoveKind
    before: Order
    after: Order
    at: float = field(factory=time.monotonic)

    @property
    def is_forward(self) -> bool:
        return self.kind in ("next turn", "next round", "removal", "gap")
