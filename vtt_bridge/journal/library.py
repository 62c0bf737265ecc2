"""A table's library of creatures. Whoever changes it holds the transaction."""

import hashlib
import sqlite3
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import orjson
from attrs import frozen

from vtt_bridge.protocol import library
from vtt_bridge.protocol.codec import to_json
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.library import Block

_PUT = "INSERT OR REPLACE INTO library VALUES (?, ?, ?, ?, ?, ?)"
_SEARCH = """
    SELECT name, creature, unread FROM library WHERE rowid IN (
        SELECT rowid FROM library WHERE table_id = ?1
        AND NOT EXISTS (SELECT 1 FROM json_each(?4) WHERE NOT instr(folded, value))
        ORDER BY instr(folded, ?2) != 1, folded LIMIT ?3
    ) ORDER BY instr(folded, ?2) != 1, folded
"""
LONGEST_STEM = 240  # a name is up to 256 characters, with its number


class Row(NamedTuple):
    """Plain text, so that a worker can make it and the writer only has to store it."""

    folded: str
    name: str
    digest: str
    creature: str
    unread: str


def row_of(block: Block) -> Row:
    keys = block.keys.copy()
    digest = hashlib.sha256(orjson.dumps(keys, option=orjson.OPT_SORT_KEYS)).hexdigest()[:32]
    name = keys.pop("name")
    return Row(folded(name), name, digest, to_json(keys), to_json(block.unread))


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).replace("’", "'").casefold().split())


@frozen
class Library:
    db: sqlite3.Connection
    table_id: int

    def count(self) -> int:
        size: int = self._rows("SELECT count(*) FROM library WHERE table_id = ?").fetchone()[0]
        return size

    def names(self) -> dict[str, str]:
        """By their folded form."""
        return dict(self._rows("SELECT folded, name FROM library WHERE table_id = ?"))

    def search(self, name: str, limit: int) -> Iterable[Block]:
        """Its words may come in any order. Those that begin with it, as it does, come first."""
        words = to_json(folded(name).split())
        for found, creature, unread in self._rows(_SEARCH, folded(name), limit, words):
            yield Block({"name": found} | orjson.loads(creature), orjson.loads(unread))

    def change(self, put: Sequence[Block], remove: Sequence[str]) -> Message:
        rows, gone = [row_of(block) for block in put], {folded(name) for name in remove}
        new = {row.folded for row in rows}
        query = "SELECT 1 FROM library WHERE table_id = ? AND folded = ?"
        displaced = sum(bool(self._rows(query, name).fetchone()) for name in new | gone)
        size = self.count() - displaced + len(new)
        if new and size > library.MOST_CREATURES:
            raise library.too_many()
        for name in gone:
            self._rows("DELETE FROM library WHERE table_id = ? AND folded = ?", name)
        self._put(rows)
        return {"count": size}

    def take_in(self, rows: Sequence[Row]) -> Message:
        """Adds those that it doesn't have, and numbers one whose name is taken."""
        digests = dict(self._rows("SELECT folded, digest FROM library WHERE table_id = ?"))
        known, new = set(digests.values()), []
        numbers: dict[str, count[int]] = {}
        for row in rows:
            if row.digest in known:
                continue
            stem = row.name[:LONGEST_STEM]
            while row.folded in digests:
                name = f"{stem} ({next(numbers.setdefault(folded(stem), count(2)))})"
                row = row._replace(folded=folded(name), name=name)
            digests[row.folded] = row.digest
            known.add(row.digest)
            new.append(row)
        if new and len(digests) > library.MOST_CREATURES:
            raise library.too_many()
        self._put(new)
        return {"count": len(digests), "added": len(new), "known": len(rows) - len(new)}

    def _put(self, rows: list[Row]) -> None:
        self.db.executemany(_PUT, [(self.table_id, *row) for row in rows])

    def _rows(self, query: str, *values: object) -> sqlite3.Cursor:
        return self.db.execute(query, (self.table_id, *values))
