"""Looks for damage in a journal, and changes nothing."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import zip_longest
from pathlib import Path

from zstandard import ZstdError

from vtt_bridge.errors import BridgeError, FaultError, StorageError
from vtt_bridge.journal.backup import Progress
from vtt_bridge.journal.catalogue import COLUMNS, index
from vtt_bridge.journal.database import UnreadableError, reading_as_it_is
from vtt_bridge.journal.figures import Figures
from vtt_bridge.journal.schema import FORMAT, create_schema, format_of
from vtt_bridge.journal.tables import IS_SHOWN
from vtt_bridge.safety.soundness import ROW_TESTS, EntryRow, holds, is_sound_entry, saved_text

SMALL_JOURNAL = 16 * 1024 * 1024  # a thorough look at one of these takes about a second
BEING_REPAIRED = "the journal is damaged. The bridge will repair it: try again shortly"

_BATCH = 500
_SHOWN = f"table_id IN (SELECT id FROM tables WHERE {IS_SHOWN})"
_LAYOUT = """
    SELECT t.name, c.cid, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
    UNION ALL SELECT i.name, c.seqno, c.name FROM sqlite_master AS i, pragma_index_info(i.name) AS c
    WHERE i.type = 'index' AND i.sql NOT NULL
"""
_FACTS = "seq, id, at, about, did, pending, fight, round"
# Each finds a row only in a damaged journal.
_CONTRADICTIONS = {
    "an outcome is missing": f"""
        SELECT 1 FROM entries WHERE {_SHOWN} GROUP BY table_id HAVING max(seq) != count(*)
    """,
    "an outcome differs from its index": f"""
        SELECT 1 FROM facts AS f WHERE {_SHOWN} AND (table_id, {_FACTS}) IS NOT
            (SELECT table_id, {_FACTS} FROM entries WHERE entry = f.entry
                AND marks = substr(f.marks, 1, length(marks)))
    """,
    "a fight differs from its first outcome": f"""
        SELECT 1 FROM fights JOIN facts AS f USING (table_id, seq)
        WHERE {_SHOWN} AND fights.at != f.at
    """,
    "an outcome is not in its index": f"""
        SELECT 1 FROM entries AS e WHERE {_SHOWN} AND entry <= (SELECT up_to FROM catalogued)
        AND NOT EXISTS (SELECT 1 FROM facts WHERE table_id = e.table_id AND seq = e.seq)
        UNION ALL SELECT 1 FROM catalogued WHERE up_to > (SELECT max(entry) FROM entries)
    """,
    "the rules that were in force are missing": f"""
        SELECT pack FROM entries WHERE {_SHOWN} UNION
        SELECT json_extract(state, '$.pack') FROM states WHERE {_SHOWN}
        EXCEPT SELECT digest FROM packs
    """,
    "a pack is not as it was saved": f"""
        SELECT 1 FROM own_packs JOIN facts USING (table_id, seq)
        WHERE {_SHOWN} AND text != (SELECT saved_text(body) FROM entries WHERE entry = facts.entry)
    """,
    "a table's settings are missing": f"""
        SELECT id FROM tables WHERE {IS_SHOWN} EXCEPT SELECT table_id FROM states
    """,
}
_CATALOGUED = f"""
    SELECT {COLUMNS} FROM entries AS e WHERE {_SHOWN}
    AND EXISTS (SELECT 1 FROM facts WHERE table_id = e.table_id AND seq = e.seq) ORDER BY entry
"""
_FIRST_FIGURES = ", ".join(f"'$[{at}]'" for at in range(Figures._fields.index("is_part")))
# Only what every release would have made alike: not marks, nor the figures that were added later.
_MADE_FROM_ENTRIES = (
    "table_id, creature, seq, is_target FROM parties WHERE",
    "table_id, creature, seq, event, hp_before, hp_after, moment FROM moments WHERE",
    "table_id, seq, part, last, entry, event, attacker, target,"
    f" json_extract(CAST(figures AS TEXT), {_FIRST_FIGURES}) FROM parts WHERE",
    "table_id, creature, folded, number FROM numbers WHERE",
    "table_id, creature, name, folded, number FROM names WHERE",
    "table_id, creature, stays FROM roster WHERE stays AND",
)


def is_the_disks(fault: BaseException) -> bool:
    """One unreadable row is an `OperationalError` too, but has no code that blames the storage."""
    code = getattr(fault, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
    return isinstance(fault, sqlite3.OperationalError) and code != sqlite3.SQLITE_ERROR


def refusal_for(fault: Exception) -> BridgeError:
    """What a client is told of a fault that its message met."""
    if isinstance(fault, BridgeError):
        return fault
    if is_the_disks(fault):
        return StorageError(f"the journal could not be read: {fault}")
    if isinstance(fault, ZstdError) or type(fault) is sqlite3.DatabaseError:
        return StorageError(BEING_REPAIRED)
    return FaultError(fault)


def find_damage(
    journal: Path, *, thorough: bool = False, progress: Progress = lambda *_: None
) -> str | None:
    """The first sign of any. A thorough look also makes the catalogue again, and compares it."""
    try:
        with reading_as_it_is(journal) as db:
            is_thorough = thorough or journal.stat().st_size <= SMALL_JOURNAL
            try:
                return next(_signs(db, is_thorough, progress), None)
            except (sqlite3.Error, UnicodeError) as fault:
                if is_the_disks(fault):
                    raise
                return "a part of the file cannot be read"
    except UnreadableError:
        return "the file cannot be opened, or is cut short"


def _signs(db: sqlite3.Connection, is_thorough: bool, progress: Progress) -> Iterator[str]:
    db.execute("BEGIN")  # one view of the journal, whatever is played meanwhile
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        yield "a part of the file is not as it was written"
    if format_of(db) < FORMAT:  # the rest is looked at once it is upgraded
        return
    with closing(sqlite3.connect("")) as scratch:
        create_schema(scratch)
        if not {*scratch.execute(_LAYOUT)} <= {*db.execute(_LAYOUT)}:
            yield "the file's list of contents is wrong"
        yield from _unsound_rows(db, progress)
        db.create_function("saved_text", 1, saved_text)
        yield from (sign for sign, query in _CONTRADICTIONS.items() if db.execute(query).fetchone())
        if is_thorough and not _is_catalogued_rightly(db, scratch, progress):
            yield "an index of the history is wrong"


def _unsound_rows(db: sqlite3.Connection, progress: Progress) -> Iterator[str]:
    for name, test in ROW_TESTS.items():
        if not all(holds(test, *row) for row in db.execute(f"SELECT * FROM {name}")):
            yield f"a row of its {name} cannot be read"
    for batch in _batches(db, f"SELECT * FROM entries WHERE {_SHOWN}", progress):
        if not all(holds(is_sound_entry, EntryRow(*row)) for row in batch):
            yield "an outcome cannot be read"


def _is_catalogued_rightly(
    db: sqlite3.Connection, scratch: sqlite3.Connection, progress: Progress
) -> bool:
    for batch in _batches(db, _CATALOGUED, progress):
        index(scratch, batch)
    scratch.executemany(
        "INSERT INTO tables VALUES (?, ?, ?, ?)", db.execute("SELECT * FROM tables")
    )
    queries = (f"SELECT {rows} {_SHOWN} ORDER BY 1, 2, 3" for rows in _MADE_FROM_ENTRIES)
    pairs = (zip_longest(db.execute(query), scratch.execute(query)) for query in queries)
    return all(stored == made for each in pairs for stored, made in each)


def _batches(db: sqlite3.Connection, query: str, progress: Progress) -> Iterator[list[EntryRow]]:
    [total], done = db.execute("SELECT max(entry) FROM entries").fetchone(), 0
    rows = db.execute(query)
    while batch := rows.fetchmany(_BATCH):
        yield batch
        progress(done := done + len(batch), total)
