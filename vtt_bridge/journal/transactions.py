"""Makes writes durable, and keeps a second bridge from making any."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from vtt_bridge.errors import InvalidError, StorageError
from vtt_bridge.journal.folder import LOCK, make_private


class LockedError(InvalidError):
    pass


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """All that is written inside is on the disk when this ends, or none of it is."""
    try:
        db.execute("BEGIN IMMEDIATE")
        with db:
            yield
    except sqlite3.Error as error:
        raise StorageError(f"the journal could not be written: {error}") from error


@contextmanager
def unsynced(db: sqlite3.Connection) -> Iterator[None]:
    """For writes that can be made again: they reach the disk with the next that is synced."""
    db.execute("PRAGMA synchronous = NORMAL")
    try:
        yield
    finally:
        db.execute("PRAGMA synchronous = FULL")


def checkpoint(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


@contextmanager
def sole_use(data: Path) -> Iterator[None]:
    try:
        make_private(data)
    except OSError as error:
        raise StorageError(f"{data} cannot be used: {error.strerror}") from None
    with locked(data / LOCK, 0.5):
        yield


@contextmanager
def locked(file: Path, seconds_to_wait: float) -> Iterator[None]:
    """SQLite's lock works on every system, and goes with its process, however that ends."""
    try:
        lock = sqlite3.connect(file, timeout=seconds_to_wait)
        lock.execute("PRAGMA journal_mode = MEMORY")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise StorageError(f"{file.parent} cannot be used: {error}") from None
        raise LockedError(
            f"Another vtt-bridge is already running on {file.parent}: use that one, or stop it"
            " first."
        ) from None
    with closing(lock):
        yield
