"""What damage has cost one table, and how the GM is told."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby

from attrs import define, field

from vtt_bridge.journal.tables import TableRow

_MOST_RANGES = 5
_TO_CHECK = {
    "entries": "Its latest outcomes may be missing: check the hit points and the turn.",
    "states": "Recent changes to its settings may be missing: check the Rules tab.",
    "packs": "Its copy of the rules is gone: check the pack in the Rules tab.",
    "library": "Creatures may be missing from its library.",
    "own_packs": "A pack that was written in the console may be missing, or an older version.",
}


@define
class Losses:
    table: TableRow  # its `key_hash` is empty if that is lost
    from_a_backup: list[int] = field(factory=list)
    lost: dict[int, float] = field(factory=dict)  # when each of those seqs was played
    incomplete: set[str] = field(factory=set)

    def __str__(self) -> str:
        return " ".join(self._sentences()) or "All of it can be read, and nothing is lost."

    def _sentences(self) -> Iterator[str]:
        if self.from_a_backup:
            yield f"The damage hit {_outcomes(self.from_a_backup)}, of which a backup has a copy."
        if self.lost:
            when = f"{datetime.fromtimestamp(max(self.lost.values())):%Y-%m-%d %H:%M}"
            yield f"The damage destroyed {_outcomes(self.lost)}, played by {when}."
            yield "If that is recent, check the hit points and the turn."
        yield from (text for name, text in _TO_CHECK.items() if name in self.incomplete)
        if not self.table.key_hash:
            yield "Its key is gone, so your VTT needs the table's new link."


def _outcomes(seqs: Iterable[int]) -> str:
    runs = [[seq for _, seq in run] for _, run in groupby(enumerate(seqs), lambda p: p[1] - p[0])]
    ranges = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs]
    count, more = sum(map(len, runs)), ", and more" * (len(runs) > _MOST_RANGES)
    if count == 1:
        return f"one outcome (number {ranges[0]})"
    return f"{count:,} outcomes (numbers {', '.join(ranges[:_MOST_RANGES])}{more})"
