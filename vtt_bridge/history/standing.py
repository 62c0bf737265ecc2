"""The events that still stand, each where it counts from."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from vtt_bridge.history.entries import ENCOUNTER, Progress
from vtt_bridge.history.selection import Selection
from vtt_bridge.journal.entry import Body
from vtt_bridge.journal.record import Record, Version

_SPAN = 500
_COLUMNS = f"""
    f.at, f.fight, f.round, {ENCOUNTER}, f.about IS NOT NULL,
    p.part, (SELECT body FROM entries WHERE entry = p.entry)
"""


class Standing(NamedTuple):
    at: float
    fight: int | None
    round: int | None
    encounter: str | None
    is_late: bool  # it counts from its approval, its move or its save
    record: Record
    version: Version


def standing(selection: Selection, progress: Progress) -> Iterator[Standing]:
    @lru_cache(1)  # once for all its parts
    def read(packed: bytes) -> Record:
        return Body.unpacked(packed).read_record()

    for _, *where, part, packed in part_rows(selection, _COLUMNS, progress):
        if part < 0:  # its event tells of it
            continue
        record = read(packed)
        yield Standing._make((*where, record, record.parts[part].standing))


def part_rows(selection: Selection, columns: str, progress: Progress) -> Iterator[Any]:
    """Each begins with its seq. A batch is a range of them, so that it splits no event."""
    after = 0
    while (first := selection.next_seq(after)) is not None:
        after = min(first + _SPAN, selection.last)
        yield from selection.parts(f"p.seq, {columns}", first, after).fetchall()
        progress(after, selection.last)
