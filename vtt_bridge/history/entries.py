"""A selection's entries, as they were sent: a page at a time, or all in order with flat memory."""

from collections.abc import Callable, Iterator
from functools import cached_property

import orjson
from attrs import frozen

from vtt_bridge.engine.words import capitalised, spoken
from vtt_bridge.history.selection import Selection
from vtt_bridge.journal.entry import Body
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.marks import RESTATED
from vtt_bridge.journal.packs import kept_pack
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.labels import rule_title
from vtt_bridge.settings.wording import option_in_words

Progress = Callable[[int, int], None]

_BATCH = 200
ENCOUNTER = "(SELECT encounter FROM fights WHERE table_id = f.table_id AND seq = f.fight)"

_COLUMNS = f"""
    f.seq, f.at, f.fight, f.round, {ENCOUNTER}, pack, body,
    (SELECT group_concat(did) FROM facts INDEXED BY commands
        WHERE table_id = f.table_id AND about = coalesce(f.about, f.id) AND seq > f.seq),
    (SELECT group_concat(moment, char(10)) FROM json_each(parties) CROSS JOIN moments AS m
        WHERE (m.table_id, m.creature, m.seq) = (f.table_id, key, f.seq)
        AND value AND instr(m.marks, '{RESTATED}'))
"""


@frozen
class Row:
    seq: int
    at: float
    fight: int | None
    round: int | None
    encounter: str | None
    pack: str
    packed: bytes
    done_since: str | None  # what later commands did to the same event, in order
    restated: str | None  # a line for each of its moments whose result a correction has changed

    @cached_property
    def body(self) -> Body:
        return Body.unpacked(self.packed)

    @cached_property
    def outcome(self) -> Message:
        outcome: Message = orjson.loads(self.body.outcome)
        return outcome

    @property
    def has_targets(self) -> bool:
        return "targets" in (self.outcome["event"] or ())


def page(selection: Selection, before: int | None, limit: int) -> list[Row]:
    """The latest rows, or the last ones before a `seq`, latest first."""
    high = selection.last if before is None else before - 1
    return [Row(*row) for row in selection.told().entries(_COLUMNS, 1, high, "DESC", limit)]


def in_order(selection: Selection, progress: Progress) -> Iterator[Row]:
    """Each batch is a read of its own: one long read would make the journal's WAL grow."""
    after = 0
    while batch := selection.entries(_COLUMNS, after + 1, selection.last, "ASC", _BATCH).fetchall():
        yield from (Row(*row) for row in batch)
        after = batch[-1][0]
        progress(after, selection.last)


def house_rule_title(log: Log, digest: str, rule: str) -> str:
    """Of a step's rule, under the pack that it was played under."""
    title = rule_title(rule, kept_pack(log.db, digest))
    return title or capitalised(spoken(rule).replace(".", ", "))


def rules_in_words(log: Log, digest: str) -> str:
    pack = kept_pack(log.db, digest)
    return "; ".join([pack.title, *(option_in_words(each, pack) for each in pack.options)])
