"""Every row that can still be read from a damaged journal, sorted into a scratch one."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from vtt_bridge.journal.database import connect_to_read
from vtt_bridge.journal.schema import create_schema
from vtt_bridge.safety.pages import cells
from vtt_bridge.safety.soundness import ROW_TESTS, holds, keep_sound_rows

# A page doesn't say whose it is, so a row is known by its columns' types: null, integer, float,
# string or bytes. An r stands before a row that has a rowid.
_SHAPES = re.compile(
    """
    (?P<entries> rnii.{11}) | (?P<tables> rnsss) | (?P<packs> rss) | (?P<library> risssss)
    | (?P<own_packs> risis[sn]) | (?P<states> iis) | (?P<fights> ii[fi][sn])
    | (?P<facts> iiis[fi][sn]{3}[in]{2}s) | (?P<moments> isi[sn]s[in]{2}b) | (?P<name> si)
    """,
    re.VERBOSE,
)
_LETTERS = {type(None): "n", int: "i", float: "f", str: "s", bytes: "b"}
_UNNUMBERED = ("states", "library", "own_packs")  # nothing shows a gap in these
_DIGEST = re.compile(r"[0-9a-f]{32}")


class Remains(NamedTuple):
    db: sqlite3.Connection
    names: dict[int, str]  # of the tables, from their index
    incomplete: set[str]  # those that may have lost rows without a trace


@contextmanager
def remains_of(journal: Path, scratch: Path) -> Iterator[Remains]:
    """`scratch` is an empty folder."""
    with closing(sqlite3.connect(scratch / "remains")) as db:
        create_schema(db)
        found = Remains(db, {}, _incomplete(journal))
        for rowid, row in cells(_with_its_last_writes(journal, scratch / "whole")):
            shape = "r" * (rowid is not None) + "".join(_LETTERS[type(each)] for each in row)
            if known := _SHAPES.fullmatch(shape):
                _keep(found, known.lastgroup or "", (rowid, *row[1:]) if row[0] is None else row)
        db.execute("CREATE INDEX by_seq ON entries (table_id, seq)")
        db.execute("CREATE INDEX moments_by_seq ON moments (table_id, seq)")
        yield found


def _keep(found: Remains, kind: str, row: tuple[Any, ...]) -> None:
    if kind == "name":
        if not _DIGEST.fullmatch(row[0]):  # the index of packs has that shape too
            found.names[row[1]] = row[0]
    else:
        keep_sound_rows(found.db, kind, [row])


def _with_its_last_writes(journal: Path, copy: Path) -> Path:
    """They are in the file beside it. SQLite copies damaged pages, unless the first is one."""
    with suppress(sqlite3.DatabaseError), closing(connect_to_read(journal)) as db:
        db.execute("PRAGMA writable_schema = ON")  # or it refuses a file that was cut short
        with closing(sqlite3.connect(copy)) as whole:
            db.backup(whole)
        if copy.stat().st_size >= journal.stat().st_size:  # the first page may misstate its size
            return copy
    return journal


def _incomplete(journal: Path) -> set[str]:
    def is_whole(name: str) -> bool:
        with closing(connect_to_read(journal)) as db:
            rows = db.execute(f"SELECT * FROM {name}")
            return all(name not in ROW_TESTS or ROW_TESTS[name](*row) for row in rows)

    # Either of these shows how many entries there were.
    has_its_end = holds(is_whole, "entries ORDER BY entry DESC LIMIT 1") or holds(is_whole, "facts")
    hurt = {name for name in _UNNUMBERED if not holds(is_whole, name)}
    return hurt if has_its_end else hurt | {"entries"}
