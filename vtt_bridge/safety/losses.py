"""What damage has cost one table, and how the GM is told."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from attrs import define, field

from vtt_bridge.journal.tables import TableRow
from vtt_bridge.journal.times import to_the_minute

_MOST_RANGES = 5
_IN_WORDS = {"states": "settings", "packs": "rules", "own_packs": "own packs", "library": "library"}


@define
class Losses:
    table: TableRow  # its `key_hash` is empty if that is lost
    from_a_backup: list[int] = field(factory=list)
    lost: dict[int, float] = field(factory=dict)  # when each of those seqs was played
    incomplete: set[str] = field(factory=set)

    def __bool__(self) -> bool:
        return bool(self.lost or self.incomplete or not self.table.key_hash)

    def __str__(self) -> str:
        return " ".join(self._sentences()) or "All of it can be read, and nothing is lost."

    def _sentences(self) -> Iterator[str]:
        if self.from_a_backup:
            yield f"A backup makes good {_entries(self.from_a_backup)} of its history."
        if self.lost:
            when = to_the_minute(max(self.lost.values()))
            yield f"No copy is left of {_entries(self.lost)} of its history, played by {when}."
        if "entries" in self.incomplete:
            yield "The end of the file is gone, so whatever was played last may be missing."
        if self.lost or "entries" in self.incomplete:
            yield "Please check the hit points and the turn."
        if hurt := [words for name, words in _IN_WORDS.items() if name in self.incomplete]:
            yield f"Recent changes may be missing from its {', '.join(hurt)}."
        if not self.table.key_hash:
            yield "Its key is gone, so your VTT needs the table's new link."


def _entries(seqs: Iterable[int]) -> str:
    runs = [[seq for _, seq in run] for _, run in groupby(enumerate(seqs), lambda p: p[1] - p[0])]
    ranges = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs]
    count, more = sum(map(len, runs)), ", and more" * (len(runs) > _MOST_RANGES)
    if count == 1:
        return f"one entry (number {ranges[0]})"
    return f"{count:,} entries (numbers {', '.join(ranges[:_MOST_RANGES])}{more})"
