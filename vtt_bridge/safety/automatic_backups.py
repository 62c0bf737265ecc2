"""The backups that the bridge makes by itself: a table's latest of each of its last few days."""

import re
import secrets
import shutil
import sqlite3
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from vtt_bridge.errors import StorageError
from vtt_bridge.files import PRIVATE_FOLDER
from vtt_bridge.journal.backup import Progress, back_up, verify
from vtt_bridge.journal.catalogue import catalogue
from vtt_bridge.journal.database import file_of, reading_as_it_is
from vtt_bridge.journal.folder import BACKUPS
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.removal import remove_table
from vtt_bridge.journal.tables import TableRow, campaigns, table_named
from vtt_bridge.journal.times import to_the_minute

DAYS_KEPT = 3
ROOM_FOR_PLAY = 200 * 1024 * 1024  # a backup must not take the last of the disk

# With the uid, a new table never replaces the backups of a lost one of the same name.
_NAME = re.compile(r"(?P<table>.+)-\d{4}-\d\d-\d\d-(?P<uid>\w+)\.backup")
_LIBRARY = "SELECT folded, digest, unread FROM library WHERE table_id = ? ORDER BY folded"


class Backup(NamedTuple):
    at: float
    file: Path
    table: str
    uid: str

    @property
    def when(self) -> str:
        return to_the_minute(self.at)

    def outcomes(self) -> int | None:
        with suppress(StorageError), reading_as_it_is(self.file) as db:
            return Log(db, 1).last_seq()
        return None

    def is_sound(self) -> bool:
        with suppress(StorageError):
            verify(self.file, lambda *_: None)
            return True
        return False

    def keep_for_good(self) -> None:
        """Under a uid that is no table's, no later backup takes its place."""
        self.file.rename(self.file.with_stem(f"{self.file.stem}_{secrets.token_hex(2)}"))


def automatic_backups(data: Path) -> list[Backup]:
    """The latest first."""
    found = []
    for file in (data / BACKUPS).glob("*.backup"):
        with suppress(FileNotFoundError):  # a newer one has just taken its place
            if named := _NAME.fullmatch(file.name):
                found.append(Backup(file.stat().st_mtime, file, named["table"], named["uid"]))
    return sorted(found, reverse=True)


def latest_backups(data: Path) -> dict[str, Backup]:
    """By their tables' uids."""
    return {each.uid: each for each in reversed(automatic_backups(data))}


def back_up_what_has_changed(
    db: sqlite3.Connection, progress: Progress, *, renews_the_damaged: bool = False
) -> None:
    latest = latest_backups(file_of(db).parent)
    for table in campaigns(db):
        backup = latest.get(table.uid)
        has_changed = _contents(Log(db, table.id)) != _contents_of(backup)
        if has_changed or (backup and renews_the_damaged and not backup.is_sound()):
            _back_up(db, table, progress, DAYS_KEPT)


def remove_after_a_backup(db: sqlite3.Connection, name: str, progress: Progress) -> Path:
    """That backup is all that is kept of the table."""
    table = table_named(db, name)
    catalogue(db, table.id)
    file = _back_up(db, table, progress, kept=1)
    remove_table(db, table)
    return file


def _back_up(db: sqlite3.Connection, table: TableRow, progress: Progress, kept: int) -> Path:
    journal = file_of(db)
    folder = journal.with_name(BACKUPS)
    if shutil.disk_usage(journal.parent).free < journal.stat().st_size + ROOM_FOR_PLAY:
        raise StorageError(f"the disk has too little room for a backup of {table.name}")
    folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
    file = folder / f"{table.name}-{date.today()}-{table.uid}.backup"
    back_up(db, table, file, progress)
    own = [each.file for each in automatic_backups(journal.parent) if each.uid == table.uid]
    for old in [each for each in own if each != file][kept - 1 :]:
        old.unlink()
    return file


def _contents(log: Log) -> object:
    """All else that a table has changes only along with its `seq`."""
    return log.last_seq(), log.rows(_LIBRARY).fetchall()


def _contents_of(backup: Backup | None) -> object:
    if not backup:
        return 0, []
    with suppress(StorageError), reading_as_it_is(backup.file) as db:
        return _contents(Log(db, 1))
    return None
