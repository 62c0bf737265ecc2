"""Opens the journal's file, checks its format, and upgrades an older one.

Upgrading and cataloguing need the engine, so they are imported late: `link` starts without it.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from vtt_bridge.errors import BridgeError, StorageError
from vtt_bridge.files import is_full
from vtt_bridge.journal.folder import PACKS, has_been_played_in, make_private
from vtt_bridge.journal.incidents import note_incident
from vtt_bridge.journal.schema import APPLICATION_ID, FORMAT, create_schema, format_of
from vtt_bridge.journal.transactions import sole_use, transaction

FILE_NAME = "journal.sqlite3"

_LOST = (
    "The journal, which holds every table, had been deleted or emptied, so the bridge has begun"
    " a new one. A table that has a backup can be restored."
)


class UnreadableError(StorageError):
    """SQLite itself can make nothing of the file."""


class _FormatError(Exception):
    pass


def open_journal(folder: Path | None, *, has_sole_use: bool = False) -> sqlite3.Connection:
    """The journal of a data folder, made if it is new; or, for None, one that is not stored."""
    path = folder / FILE_NAME if folder else ":memory:"
    try:
        if folder:
            make_private(folder)
        db = sqlite3.connect(path, isolation_level=None)
        if folder:
            make_private(folder)  # SQLite gives its other files the permissions of this one
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"{path} cannot be opened: {error}") from None
    try:
        if _prepare(db) and folder and has_been_played_in(folder):
            note_incident(folder, _LOST)
        if folder and format_of(db) < FORMAT:
            from vtt_bridge.journal.upgrade import upgrade_journal

            # An older bridge that is running on it would go on writing the old format.
            with nullcontext() if has_sole_use else sole_use(folder):
                upgrade_journal(db, Path(path))
    except BridgeError:
        db.close()
        raise
    except (sqlite3.Error, _FormatError) as error:
        db.close()
        raise _unusable(path, error) from None
    return db


def reopen_journal(journal: Path) -> sqlite3.Connection:
    """Beside a running server, which must not find a new one in a deleted one's place."""
    with reading_as_it_is(journal):
        return open_journal(journal.parent)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A journal or a backup, to be read. An older one is left as it is, and read from a copy."""
    with reading_as_it_is(path) as db:
        if format_of(db) == FORMAT:
            yield db
            return
        from vtt_bridge.journal.upgrade import upgrade_copy

        with TemporaryDirectory() as folder, closing(upgrade_copy(db, Path(folder))) as copy:
            yield copy


@contextmanager
def reading_as_it_is(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise StorageError(f"There is no journal at {path}")
    try:
        with closing(connect_to_read(path)) as db:
            _check_format(db)
            yield db
    except (sqlite3.Error, _FormatError) as error:
        raise _unusable(path, error) from None


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Not by `Path.as_uri`, which makes a host of a network share's server: SQLite refuses that."""
    return sqlite3.connect(f"file:{quote(bytes(path.resolve()), safe='')}?mode=ro", uri=True)


def catalogue_for_a_reader(journal: Path) -> None:
    from vtt_bridge.journal.catalogue import catalogue, is_behind

    with reading_as_it_is(journal) as db:
        if format_of(db) < FORMAT or not is_behind(db):
            return
    with closing(open_journal(journal.parent)) as db:
        catalogue(db)


def file_of(db: sqlite3.Connection) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchone()[2])


def packs_folder(db: sqlite3.Connection) -> Path | None:
    """None for a journal that is not stored."""
    journal = file_of(db)
    return journal.with_name(PACKS) if journal.name else None


def _unusable(path: Path | str, error: Exception) -> StorageError:
    lead = f"{path} cannot be used, and was left as it is"
    if type(error) is sqlite3.DatabaseError:
        return UnreadableError(f"{lead}: it is damaged ({error})")
    if isinstance(error, sqlite3.OperationalError) and is_full(Path(path).parent):
        return StorageError(
            f"The disk of {path} is full. Nothing is lost: make room, and try again."
        )
    return StorageError(f"{lead}: {error}")


def _prepare(db: sqlite3.Connection) -> bool:
    """Whether it had to be made."""
    is_new = _is_empty(db)
    if not is_new:
        _check_format(db)
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves a commit in the drive's cache
    db.execute("PRAGMA wal_autocheckpoint = 4000")  # pages; a server with lulls does it in those
    if is_new:
        with transaction(db):
            if is_new := _is_empty(db):  # still, now that no other process can be making it
                create_schema(db)
    return is_new


def _is_empty(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master").fetchone() is None


def _check_format(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        if db.execute("SELECT 1 FROM sqlite_master WHERE name = 'catalogued'").fetchone():
            raise sqlite3.DatabaseError("its first page is wrong")
        raise _FormatError("it is not a vtt-bridge journal")
    if (version := format_of(db)) > FORMAT:
        raise _FormatError(
            f"a newer vtt-bridge wrote it (format {version}; this one reads up to {FORMAT}),"
            " so update vtt-bridge"
        )
