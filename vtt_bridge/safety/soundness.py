"""Whether one stored row is as it was written, so far as that can be told."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import orjson

from vtt_bridge.journal.entry import Body
from vtt_bridge.journal.library import LONGEST_STEM, Row, folded, row_of
from vtt_bridge.journal.log import CHECKSUM, with_its_checksum
from vtt_bridge.journal.packs import digest_of
from vtt_bridge.packs.own import with_plain_line_ends
from vtt_bridge.protocol.codec import load
from vtt_bridge.protocol.library import Block
from vtt_bridge.settings.state import TableState

REPLACES = "replaces"  # a key of a pack that a repair has put in a lost one's place


class EntryRow(NamedTuple):
    entry: int | None
    table_id: int
    seq: int
    id: str
    at: float
    about: str | None
    did: str | None
    pending: str | None
    fight: int | None
    round: int | None
    marks: str
    parties: str
    pack: str
    body: bytes


def holds(test: Callable[..., object], *values: object) -> bool:
    """Damage can make any reader fail in any way."""
    try:
        return bool(test(*values))
    except Exception:
        return False


def is_sound_entry(row: EntryRow) -> bool:
    """The body has a checksum, and vouches for the columns that repeat it."""
    body = Body.unpacked(row.body)
    outcome = orjson.loads(body.outcome)
    told = [outcome[key] for key in ("seq", "id", "at", "pending")]
    return (
        told == [row.seq, row.id, row.at, row.pending]
        and isinstance(orjson.loads(row.parties), dict)
        and (row.about is None or orjson.dumps(row.about) in body.message)
    )


def is_sound_pack(digest: str, document: str) -> bool:
    return digest == digest_of(document) or digest == json.loads(document)[REPLACES]


def is_sound_state(_table_id: int, _seq: int, state: str) -> bool:
    is_as_written = "checksum" not in json.loads(state) or state == with_its_checksum(
        state.rpartition(CHECKSUM)[0]
    )
    return is_as_written and bool(load(state, TableState).pack)


def is_sound_creature(_table_id: int, *columns: str) -> bool:
    """Its digest is from before any number was put to its name, or cut that short."""
    row = Row(*columns)
    keys, unread = orjson.loads(row.creature), orjson.loads(row.unread)
    names = row.name, row.name.rpartition(" (")[0]
    digests = [row_of(Block(keys | {"name": name}, unread)).digest for name in names]
    return row.folded == folded(row.name) and (
        row.digest in digests or len(row.name) > LONGEST_STEM
    )


def saved_text(packed: bytes) -> str | None:
    """Of the pack that an entry saved."""
    pack = orjson.loads(Body.unpacked(packed).message).get("pack")
    return with_plain_line_ends(pack["text"]) if pack else None


ROW_TESTS: dict[str, Callable[..., bool]] = {
    "packs": is_sound_pack,
    "states": is_sound_state,
    "library": is_sound_creature,
}


def keep_sound_rows(db: sqlite3.Connection, name: str, rows: Iterable[Sequence[object]]) -> None:
    """One that is there already stays as it is."""
    for row in rows:
        if name not in ROW_TESTS or holds(ROW_TESTS[name], *row):
            db.execute(f"INSERT OR IGNORE INTO {name} VALUES ({', '.join('?' * len(row))})", row)
