"""Takes tables out of the journal: one that the GM removes, and one that was half restored.

A table is first hidden, by a name that no client can reach, and then cleared in small steps. Its
own row stays, with an empty uid, so that its id is never given to another.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

from vtt_bridge.journal.database import file_of
from vtt_bridge.journal.tables import TableRow
from vtt_bridge.journal.transactions import LockedError, locked, transaction

_BATCH = 500
_HIDDEN = "SELECT id FROM tables WHERE name LIKE '.%' AND uid != ''"
_WITH_TABLE_IDS = """
    SELECT t.name, coalesce(group_concat(c.name) FILTER (WHERE c.pk), 'rowid')
    FROM sqlite_master AS t, pragma_table_info(t.name) AS c
    WHERE t.type = 'table' AND t.name != 'entries' GROUP BY t.name HAVING max(c.name = 'table_id')
"""
# The numbers of the last entries will be given again.
_LOWER_THE_MARK = """
    UPDATE catalogued SET up_to = min(up_to, (SELECT coalesce(max(entry), 0) FROM entries))
"""
_UNUSED_PACKS = """
    DELETE FROM packs WHERE digest NOT IN (SELECT json_extract(state, '$.pack') FROM states)
"""


def remove_table(db: sqlite3.Connection, table: TableRow) -> None:
    with hiding_tables(db), transaction(db):
        db.execute("UPDATE tables SET name = '.' || uid, key_hash = '' WHERE id = ?", (table.id,))


@contextmanager
def hiding_tables(db: sqlite3.Connection, seconds_to_wait: float = 3600) -> Iterator[None]:
    """One process at a time may have a table hidden. Any that it leaves so is cleared."""
    journal = file_of(db)
    with (
        locked(journal.with_name("tables.lock"), seconds_to_wait) if journal.name else nullcontext()
    ):
        try:
            yield
        finally:
            for (table_id,) in db.execute(_HIDDEN).fetchall():
                _clear(db, table_id)


def clear_leftovers(db: sqlite3.Connection) -> None:
    """Of a restore or a removal that was killed. One that is still at work clears them itself."""
    if db.execute(_HIDDEN).fetchone():
        with suppress(LockedError), hiding_tables(db, 0):
            pass


@contextmanager
def beside_a_server(db: sqlite3.Connection) -> Iterator[None]:
    """A short transaction, and then a gap for the server, as SQLite has no queue for writers."""
    with transaction(db):
        yield
    time.sleep(0.003)


def _clear(db: sqlite3.Connection, table_id: int) -> None:
    entries = db.execute("SELECT entry FROM entries WHERE table_id = ?", (table_id,)).fetchall()
    for start in range(0, len(entries), _BATCH):
        with beside_a_server(db):
            db.executemany("DELETE FROM entries WHERE entry = ?", entries[start : start + _BATCH])
            db.execute(_LOWER_THE_MARK)
    for name, key in db.execute(_WITH_TABLE_IDS).fetchall():
        some = f"SELECT {key} FROM {name} WHERE table_id = ? LIMIT {_BATCH}"
        while db.execute(some, (table_id,)).fetchall():
            with beside_a_server(db):
                db.execute(f"DELETE FROM {name} WHERE ({key}) IN ({some})", (table_id,))
    with transaction(db):
        db.execute(_UNUSED_PACKS)
        db.execute("UPDATE tables SET uid = '' WHERE id = ?", (table_id,))
