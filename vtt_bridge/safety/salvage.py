"""Makes a new journal of all that is sound in a damaged one, filling gaps from the backups."""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import astuple, define, evolve

from vtt_bridge.errors import StorageError
from vtt_bridge.journal.catalogue import catalogue
from vtt_bridge.journal.database import reading
from vtt_bridge.journal.folder import PACKS
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.packs import is_kept
from vtt_bridge.journal.schema import create_schema
from vtt_bridge.journal.tables import TableRow, free_name, is_a_name
from vtt_bridge.protocol.codec import load
from vtt_bridge.safety import stand_ins
from vtt_bridge.safety.automatic_backups import Backup, automatic_backups
from vtt_bridge.safety.losses import Losses
from vtt_bridge.safety.remains import Remains, remains_of
from vtt_bridge.safety.soundness import (
    EntryRow,
    holds,
    is_sound_entry,
    keep_sound_rows,
    saved_text,
)
from vtt_bridge.settings.state import TableState

_AT = "WHERE table_id = ? AND seq = ?"
_AS_STORED = f"SELECT * FROM entries {_AT}"
_AS_INDEXED = """
    SELECT entry, f.table_id, f.seq, f.id, f.at, f.about, f.did, f.pending, f.fight, f.round,
        coalesce(e.marks, ''), parties, pack, body
    FROM facts AS f LEFT JOIN entries AS e USING (entry) WHERE f.table_id = ? AND f.seq = ?
"""
_IN_A_BACKUP = "SELECT e.* FROM facts JOIN entries AS e USING (entry, table_id, seq) " + _AT
# One entry alone may have a damaged table_id.
_TABLE_IDS = """
    SELECT id FROM tables UNION SELECT table_id FROM states
    UNION SELECT table_id FROM entries GROUP BY table_id HAVING count(*) > 1 ORDER BY 1
"""
_FIGHTS_OF_ENTRIES = """
    INSERT INTO fights SELECT table_id, seq, at, NULL FROM entries
    WHERE (table_id, seq) IN (SELECT table_id, fight FROM entries)
    ON CONFLICT DO UPDATE SET at = excluded.at
"""
_FIGHTS_WITHOUT_ENTRIES = """
    DELETE FROM fights WHERE (table_id, seq) NOT IN
        (SELECT table_id, fight FROM entries WHERE fight NOT NULL AND about IS NULL)
"""
_PACKS_AS_SAVED = """
    UPDATE own_packs AS p SET text = coalesce((
        SELECT saved_text(body) FROM facts AS f JOIN entries USING (entry)
        WHERE (f.table_id, f.seq) = (p.table_id, p.seq)
    ), text) WHERE text NOT NULL
"""


def salvage(journal: Path, to: Path) -> list[Losses]:
    """`to` is an empty file. There is an item for each table that was found."""
    with (
        TemporaryDirectory(dir=to.parent) as scratch,
        remains_of(journal, Path(scratch)) as remains,
        closing(sqlite3.connect(to, isolation_level=None)) as db,
    ):
        db.execute("BEGIN")
        create_schema(db)
        keep_sound_rows(db, "packs", remains.db.execute("SELECT * FROM packs"))
        backups = automatic_backups(journal.parent)
        found = [
            _Salvage(remains, Log(remains.db, table.id), Log(db, table.id), Losses(table))
            for table in _tables(remains)
        ]
        for each in found:
            taken = {other.losses.table.uid for other in found if other is not each}
            each.carry_out([it for it in backups if it.uid not in taken], journal.with_name(PACKS))
        db.execute(_FIGHTS_OF_ENTRIES)
        db.execute(_FIGHTS_WITHOUT_ENTRIES)
        catalogue(db)
        db.create_function("saved_text", 1, saved_text)
        db.execute(_PACKS_AS_SAVED)
        db.execute("COMMIT")
    return [each.losses for each in found]


def _tables(remains: Remains) -> Iterator[TableRow]:
    """One whose own row is lost has no key, and no uid."""
    for (table_id,) in remains.db.execute(_TABLE_IDS).fetchall():
        row = remains.db.execute("SELECT * FROM tables WHERE id = ?", (table_id,)).fetchone()
        names = [name for name in (row and row[1], remains.names.get(table_id)) if name]
        if names and all(name.startswith(".") for name in names):
            continue
        name = next(filter(is_a_name, names), f"table-{table_id}")
        yield TableRow(table_id, name, *(row[2:] if row else ("", "")))


@define
class _Salvage:
    """Of one table."""

    remains: Remains
    old: Log
    new: Log
    losses: Losses

    def carry_out(self, backups: list[Backup], packs_folder: Path) -> None:
        for name in ("states", "fights", "library", "own_packs"):
            keep_sound_rows(
                self.new.db, name, self.old.rows(f"SELECT * FROM {name} WHERE table_id = ?")
            )
        self.losses.incomplete |= self.remains.incomplete
        table = self.losses.table
        likely = [each for each in backups if table.uid in (each.uid, "")]
        likely.sort(key=lambda each: each.table != table.name)
        if backup := next(filter(self._take_from, likely), None):
            table = evolve(table, name=backup.table, uid=backup.uid)
        table = evolve(table, name=free_name(self.new.db, table.name), uid=table.uid or _random())
        keep_sound_rows(
            self.new.db, "tables", [astuple(evolve(table, key_hash=table.key_hash or _random()))]
        )
        self.losses.table = table
        self._complete_the_settings(packs_folder)
        self._copy_the_entries()

    def _take_from(self, backup: Backup) -> bool:
        """Adds to the remains what they lack, if this backup is of the same story."""
        with suppress(StorageError), reading(backup.file) as db:
            kept = Log(db, 1)
            if not self._agrees_with(
                kept, if_nothing_overlaps=backup.table == self.losses.table.name
            ):
                return False
            for seq in range(1, kept.last_seq() + 1):
                if not self._sound(seq) and (row := _entry(kept, _IN_A_BACKUP, seq)):
                    self._add_to_the_remains(row)
            for name in ("states", "fights", *(self.remains.incomplete - {"entries"})):
                rows = kept.rows(f"SELECT * FROM {name} WHERE table_id = ?")
                keep_sound_rows(self.new.db, name, ((self.new.table_id, *row[1:]) for row in rows))
            keep_sound_rows(self.new.db, "packs", db.execute("SELECT * FROM packs"))
            return True
        return False

    def _agrees_with(self, backup: Log, *, if_nothing_overlaps: bool) -> bool:
        """An older journal that was put back, and played on, has other entries under those seqs."""
        for seq in range(backup.last_seq(), 0, -1):
            if ours := self._sound(seq):
                theirs = _entry(backup, _IN_A_BACKUP, seq)
                return bool(theirs and (theirs.id, theirs.at) == (ours.id, ours.at))
        return if_nothing_overlaps

    def _add_to_the_remains(self, row: EntryRow) -> None:
        if holds(is_sound_entry, row):
            keep_sound_rows(
                self.old.db, "entries", [row._replace(entry=None, table_id=self.old.table_id)]
            )
            self.losses.from_a_backup.append(row.seq)

    def _complete_the_settings(self, packs_folder: Path) -> None:
        query = "SELECT state FROM states WHERE table_id = ? ORDER BY seq"
        states = [load(state, TableState) for (state,) in self.new.rows(query)]
        if not self.new.rows("SELECT 1 FROM states WHERE table_id = ? AND seq = 0").fetchone():
            last = self._sound(self._last_seq())
            states = states or [stand_ins.state_for(self.new, last and last.pack)]
            self.new.keep_state(0, states[0])
            self.losses.incomplete.add("states")
        for state in states:
            if not is_kept(self.new.db, state.pack):
                is_the_same = stand_ins.keep_a_pack_for(self.new, state, packs_folder)
                self.losses.incomplete |= set() if is_the_same else {"packs"}

    def _copy_the_entries(self) -> None:
        at = time.time()
        for seq in range(1, self._last_seq() + 1):
            if not (row := self._sound(seq)):
                row = stand_ins.entry_for(self.old, self._what_is_known_of(seq, at))
                self.losses.lost[seq] = row.at
            if not is_kept(self.new.db, row.pack):
                row = row._replace(pack=self.new.state(TableState, seq).pack)
            keep_sound_rows(self.new.db, "entries", [row._replace(entry=None)])
            at = row.at

    def _what_is_known_of(self, seq: int, at: float) -> EntryRow:
        table_id, pack = self.old.table_id, self.new.state(TableState, seq).pack
        nothing = EntryRow._make([None, table_id, seq, f"lost:{seq}", at, *[None] * 9])
        known = _entry(self.old, _AS_INDEXED, seq) or _entry(self.old, _AS_STORED, seq) or nothing
        return known._replace(pack=pack)

    def _sound(self, seq: int) -> EntryRow | None:
        """The damage may be in a column that its index has too."""
        rows = (
            EntryRow(*row) for way in (_AS_STORED, _AS_INDEXED) for row in self.old.rows(way, seq)
        )
        return next((row for row in rows if holds(is_sound_entry, row)), None)

    def _last_seq(self) -> int:
        """A damaged seq may be any number, so an unsound entry counts only if it follows on."""
        query = "SELECT seq FROM entries WHERE table_id = ? ORDER BY seq DESC"
        last = next((seq for (seq,) in self.old.rows(query) if self._sound(seq)), 0)
        while _entry(self.old, _AS_INDEXED, last + 1) or _entry(self.old, _AS_STORED, last + 1):
            last += 1
        return last


def _random() -> str:
    return secrets.token_hex(8)


def _entry(log: Log, query: str, seq: int) -> EntryRow | None:
    row = log.rows(query, seq).fetchone()
    return EntryRow(*row) if row else None
