"""One table's entries, and the look-ups that play needs. All go through the catalogue."""

import sqlite3
import sys
from itertools import islice
from typing import Any, TypeVar

import orjson
from attrs import frozen

from vtt_bridge.engine.changes import Change
from vtt_bridge.engine.creature import Creature
from vtt_bridge.journal.codec import load, structured, to_json
from vtt_bridge.protocol.frames import Message

T = TypeVar("T")

MOST_WAITING = 100
MOST_RECENT_CREATURES = 100
RECENT_ENTRIES = 1000

_ENTRIES = "facts AS f JOIN entries USING (entry) WHERE f.table_id = ?1"
_SIGHTINGS = "creatures AS c JOIN entries USING (entry) WHERE c.table_id = ?1 AND c.id = ?2"


@frozen
class Log:
    db: sqlite3.Connection
    table_id: int

    def rows(self, query: str, *values: object) -> sqlite3.Cursor:
        """The query's first parameter is the table's id."""
        return self.db.execute(query, (self.table_id, *values))

    def keep_state(self, seq: int, state: object) -> None:
        self.db.execute("INSERT INTO states VALUES (?, ?, ?)", (self.table_id, seq, to_json(state)))

    def state(self, kind: type[T]) -> T:
        query = "SELECT state FROM states WHERE table_id = ? ORDER BY seq DESC LIMIT 1"
        return load(self._value(query), kind)

    def last_seq(self) -> int:
        return self._value("SELECT max(seq) FROM facts WHERE table_id = ?") or 0

    def message(self, message_id: str) -> Message:
        """As it was received. Empty if the table has none with that id."""
        message = self._value(f"SELECT message FROM {_ENTRIES} AND f.id = ?2", message_id)
        return orjson.loads(message) if message else {}

    def outcome_of(self, message_id: str) -> Message | None:
        outcome = self._value(f"SELECT outcome FROM {_ENTRIES} AND f.id = ?2", message_id)
        return orjson.loads(outcome) if outcome else None

    def outcomes(self, after: int, up_to: int) -> list[Message]:
        query = f"SELECT outcome FROM {_ENTRIES} AND f.seq > ?2 AND f.seq <= ?3 ORDER BY f.seq"
        return [orjson.loads(outcome) for (outcome,) in self.rows(query, after, up_to)]

    def record_of(self, event_id: str, kind: type[T]) -> T | None:
        """The record of the latest entry about an event."""
        record = self._value(
            """
            SELECT record FROM entries WHERE entry = coalesce(
                (SELECT entry FROM facts INDEXED BY commands
                    WHERE table_id = ?1 AND about = ?2 ORDER BY seq DESC LIMIT 1),
                (SELECT entry FROM facts WHERE table_id = ?1 AND id = ?2 AND about IS NULL)
            )
            """,
            event_id,
        )
        return load(record, kind) if record else None

    def pending(self, after: int) -> list[Message]:
        """Pending outcomes that are the last word on their events."""
        rows = self.rows(
            """
            SELECT outcome FROM facts AS f INDEXED BY pending JOIN entries USING (entry)
            WHERE f.table_id = ?1 AND f.seq > ?2 AND f.pending IS NOT NULL AND NOT EXISTS (
                SELECT 1 FROM facts INDEXED BY commands
                WHERE table_id = ?1 AND seq > f.seq AND about = coalesce(f.about, f.id)
            )
            ORDER BY f.seq LIMIT ?3
            """,
            after,
            MOST_WAITING,
        )
        return [orjson.loads(outcome) for (outcome,) in rows]

    def recent_creatures(self, seq: int) -> list[Creature]:
        query = "SELECT target, attacker FROM facts WHERE table_id = ? AND seq > ?"
        rows = self.rows(f"{query} ORDER BY seq DESC", seq - RECENT_ENTRIES)
        ids = dict.fromkeys(creature_id for row in rows for creature_id in row if creature_id)
        return list(filter(None, map(self.creature, islice(ids, MOST_RECENT_CREATURES))))

    def was_felled_by(self, group: str, creature_id: str) -> bool:
        query = "SELECT 1 FROM facts INDEXED BY felled WHERE table_id = ? AND target = ?"
        return bool(self._value(f"{query} AND felled_by = ?", creature_id, group))

    def creature(self, creature_id: str) -> Creature | None:
        return self.creature_at(creature_id, sys.maxsize)

    def creature_at(self, creature_id: str, seq: int) -> Creature | None:
        """As the table knew it after that outcome."""
        query = f"SELECT sheets FROM {_SIGHTINGS} AND c.seq <= ?3 ORDER BY c.seq DESC LIMIT 1"
        sheets = self._value(query, creature_id, seq)
        return structured(orjson.loads(sheets)[creature_id], Creature) if sheets else None

    def changes_since(self, creature_id: str, seq: int) -> list[Change] | None:
        """What later outcomes did to a creature, or None if it has been edited by hand since."""
        query = f"SELECT type, outcome FROM {_SIGHTINGS} AND c.seq > ?3 ORDER BY c.seq"
        changes = []
        for kind, outcome in self.rows(query, creature_id, seq):
            if kind == "observe":
                return None
            updates = orjson.loads(outcome)["updates"]
            changes += [structured(u, Change) for u in updates if u["creature"] == creature_id]
        return changes

    def _value(self, query: str, *values: object) -> Any:
        row = self.rows(query, *values).fetchone()
        return row and row[0]
