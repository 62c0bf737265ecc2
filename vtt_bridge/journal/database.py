"""Opens the journal's file, checks its format, and upgrades an older one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from vtt_bridge.errors import BridgeError, StorageError
from vtt_bridge.journal.catalogue import catalogue, is_behind
from vtt_bridge.journal.schema import APPLICATION_ID, FORMAT, create_schema, format_of
from vtt_bridge.journal.transactions import transaction
from vtt_bridge.journal.upgrade import upgrade_copy, upgrade_journal

FILE_NAME = "journal.sqlite3"
PACKS = "packs"  # the folder beside it for the GM's own packs


class _FormatError(Exception):
    pass


def open_journal(folder: Path | None) -> sqlite3.Connection:
    """The journal of a data folder, made if it is new; or, for None, one that is not stored."""
    path = folder / FILE_NAME if folder else ":memory:"
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(path, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"{path} cannot be opened: {error}") from None
    try:
        _prepare(db)
        if format_of(db) < FORMAT:
            upgrade_journal(db, Path(path))
    except BridgeError:
        db.close()
        raise
    except (sqlite3.Error, _FormatError) as error:
        db.close()
        raise _unusable(path, error) from None
    return db


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A journal or a backup, to be read. An older one is left as it is, and read from a copy."""
    with reading_as_it_is(path) as db:
        if format_of(db) == FORMAT:
            yield db
            return
        with TemporaryDirectory() as folder, closing(upgrade_copy(db, Path(folder))) as copy:
            yield copy


@contextmanager
def reading_as_it_is(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise StorageError(f"There is no journal at {path}")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            _check_format(db)
            yield db
    except (sqlite3.Error, _FormatError) as error:
        raise _unusable(path, error) from None


def catalogue_for_a_reader(journal: Path) -> None:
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
    why = f"it is damaged ({error})" if type(error) is sqlite3.DatabaseError else error
    return StorageError(f"{path} cannot be used, and was left as it is: {why}")


def _prepare(db: sqlite3.Connection) -> None:
    is_new = _is_empty(db)
    if not is_new:
        _check_format(db)
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves a commit in the drive's cache
    db.execute("PRAGMA wal_autocheckpoint = 4000")  # pages; a server with lulls does it in those
    if is_new:
        with transaction(db):
            if _is_empty(db):  # still, now that no other process can be making it
                create_schema(db)


def _is_empty(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master").fetchone() is None


def _check_format(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise _FormatError("it is not a vtt-bridge journal")
    if (version := format_of(db)) > FORMAT:
        raise _FormatError(
            f"a newer vtt-bridge wrote it (format {version}; this one reads up to {FORMAT}),"
            " so update vtt-bridge"
        )
