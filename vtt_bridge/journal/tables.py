"""The tables of a journal, and their keys. A key is stored only as its hash."""

import hashlib
import hmac
import re
import secrets
import sqlite3
from collections.abc import Callable
from itertools import count

from attrs import frozen

from vtt_bridge.errors import InvalidError, NotFoundError, quoted, suggestion

IS_SHOWN = "name NOT LIKE '.%'"  # a table is hidden by its name: see removal.py
# The ids at the sample fight's table begin so, which tells it from a GM's own, as in the console.
SAMPLE_MARK = "sample-fight."
IS_THE_SAMPLE = f"""
    EXISTS (SELECT 1 FROM facts WHERE table_id = tables.id AND seq = 1 AND id GLOB '{SAMPLE_MARK}*')
"""

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")

# The entries after the catalogue's mark may not be among its facts yet.
_OVERVIEW = """
    SELECT json_extract(document, '$.name'), json_extract(document, '$.book_name'), max(
        (SELECT coalesce(max(seq), 0) FROM facts WHERE table_id = ?1),
        (SELECT coalesce(max(seq), 0) FROM entries
            WHERE entry > (SELECT up_to FROM catalogued) AND table_id = ?1)
    ) FROM states JOIN packs ON digest = json_extract(state, '$.pack')
    WHERE table_id = ?1 ORDER BY seq DESC LIMIT 1
"""


@frozen
class TableRow:
    id: int
    name: str
    key_hash: str
    uid: str


def add_table(db: sqlite3.Connection, name: str) -> tuple[TableRow, str]:
    """A new table and its key, which is never seen again."""
    check_new_name(db, name)
    db.execute("INSERT INTO tables VALUES (NULL, ?, '', ?)", (name, secrets.token_hex(8)))
    key = replace_key(db, name)
    return table_named(db, name), key


def check_new_name(db: sqlite3.Connection, name: str) -> None:
    if not is_a_name(name):
        raise InvalidError(
            f"{quoted(name)} cannot name a table: it goes in an address, so use up to 64 letters"
            " from a to z, digits, - and _"
        )
    if _find(db, name):
        raise InvalidError(f"There is a table named {name!r} already")


def is_a_name(name: str) -> bool:
    """A hidden table's is not: see `removal.py`."""
    return bool(_NAME.fullmatch(name))


def free_name(db: sqlite3.Connection, wanted: str) -> str:
    names = (f"{wanted[:60]}-{number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if not _find(db, name))


def replace_key(db: sqlite3.Connection, name: str) -> str:
    key = secrets.token_hex(16)
    table = table_named(db, name)
    db.execute("UPDATE tables SET key_hash = ? WHERE id = ?", (_hashed(key), table.id))
    return key


def all_tables(db: sqlite3.Connection) -> list[TableRow]:
    tables = (TableRow(*row) for row in db.execute("SELECT * FROM tables"))
    return [table for table in tables if is_a_name(table.name)]


def overview(db: sqlite3.Connection, table: TableRow) -> tuple[str, str, int]:
    """Its pack, its book and how many outcomes it has, without loading it."""
    pack, book, outcomes = db.execute(_OVERVIEW, (table.id,)).fetchone()
    return pack, book, outcomes


def campaigns(db: sqlite3.Connection) -> list[TableRow]:
    """All but the sample fight's."""
    tables = (
        TableRow(*row) for row in db.execute(f"SELECT * FROM tables WHERE NOT {IS_THE_SAMPLE}")
    )
    return [table for table in tables if is_a_name(table.name)]


def table_named(db: sqlite3.Connection, name: str) -> TableRow:
    if table := _find(db, name):
        return table
    hint = suggestion(name, (table.name for table in all_tables(db)), most=3)
    raise NotFoundError(f"There is no table named {quoted(name)}{hint}")


def admit(
    db: sqlite3.Connection, name: str, key: str, second_key: Callable[[TableRow], str]
) -> TableRow | None:
    """The table, if this is one of its keys. An unknown one costs the same work as a wrong key."""
    table = _find(db, name)
    known = table or TableRow(0, name, "-" * 64, "")
    hashes = known.key_hash, _hashed(second_key(known))
    fits = [hmac.compare_digest(_hashed(key).encode(), each.encode()) for each in hashes]
    return table if any(fits) else None


def _find(db: sqlite3.Connection, name: str) -> TableRow | None:
    if not is_a_name(name):
        return None
    row = db.execute("SELECT * FROM tables WHERE name = ?", (name,)).fetchone()
    return TableRow(*row) if row else None


def _hashed(key: str) -> str:
    """A key is 128 random bits, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(key.encode()).hexdigest()
