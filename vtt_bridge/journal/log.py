"""One table's entries, and the look-ups that play needs. All go through the catalogue."""

import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

import orjson
from attrs import frozen

from vtt_bridge.engine.creature import Creature
from vtt_bridge.errors import NotFoundError, quoted
from vtt_bridge.journal.entry import Body
from vtt_bridge.journal.moment import Moment, Sent
from vtt_bridge.journal.record import Record, Version
from vtt_bridge.journal.record_format import read_moment
from vtt_bridge.protocol.codec import load, to_json
from vtt_bridge.protocol.frames import Message

T = TypeVar("T")

MOST_WAITING = 100
MOST_RECENT_CREATURES = 100
MOST_STAYING = 1000
RECENT_ENTRIES = 1000
CHECKSUM = ',"checksum":'

_ENTRIES = "facts AS f JOIN entries USING (entry) WHERE f.table_id = ?1"
_BODY = f"SELECT body FROM {_ENTRIES} AND f.id = ?2"
_MOMENTS = "SELECT moment FROM moments WHERE table_id = ? AND creature = ?"
_MOMENT_AT = f"{_MOMENTS} AND seq <= ? ORDER BY seq DESC LIMIT 1"
_STAYING = """
    SELECT creature FROM roster AS r INDEXED BY staying WHERE table_id = ?1 AND stays ORDER BY
        is_added, (SELECT max(seq) FROM moments WHERE table_id = ?1 AND creature = r.creature) DESC
    LIMIT ?2
"""


class Held(NamedTuple):
    record: Record
    seq: int
    fight: int | None
    parties: dict[str, bool]


@frozen
class Log:
    db: sqlite3.Connection
    table_id: int

    def rows(self, query: str, *values: object) -> sqlite3.Cursor:
        """The query's first parameter is the table's id."""
        return self.db.execute(query, (self.table_id, *values))

    def keep_state(self, seq: int, state: object) -> None:
        row = (self.table_id, seq, with_its_checksum(to_json(state).removesuffix("}")))
        self.db.execute("INSERT INTO states VALUES (?, ?, ?)", row)

    def state(self, kind: type[T], seq: int = sys.maxsize) -> T:
        """As that entry left it."""
        query = "SELECT state FROM states WHERE table_id = ? AND seq <= ? ORDER BY seq DESC LIMIT 1"
        return load(self._value(query, seq), kind)

    def last_seq(self) -> int:
        return self._value("SELECT max(seq) FROM facts WHERE table_id = ?") or 0

    def body(self, message_id: str) -> Body | None:
        packed = self._value(_BODY, message_id)
        return Body.unpacked(packed) if packed else None

    def outcome_of(self, message_id: str) -> Message | None:
        body = self.body(message_id)
        return orjson.loads(body.outcome) if body else None

    def outcomes(self, after: int, up_to: int) -> list[Message]:
        query = f"SELECT body FROM {_ENTRIES} AND f.seq > ?2 AND f.seq <= ?3 ORDER BY f.seq"
        return [_outcome(packed) for (packed,) in self.rows(query, after, up_to)]

    def last_body(self, event_id: str) -> Body:
        """Of the latest entry about an event."""
        packed = self._value(
            """
            SELECT body FROM entries WHERE entry = coalesce(
                (SELECT entry FROM facts INDEXED BY commands
                    WHERE table_id = ?1 AND about = ?2 ORDER BY seq DESC LIMIT 1),
                (SELECT entry FROM facts WHERE table_id = ?1 AND id = ?2 AND about IS NULL)
            )
            """,
            event_id,
        )
        if not packed or (body := Body.unpacked(packed)).record == b"null":
            raise NotFoundError(f"of: this table has no event {quoted(event_id)}")
        return body

    def record_of(self, event_id: str) -> Record:
        return self.last_body(event_id).read_record()

    def pending(self, after: int) -> list[Message]:
        """Pending outcomes that are the last word on their events."""
        return [_outcome(packed) for (packed,) in self._pending("body", after, "ASC")]

    def held(self, after: int) -> list[Held]:
        """The latest events that wait for approval."""
        rows = self._pending("body, f.seq, f.fight, parties, f.pending", after, "DESC").fetchall()
        return [
            Held(Body.unpacked(packed).read_record(), seq, fight, orjson.loads(parties))
            for packed, seq, fight, parties, pending in reversed(rows)
            if pending == "approval"
        ]

    def listed_creatures(self, seq: int, also: Iterable[str] = ()) -> list[Creature]:
        """The recent ones, latest first, and then those that stay while they are idle."""
        query = f"SELECT parties FROM {_ENTRIES} AND f.seq > ?2 ORDER BY f.seq DESC"
        rows = self.rows(query, seq - RECENT_ENTRIES)
        ids = dict.fromkeys(key for (parties,) in rows for key in orjson.loads(parties))
        recent = self._present(islice(ids, 2 * RECENT_ENTRIES))  # most may have been removed
        listed = {sheet.id: sheet for sheet in islice(recent, MOST_RECENT_CREATURES)}
        staying = dict.fromkeys([*also, *(key for (key,) in self.rows(_STAYING, MOST_STAYING))])
        return [*listed.values(), *self._present(key for key in staying if key not in listed)]

    def versions_involving(self, creature_id: str, up_to: int = sys.maxsize) -> Iterator[Version]:
        """Those that stand or are held, latest first. One with commands comes several times."""
        for (event_id,) in self.rows(
            "SELECT coalesce(about, id) FROM parties CROSS JOIN facts USING (table_id, seq)"
            " WHERE table_id = ? AND creature = ? AND seq <= ? ORDER BY parties.seq DESC",
            creature_id,
            up_to,
        ):
            for part in self.record_of(event_id).parts:
                for version in filter(None, (part.standing, part.held)):
                    if version.creature(creature_id):
                        yield version

    def lately_timed(self, seq: int) -> list[str]:
        """The creatures that have had an effect that is counted in rounds."""
        query = """
            SELECT DISTINCT creature FROM moments INDEXED BY timed
            WHERE table_id = ? AND seq > ? AND instr(marks, 't')
        """
        return [key for (key,) in self.rows(query, seq - RECENT_ENTRIES)]

    def latest_round(self, seq: int, encounter: str | None) -> int | None:
        """Unless it was another encounter's."""
        query = """
            SELECT round, (SELECT encounter FROM fights WHERE table_id = ?1 AND seq = f.fight)
            FROM facts AS f WHERE table_id = ?1 AND seq > ?2
            AND round IS NOT NULL AND about IS NULL ORDER BY seq DESC LIMIT 1
        """
        number, its_own = self.rows(query, seq - RECENT_ENTRIES).fetchone() or (None, None)
        return number if its_own in (None, encounter) else None

    def moves(self, since: int = 0) -> Iterator[Message]:
        """The outcomes that changed the initiative order, latest first."""
        query = """
            SELECT body FROM facts AS f INDEXED BY moves JOIN entries USING (entry)
            WHERE f.table_id = ? AND f.seq >= ? AND instr(f.marks, 'n') ORDER BY f.seq DESC
        """
        with closing(self.rows(query, since)) as rows:
            yield from (_outcome(packed) for (packed,) in rows)

    def is_a_move(self, message_id: str) -> bool:
        query = (
            "SELECT instr(marks, 'n') AND about IS NULL FROM facts WHERE table_id = ? AND id = ?"
        )
        return bool(self._value(query, message_id))

    def creature(self, creature_id: str) -> Creature | None:
        moment = self.latest_moment(creature_id)
        return moment.sheet if moment else None

    def latest_moment(self, creature_id: str) -> Moment | None:
        return self.moment_at(creature_id, sys.maxsize)

    def moment_at(self, creature_id: str, seq: int) -> Moment | None:
        """Its last, up to and with that entry."""
        found = self._value(_MOMENT_AT, creature_id, seq)
        return read_moment(orjson.loads(found)) if found else None

    def sheet_before(self, creature_id: str, seq: int) -> Creature | None:
        """As the event of that entry finds it."""
        if not ((moment := self.moment_at(creature_id, seq)) and moment.sheet):
            return None
        if moment.seq == seq and moment.before:
            return moment.sheet.with_vitals(moment.before)
        return moment.sheet

    def moments(self, creature_id: str, first: int) -> Iterator[Moment]:
        rows = self.rows(f"{_MOMENTS} AND seq >= ? ORDER BY seq", creature_id, first)
        return (read_moment(orjson.loads(moment)) for (moment,) in rows)

    def sent_by(self, creature_id: str, seq: int) -> Sent:
        found = self._value(_MOMENT_AT, creature_id, seq)
        return Sent(*orjson.loads(found)["sent"]) if found else Sent()

    def _present(self, ids: Iterable[str]) -> Iterator[Creature]:
        return (sheet for sheet in map(self.creature, ids) if sheet and not sheet.removed)

    def _pending(self, columns: str, after: int, order: str) -> sqlite3.Cursor:
        return self.rows(
            f"""
            SELECT {columns} FROM facts AS f INDEXED BY pending JOIN entries USING (entry)
            WHERE f.table_id = ?1 AND f.seq > ?2 AND f.pending IS NOT NULL AND NOT EXISTS (
                SELECT 1 FROM facts INDEXED BY commands
                WHERE table_id = ?1 AND seq > f.seq AND about = coalesce(f.about, f.id)
            )
            ORDER BY f.seq {order} LIMIT ?3
            """,
            after,
            MOST_WAITING,
        )

    def _value(self, query: str, *values: object) -> Any:
        row = self.rows(query, *values).fetchone()
        return row and row[0]


def with_its_checksum(keys: str) -> str:
    """Closes a map of JSON. Those that earlier releases stored have none."""
    return f"{keys}{CHECKSUM}{crc32(keys.encode())}}}"


def _outcome(packed: bytes) -> Message:
    outcome: Message = orjson.loads(Body.unpacked(packed).outcome)
    return outcome
