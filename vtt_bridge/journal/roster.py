"""The part of the catalogue that says who stays on a table's list, however long they are idle."""

import sqlite3
from typing import NamedTuple

import orjson

from vtt_bridge.journal.record_format import Stored

_JOIN = "INSERT INTO roster VALUES (?, ?, ?, 0) ON CONFLICT DO NOTHING"
_UPDATE = """
    UPDATE roster SET stays = NOT stays
    WHERE table_id = ?1 AND creature = ?2 AND stays != (?3 AND (is_added OR ?4))
"""
# Format 2 had no `add`, and nothing could be removed.
_PCS_OF_FORMAT_2 = """
    INSERT INTO roster SELECT table_id, creature, 0, 1 FROM names AS n WHERE 'pc' = (
        SELECT json_extract(CAST(moment AS TEXT), '$.sheet.role') FROM moments
        WHERE table_id = n.table_id AND creature = n.creature ORDER BY seq DESC LIMIT 1
    )
"""

_Key = tuple[int, str]  # a table's id and a creature's


class RosterChanges(NamedTuple):
    sheets: dict[_Key, Stored | None]  # the latest of each
    added: set[_Key]

    def note(self, key: _Key, sheet: Stored | None, message_id: str, message: bytes) -> None:
        self.sheets[key] = sheet
        if key[1].startswith(f"{message_id}:") and orjson.loads(message)["type"] == "add":
            self.added.add(key)

    def keep(self, db: sqlite3.Connection) -> None:
        pcs = {key for key, sheet in self.sheets.items() if sheet and sheet.get("role") == "pc"}
        db.executemany(_JOIN, [(*key, key in self.added) for key in pcs | self.added])
        present = {key for key, sheet in self.sheets.items() if sheet and not sheet.get("removed")}
        db.executemany(_UPDATE, [(*key, key in present, key in pcs) for key in self.sheets])


def list_old_pcs(db: sqlite3.Connection) -> None:
    db.execute(_PCS_OF_FORMAT_2)
