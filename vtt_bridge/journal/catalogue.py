"""The indexes of the entries, which are brought up to date after their rolls are answered.

Kept with each entry, they would triple the pages that a roll waits for. Nothing is lost if the
bridge stops first: whoever reads the journal next finishes the work.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import nullcontext

import orjson

from vtt_bridge.engine.creature import Vitals
from vtt_bridge.journal.entry import Body
from vtt_bridge.journal.figures import figures_of
from vtt_bridge.journal.marks import RESTATED, change_marks
from vtt_bridge.journal.record_format import Stored
from vtt_bridge.journal.transactions import transaction

_Row = tuple[object, ...]

_BATCH = 500
_NEW = "entry > (SELECT up_to FROM catalogued)"
_FACTS = f"""
    INSERT INTO facts
    SELECT table_id, seq, entry, id, at, about, did, pending, fight, round, marks
    FROM entries WHERE {_NEW}
"""
_PARTIES = f"""
    INSERT INTO parties
    SELECT table_id, party.key, seq, party.value FROM entries, json_each(parties) AS party
    WHERE {_NEW}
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
    return db.execute(f"SELECT 1 FROM entries WHERE {_NEW} LIMIT 1").fetchone() is not None


def catalogue(db: sqlite3.Connection) -> None:
    if is_behind(db):
        with nullcontext() if db.in_transaction else transaction(db):
            db.execute(_FACTS)
            db.execute(_PARTIES)
            new = db.execute(f"SELECT entry, table_id, seq, about, body FROM entries WHERE {_NEW}")
            while batch := new.fetchmany(_BATCH):
                _index_bodies(db, batch)
            db.execute("UPDATE catalogued SET up_to = (SELECT max(entry) FROM entries)")


def _index_bodies(db: sqlite3.Connection, batch: list[tuple[int, int, int, str, bytes]]) -> None:
    moments: list[_Row] = []
    names: list[_Row] = []
    named: dict[tuple[int, str], str] = {}
    parts: dict[tuple[int, str], list[_Row]] = {}
    for entry, table_id, seq, _, packed in batch:
        body = Body.unpacked(packed)
        if record := orjson.loads(body.record):
            parts[table_id, record["id"]] = [(table_id, *row) for row in _parts(entry, record)]
        for line in body.moments:
            moment = orjson.loads(line)
            creature = table_id, moment["creature"]
            moments.append((*creature, moment["seq"], *_change(moment), line))
            if moment["seq"] == seq and (name := _name(moment)) and name != named.get(creature):
                named[creature] = name
                names.append((*creature, name, name.casefold()))
    db.executemany("INSERT OR REPLACE INTO moments VALUES (?, ?, ?, ?, ?, ?, ?, ?)", moments)
    db.executemany(_NUMBER, names)
    db.executemany(_NAME, names)
    db.executemany(_OLD_PARTS, {(table_id, about) for _, table_id, _, about, _ in batch if about})
    rows = (row for each in parts.values() for row in each)
    db.executemany("INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def _parts(entry: int, record: Stored) -> Iterator[_Row]:
    for number, part in enumerate(record["parts"]):
        if version := part["standing"]:
            event, seq = version["event"], version["seq"]
            figures, marks = figures_of(version, watched=record["watched"])
            place = seq, number, max(version["places"], default=seq), entry, record["id"]
            attacker = event["attacker"]["id"] if event.get("attacker") else None
            yield *place, attacker, event["target"]["id"], marks, orjson.dumps(tuple(figures))


def _change(moment: Stored) -> _Row:
    marks = RESTATED if "restated" in moment else ""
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
