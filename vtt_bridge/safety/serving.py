"""The journal from a server's start to its stop: looked over first, and backed up last."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from vtt_bridge.errors import StorageError
from vtt_bridge.files import clear_drafts
from vtt_bridge.journal.backup import Progress
from vtt_bridge.journal.database import FILE_NAME, UnreadableError, open_journal
from vtt_bridge.journal.folder import BACKUPS
from vtt_bridge.journal.incidents import note_incident
from vtt_bridge.journal.removal import clear_leftovers
from vtt_bridge.safety.automatic_backups import back_up_what_has_changed
from vtt_bridge.safety.damage import find_damage
from vtt_bridge.safety.repair import give_up_on, put_back, repair
from vtt_bridge.safety.setbacks import keep_seqs, seqs_by_uid, tell_of_setbacks
from vtt_bridge.safety.soundness import holds
from vtt_bridge.safety.watch import FileWatch, Mishap

LARGEST_CHECKED_FIRST = 64 * 1024 * 1024  # a longer journal is looked over while play goes on

_log = logging.getLogger(__name__)


class Served(NamedTuple):
    db: sqlite3.Connection
    is_damaged: bool  # and could not be repaired


@contextmanager
def served_journal(data: Path, after: Mishap | None = None) -> Iterator[Served]:
    """Its caller has sole use of the folder. `after` is what ended the last use of the journal."""
    for folder in (data, data / BACKUPS):
        clear_drafts(folder)
    is_damaged = (after == "damaged" or _looks_damaged(data)) and not _is_repaired(data)
    with closing(open_journal(data, has_sole_use=True)) as db:
        if not is_damaged:
            _tidy(db)
        with suppress(sqlite3.Error, OSError):
            tell_of_setbacks(db, data)
        watch = FileWatch(data / FILE_NAME)
        try:
            yield Served(db, is_damaged)
        finally:
            if (mishap := watch.mishap()) == "deleted":
                put_back(db, data)
            elif mishap:
                give_up_on(db, data)


def back_up_at_the_end(data: Path, progress: Progress = lambda *_: None) -> None:
    try:
        with closing(open_journal(data, has_sole_use=True)) as db:
            keep_seqs(data, seqs_by_uid(db))
            back_up_what_has_changed(db, progress)
    except Exception as fault:
        if holds(find_damage, data / FILE_NAME):
            note_incident(data, "The journal was found damaged at a stop. A start repairs it.")
        else:  # the journal has it all, and the next start will try again
            _log.warning("No automatic backup was made: %s", fault)


def _looks_damaged(data: Path) -> bool:
    try:
        open_journal(data, has_sole_use=True).close()  # which makes it, or upgrades it
    except UnreadableError:
        return True
    journal = data / FILE_NAME
    with suppress(StorageError):  # a disk too full to check on must not keep the bridge from play
        return journal.stat().st_size <= LARGEST_CHECKED_FIRST and bool(find_damage(journal))
    return False


def _is_repaired(data: Path) -> bool:
    try:
        repair(data)
    except StorageError as error:
        open_journal(data, has_sole_use=True).close()  # unless even that is refused
        _log.warning("%s", error)
        note_incident(
            data,
            "The journal is damaged, and could not be repaired. Play goes on, but may fail."
            " Make room on the disk, and start the bridge again.",
        )
        return False
    return True


def _tidy(db: sqlite3.Connection) -> None:
    """SQLite uses the pages of cleared rows again, and gives them to the disk only if asked."""
    with suppress(StorageError, sqlite3.Error):
        clear_leftovers(db)
        query = (
            "SELECT freelist_count > page_count / 4 FROM pragma_freelist_count, pragma_page_count"
        )
        if db.execute(query).fetchone()[0]:
            db.execute("VACUUM")
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
