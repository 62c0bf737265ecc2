"""Notices a journal that is sound but has gone backwards: its end is lost, or it is an old copy."""

import json
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vtt_bridge.errors import StorageError
from vtt_bridge.files import write_private
from vtt_bridge.journal.folder import SEQS
from vtt_bridge.journal.incidents import note_incident
from vtt_bridge.journal.tables import TableRow, all_tables
from vtt_bridge.safety.automatic_backups import Backup, latest_backups

_SEQS = """
    SELECT table_id, max(seq) FROM (
        SELECT id AS table_id, (SELECT max(seq) FROM facts WHERE table_id = tables.id) AS seq
        FROM tables
        UNION ALL SELECT table_id, seq FROM entries WHERE entry > (SELECT up_to FROM catalogued)
    ) GROUP BY table_id
"""


class Setback(NamedTuple):
    table: TableRow
    missing: int
    backup: Backup | None  # one that has some of them

    def __str__(self) -> str:
        what = f"the last {self.missing:,} entries" if self.missing > 1 else "the last entry"
        remedy = "Check the hit points and the turn."
        if self.backup:
            remedy = f"The automatic backup of {self.backup.when} has more: restore it in Setup."
        return (
            f"Table {self.table.name} has lost {what} of its history, through damage or because"
            f" an older journal was put in this one's place. {remedy}"
        )


def seqs_by_uid(db: sqlite3.Connection) -> dict[str, int]:
    seqs = dict(db.execute(_SEQS))
    return {table.uid: seqs[table.id] or 0 for table in all_tables(db)}


def keep_seqs(data: Path, seqs: dict[str, int]) -> None:
    """Beside the journal, as nothing inside it can tell what it once had."""
    with suppress(StorageError):
        write_private(data / SEQS, json.dumps(seqs))


def setbacks(db: sqlite3.Connection, data: Path) -> list[Setback]:
    reached: dict[str, int] = {}
    with suppress(OSError, ValueError):
        reached = json.loads((data / SEQS).read_bytes())
    backups = {uid: (each, each.outcomes() or 0) for uid, each in latest_backups(data).items()}
    tables, seqs, found = all_tables(db), seqs_by_uid(db), []  # last, as play may be going on
    for table in tables:
        backup, in_it = backups.get(table.uid, (None, 0))
        if (missing := max(in_it, reached.get(table.uid, 0)) - seqs[table.uid]) > 0:
            found.append(Setback(table, missing, backup if in_it > seqs[table.uid] else None))
    return found


def tell_of_setbacks(db: sqlite3.Connection, data: Path) -> None:
    """The GM may have meant it, so nothing is restored unasked."""
    for setback in setbacks(db, data):
        if setback.backup:
            setback.backup.keep_for_good()
        note_incident(data, str(setback), setback.table.uid)
    keep_seqs(data, seqs_by_uid(db))
