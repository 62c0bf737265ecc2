"""One table to one file, and back. Both go in small steps, so that a game can go on meanwhile."""

import hashlib
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from vtt_bridge.errors import InvalidError, StorageError
from vtt_bridge.files import drafted, not_written
from vtt_bridge.journal.catalogue import catalogue
from vtt_bridge.journal.database import UnreadableError, reading, reading_as_it_is
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.removal import beside_a_server, hiding_tables
from vtt_bridge.journal.schema import create_schema, format_of
from vtt_bridge.journal.tables import TableRow, all_tables, check_new_name, replace_key
from vtt_bridge.journal.transactions import transaction

Progress = Callable[[int, int], None]
_Batch = tuple[str, list[tuple[Any, ...]]]

_ROWS = {
    "entries": "SELECT e.* FROM facts AS f JOIN entries AS e USING (entry)",
    "states": "SELECT NULL, * FROM states AS f",
    "fights": "SELECT NULL, * FROM fights AS f",
}
_KEPT = (("library", "folded", 3), ("own_packs", "name", 6))
_BATCH = 200  # part of the format, as the checksum is of batches


def back_up(db: sqlite3.Connection, table: TableRow, file: Path, progress: Progress) -> None:
    """The file is a journal of one table, without its key and with a checksum."""
    db.execute("BEGIN")  # one view of the journal, whatever is played meanwhile
    try:
        with drafted(file) as draft, closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            copy.execute("BEGIN")
            create_schema(copy)
            copy.execute("INSERT INTO tables VALUES (1, ?, '', '')", (table.name,))
            checksum = hashlib.sha256()
            for batch in _batches(db, table.id, progress):
                checksum.update(repr(batch).encode())
                _insert(copy, 1, batch)
            copy.execute("CREATE TABLE backup AS SELECT ? AS checksum", (checksum.hexdigest(),))
            copy.execute("COMMIT")
    except sqlite3.OperationalError as error:
        raise not_written(file, error) from None
    finally:
        db.rollback()


def name_in(file: Path) -> str:
    """Of the table that was backed up. It refuses a file that is no backup."""
    try:
        with reading_as_it_is(file) as backup:
            if not backup.execute("SELECT 1 FROM sqlite_master WHERE name = 'backup'").fetchone():
                raise InvalidError(f"{file} is a journal, not a backup: give its folder to --data")
            return next((table.name for table in all_tables(backup)), "")
    except UnreadableError:
        raise StorageError(f"{file} is no backup, or is damaged. Nothing was restored.") from None


def restore(db: sqlite3.Connection, file: Path, name: str, progress: Progress) -> str:
    """Adds the backup as a new table, and gives its key."""
    name_in(file)
    check_new_name(db, name)
    verify(file, lambda done, total: progress(done, 2 * total))

    with reading(file) as backup, hiding_tables(db):  # until it is whole
        uid = secrets.token_hex(8)
        with transaction(db):
            table_id = db.execute("INSERT INTO tables VALUES (NULL, ?, '', ?)", (f".{uid}", uid))
        for batch in _batches(backup, 1, lambda done, total: progress(total + done, 2 * total)):
            with beside_a_server(db):
                _insert(db, table_id.lastrowid or 0, batch)
        with transaction(db):
            check_new_name(db, name)
            db.execute("UPDATE tables SET name = ? WHERE uid = ?", (name, uid))
            return replace_key(db, name)


def verify(file: Path, progress: Progress) -> None:
    checksum = hashlib.sha256()
    with reading_as_it_is(file) as backup:
        for batch in _batches(backup, 1, progress):
            checksum.update(repr(batch).encode())
        stored = backup.execute("SELECT checksum FROM backup").fetchone()
    if stored != (checksum.hexdigest(),):
        raise StorageError(f"{file} is damaged: it is not as it was written. Nothing was restored.")


def _batches(db: sqlite3.Connection, table_id: int, progress: Progress) -> Iterator[_Batch]:
    """A table's rows, without their place in this journal, so that every copy gives the same."""
    log = Log(db, table_id)
    last = log.last_seq()
    for name, query in _ROWS.items():
        rows = log.rows(f"{query} WHERE f.table_id = ? AND f.seq <= ? ORDER BY f.seq", last)
        while batch := [row[2:] for row in rows.fetchmany(_BATCH)]:
            yield name, batch
            if name == "entries":
                progress(batch[-1][0], last)
    used = "SELECT json_extract(state, '$.pack') FROM states WHERE table_id = ? AND seq <= ?"
    packs = log.rows(f"SELECT * FROM packs WHERE digest IN ({used}) ORDER BY digest", last)
    yield "packs", packs.fetchall()
    for name, order, first_format in _KEPT:
        if format_of(db) >= first_format:  # an older backup is checked as it is
            rows = log.rows(f"SELECT * FROM {name} WHERE table_id = ? ORDER BY {order}")
            while batch := [row[1:] for row in rows.fetchmany(_BATCH)]:
                yield name, batch


def _insert(db: sqlite3.Connection, table_id: int, batch: _Batch) -> None:
    name, rows = batch
    if name == "packs":
        db.executemany("INSERT OR IGNORE INTO packs VALUES (?, ?)", rows)
        return
    place = (None, table_id) if name == "entries" else (table_id,)
    blanks = ", ".join("?" * (len(place) + len(rows[0])))
    db.executemany(f"INSERT INTO {name} VALUES ({blanks})", [place + row for row in rows])
    catalogue(db)
