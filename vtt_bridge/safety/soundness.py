"""Whether one stored row is as it was written, so far as that can be told."""

import json
from collections.abc import Callable
from typing import NamedTuple

import orjson

from vtt_bridge.journal.entry import Body
from vtt_bridge.journal.library import folded
from vtt_bridge.journal.packs import digest_of
from vtt_bridge.protocol.codec import load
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
    return bool(load(state, TableState).pack)


def is_sound_creature(_table_id: int, key: str, name: str, _digest: str, *texts: str) -> bool:
    return key == folded(name) and [type(orjson.loads(text)) for text in texts] == [dict, list]


ROW_TESTS: dict[str, Callable[..., bool]] = {
    "packs": is_sound_pack,
    "states": is_sound_state,
    "library": is_sound_creature,
}
