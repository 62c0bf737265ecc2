"""Puts a sound journal in the place of one that is damaged or gone. Nothing is thrown away."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from vtt_bridge.errors import StorageError
from vtt_bridge.files import drafted, not_written
from vtt_bridge.journal.database import FILE_NAME, catalogue_for_a_reader, reading
from vtt_bridge.journal.folder import make_private
from vtt_bridge.journal.incidents import note_incident
from vtt_bridge.safety.automatic_backups import automatic_backups
from vtt_bridge.safety.damage import find_damage
from vtt_bridge.safety.losses import Losses
from vtt_bridge.safety.salvage import salvage

_PUT_BACK = (
    "The journal was deleted or replaced while the bridge ran. The bridge still had it open, and"
    " has put it back whole, so you need no backup. Stop the bridge before you move its files."
)
_EMPTIED = "Something emptied the journal while the bridge ran."

_log = logging.getLogger(__name__)


def repair(data: Path) -> None:
    """Its caller has sole use of the folder, and does not have the journal open."""
    journal = data / FILE_NAME
    _log.warning("The journal is damaged. Repairing it takes about a second for 1,000 rolls.")
    with drafted(journal) as draft:
        found = _salvaged(journal, draft)
        if not (found or automatic_backups(data)) or find_damage(draft):
            raise StorageError(f"{journal} cannot be used, and was left as it is: it is damaged")
        kept = _set_aside(journal)
    if not found:
        note_incident(data, f"The journal was damaged past repair, and is kept as {kept}.")
        return
    hurt = [losses for losses in found if losses]
    lead = "The journal was damaged, and has been repaired" + ", with nothing lost" * (not hurt)
    note_incident(data, f"{lead}. The damaged file is kept as {kept}.")
    for losses in hurt:
        note_incident(data, f"Table {losses.table.name}: {losses}", losses.table.uid)


def put_back(db: sqlite3.Connection, data: Path) -> None:
    """From the connection that still has the deleted file open. It is closed."""
    make_private(data)
    journal = data / FILE_NAME
    with drafted(journal) as draft:
        with closing(db), closing(sqlite3.connect(draft)) as copy:
            db.backup(copy)
        _set_aside(journal)
    note_incident(data, _PUT_BACK)


def give_up_on(db: sqlite3.Connection, data: Path) -> None:
    """An emptied journal. Closing it writes its last few pages back, which would pass for it."""
    db.close()
    _set_aside(data / FILE_NAME)
    note_incident(data, _EMPTIED)


@contextmanager
def what_is_sound(journal: Path) -> Iterator[tuple[Path, list[Losses]]]:
    """A repaired copy, for as long as it is needed. The journal is left as it is."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, FILE_NAME)
        yield copy, _salvaged(journal, copy)


@contextmanager
def reading_around_damage(journal: Path) -> Iterator[sqlite3.Connection]:
    if not find_damage(journal):
        catalogue_for_a_reader(journal)
        with reading(journal) as db:
            yield db
        return
    _log.warning(
        "Warning: the journal is damaged, so this reads all of it that is sound."
        " `vtt-bridge check` says what is hurt."
    )
    with what_is_sound(journal) as (copy, _), reading(copy) as db:
        yield db


def _salvaged(journal: Path, to: Path) -> list[Losses]:
    try:
        return salvage(journal, to)
    except sqlite3.Error as error:
        raise not_written(to, error) from None


def _set_aside(journal: Path) -> str:
    """With the files that SQLite keeps beside it, which must not meet another journal."""
    names = (f"journal-set-aside-{time.strftime('%Y-%m-%d')}-{n}.sqlite3" for n in count(1))
    name = next(name for name in names if not any(journal.parent.glob(f"{name}*")))
    for suffix in ("", "-wal", "-shm"):
        if (file := Path(f"{journal}{suffix}")).exists():
            file.rename(journal.with_name(name + suffix))
    return name
