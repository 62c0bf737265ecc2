"""The indexes of the entries, which are brought up to date after their rolls are answered.

Kept with each entry, they would triple the pages that a roll waits for. A table's entries share
most of those pages, so each table has several done at once. Nothing is lost if the bridge stops
first: whoever reads the journal next finishes the work.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import Any

import orjson

from vtt_bridge.engine.creature import Vitals
from vtt_bridge.journal.entry import Body
from vtt_bridge.journal.figures import ASIDE, figures_of
from vtt_bridge.journal.marks import RESTATED, TIMED, change_marks, record_marks, version_marks
from vtt_bridge.journal.record_format import Stored
from vtt_bridge.journal.roster import RosterChanges
from vtt_bridge.journal.transactions import transaction
from vtt_bridge.protocol.events import LISTINGS

_Row = tuple[Any, ...]

COLUMNS = "table_id, seq, entry, id, at, about, did, pending, fight, round, marks, parties, body"

_BATCH = 500
_ASIDE = orjson.dumps(tuple(ASIDE))
# All up to the mark are catalogued, and some after it may be.
_LATER = "entry > (SELECT up_to FROM catalogued)"
_LEFT = "NOT EXISTS (SELECT 1 FROM facts WHERE table_id = e.table_id AND seq = e.seq)"
# A removed table's numbers are given to other tables' entries.
_ENTRIES = f"""
    SELECT {COLUMNS} FROM entries AS e WHERE entry IN (SELECT value FROM json_each(?))
    AND table_id = coalesce(?, table_id) AND {_LEFT} ORDER BY entry
"""
_MOVE_THE_MARK = f"""
    UPDATE catalogued SET up_to = coalesce(
        (SELECT entry - 1 FROM entries AS e WHERE {_LATER} AND {_LEFT} ORDER BY entry LIMIT 1),
        (SELECT max(entry) FROM entries),
        0
    )
"""
_OLD_PARTS = """
    DELETE FROM parts WHERE table_id = ?1 AND seq IN (
        SELECT seq FROM facts WHERE table_id = ?1 AND id = ?2
        UNION ALL SELECT seq FROM facts INDEXED BY commands WHERE table_id = ?1 AND about = ?2
    )
"""
_NUMBER = """
    INSERT OR IGNORE INTO numbers VALUES (?1, ?2, ?4, (
        SELECT coalesce(max(number), 0) + 1 FROM numbers WHERE table_id = ?1 AND folded = ?4
    ))
"""
_NAME = """
    INSERT INTO names SELECT ?1, ?2, ?3, ?4, number FROM numbers
    WHERE (table_id, creature, folded) = (?1, ?2, ?4) ON CONFLICT (table_id, creature)
    DO UPDATE SET name = ?3, folded = ?4, number = excluded.number WHERE name != ?3
"""


def is_behind(db: sqlite3.Connection) -> bool:
    return db.execute(f"SELECT 1 FROM entries WHERE {_LATER} LIMIT 1").fetchone() is not None


def catalogue(db: sqlite3.Connection, table_id: int | None = None) -> None:
    """All that is left of one table, or of all."""
    query = f"SELECT entry FROM entries WHERE {_LATER} AND table_id = coalesce(?, table_id)"
    catalogue_entries(db, [entry for (entry,) in db.execute(query, (table_id,))], table_id)


def catalogue_entries(db: sqlite3.Connection, entries: Sequence[int], table_id: int | None) -> None:
    """In order, and with none of their tables' earlier ones left. Any may be done already."""
    if entries:
        with nullcontext() if db.in_transaction else transaction(db):
            for start in range(0, len(entries), _BATCH):
                chosen = orjson.dumps(entries[start : start + _BATCH]).decode()
                index(db, db.execute(_ENTRIES, (chosen, table_id)).fetchall())
            db.execute(_MOVE_THE_MARK)


def index(db: sqlite3.Connection, batch: Sequence[_Row]) -> None:
    """Each row has the `COLUMNS` of an entry."""
    facts: list[_Row] = []
    parties: list[_Row] = []
    moments: list[_Row] = []
    names: list[_Row] = []
    named: dict[tuple[int, str], str] = {}
    parts: dict[tuple[int, str], list[_Row]] = {}
    roster = RosterChanges({}, set())
    for table_id, seq, entry, *others, marks, involved, packed in batch:
        body = Body.unpacked(packed)
        record = orjson.loads(body.record)
        facts.append((table_id, seq, entry, *others, marks + record_marks(record)))
        parties += [(table_id, key, seq, flag) for key, flag in orjson.loads(involved).items()]
        if record:
            parts[table_id, record["id"]] = [(table_id, *row) for row in _parts(entry, record)]
        for line in body.moments:
            moment = orjson.loads(line)
            creature = table_id, moment["creature"]
            moments.append((*creature, moment["seq"], *_change(moment), line))
            if moment["seq"] != seq:
                continue
            roster.note(creature, moment["sheet"], others[0], body.message)
            if (name := _name(moment)) and name != named.get(creature):
                named[creature] = name
                names.append((*creature, name, name.casefold()))
    db.executemany("INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", facts)
    db.executemany("INSERT INTO parties VALUES (?, ?, ?, ?)", parties)
    db.executemany("INSERT OR REPLACE INTO moments VALUES (?, ?, ?, ?, ?, ?, ?, ?)", moments)
    db.executemany(_NUMBER, names)
    db.executemany(_NAME, names)
    roster.keep(db)
    commands = {(table_id, about) for table_id, _, _, _, _, about, *_ in batch if about}
    db.executemany(_OLD_PARTS, commands)
    rows = (row for each in parts.values() for row in each)
    db.executemany("INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def _parts(entry: int, record: Stored) -> Iterator[_Row]:
    """Adding or removing a creature is no part of the story."""
    for number, part in enumerate(record["parts"]):
        if (version := part["standing"]) and version["event"]["type"] not in LISTINGS:
            event, seq = version["event"], version["seq"]
            place = seq, number, max(version["places"], default=seq), entry, record["id"]
            attacker = event["attacker"]["id"] if event.get("attacker") else None
            figures = orjson.dumps(tuple(figures_of(version, watched=record["watched"])))
            yield *place, attacker, event["target"]["id"], version_marks(version), figures
            for at, other in enumerate(version["resolution"].get("asides", ()), start=1):
                yield seq, -at, seq, entry, record["id"], None, other, "", _ASIDE


def _change(moment: Stored) -> _Row:
    effects = (moment["sheet"] or {}).get("effects", {}).get("each", ())
    marks = RESTATED * ("restated" in moment) + TIMED * any(each.get("rounds") for each in effects)
    if "event" not in moment:
        return None, marks, None, None
    before, after = Vitals(**moment["before"]), Vitals(**moment["after"])
    marks += change_marks(before, after)
    return moment["event"], marks, before.hp, after.hp


def _name(moment: Stored) -> str | None:
    if not moment["sheet"]:
        return None
    name: str = moment.get("traits", {}).get("name") or moment["sheet"].get("name")
    return name or moment["creature"]
