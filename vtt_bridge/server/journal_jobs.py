"""A worker's jobs on whole tables. Only the server, or its owner, can ask for those in `JOBS`."""

import os
import sys
from base64 import b64encode
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from vtt_bridge.files import PRIVATE_FOLDER
from vtt_bridge.journal.backup import Progress, back_up, name_in, restore
from vtt_bridge.journal.database import file_of, reading, reopen_journal
from vtt_bridge.journal.folder import TEMPORARY
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.removal import clear_leftovers
from vtt_bridge.journal.tables import all_tables, free_name, table_named
from vtt_bridge.protocol.frames import Message
from vtt_bridge.safety.automatic_backups import back_up_what_has_changed, remove_after_a_backup
from vtt_bridge.safety.damage import find_damage
from vtt_bridge.settings.pack_choices import restored_pack_notice

_PIECE = 150_000  # bytes


def backup_in_pieces(log: Log, report: Callable[[Message], None]) -> Message:
    [table] = [each for each in all_tables(log.db) if each.id == log.table_id]
    (folder := file_of(log.db).with_name(TEMPORARY)).mkdir(PRIVATE_FOLDER, exist_ok=True)
    with TemporaryDirectory(dir=folder) as own:
        file = Path(own, "table.backup")
        back_up(log.db, table, file, lambda done, total: report(_progress(done, 2 * total)))
        size = file.stat().st_size
        with file.open("rb") as made:
            while piece := made.read(_PIECE):
                report(
                    _progress(size + made.tell(), 2 * size) | {"data": b64encode(piece).decode()}
                )
    return {"bytes": size}


def _progress(done: int, total: int) -> Message:
    return {"done": done, "total": total, "text": ""}


def _check(journal: Path, _job: Message, progress: Progress) -> Message:
    _run_in_the_background()
    return {"damage": find_damage(journal, thorough=True, progress=progress)}


def _back_up(journal: Path, job: Message, progress: Progress) -> Message:
    _run_in_the_background()
    with closing(reopen_journal(journal)) as db:
        clear_leftovers(db)
    with reading(journal) as db:
        back_up_what_has_changed(db, progress, renews_the_damaged=job["is_first"])
    return {}


def _restore(journal: Path, job: Message, progress: Progress) -> Message:
    file = Path(job["path"])
    with closing(reopen_journal(journal)) as db:
        name = job["name"] or free_name(db, name_in(file))
        restore(db, file, name, progress)
        return {"name": name, "notice": restored_pack_notice(Log(db, table_named(db, name).id))}


def _remove(journal: Path, job: Message, progress: Progress) -> Message:
    with closing(reopen_journal(journal)) as db:
        return {"backup": str(remove_after_a_backup(db, job["name"], progress))}


def _run_in_the_background() -> None:
    if hasattr(os, "nice"):  # on Windows, the server starts it with a low priority
        os.nice(5)
    Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """SQLite's check of a long journal writes nothing for minutes, and so wouldn't notice."""
    os.read(sys.stdin.fileno(), 1)  # this worker gets no second job
    os._exit(1)


JOBS: dict[str, Callable[[Path, Message, Progress], Message]] = {
    "check": _check,
    "back_up": _back_up,
    "restore": _restore,
    "remove": _remove,
}
