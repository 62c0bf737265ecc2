"""What one message adds to the journal, and its compressed body."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Literal, NamedTuple

import orjson
from attrs import define, field
from zstandard import ZstdCompressionDict, ZstdCompressor, ZstdDecompressor

from vtt_bridge.engine.creature import Creature
from vtt_bridge.journal.moment import Moment
from vtt_bridge.journal.record import Part, Record
from vtt_bridge.journal.record_format import read_record, stored_moment, stored_record
from vtt_bridge.protocol.codec import to_bytes
from vtt_bridge.protocol.frames import Message, json_of

# What a command did to its event. Holding a correction does nothing yet.
Did = Literal["approved", "amended", "answered", "withdrawn", "undone"]

# Text that entries have in common. It is part of format 2: no body can be read without it.
_COMMON = ZstdCompressionDict(files("vtt_bridge.journal").joinpath("common.bin").read_bytes())
compress = ZstdCompressor(-2, dict_data=_COMMON, write_checksum=True).compress
_decompress = ZstdDecompressor(dict_data=_COMMON).decompress


@define
class Entry:
    seq: int
    at: float
    message: Message
    outcome: Message
    pack: str
    marks: str
    record: Record | None = None
    parties: dict[str, bool] = field(factory=dict)  # by id: whether it was a target
    about: str | None = None
    did: Did | None = None
    pending: str | None = None
    fight: int | None = None
    round: int | None = None
    moments: Sequence[Moment] = ()
    edited: tuple[Creature | None, Creature | None] | None = None  # a sheet before and after


def what_it_did(command: str, old: Part, new: Part) -> Did | None:
    if not new.latest:
        return "undone"
    if new.holds_a_correction or (command == "approve" and new.holds):
        return None
    if command in ("withdraw", "save"):
        return "withdrawn" if command == "withdraw" else "answered"
    return "amended" if command == "amend" or old.holds_a_correction else "approved"


def what_it_did_to_all(command: str, done: list[tuple[Part, Part]], record: Record) -> Did | None:
    """`done` has each part that it was about, before and after. Undoing only some amends."""
    did = next(filter(None, (what_it_did(command, *pair) for pair in done)), None)
    return "amended" if did == "undone" and record.remains else did


class Body(NamedTuple):
    """An entry's lines of JSON, so that a reader parses only what it needs."""

    message: bytes  # as it was received
    outcome: bytes  # as it was sent
    record: bytes
    edited: bytes
    moments: list[bytes]

    @classmethod
    def unpacked(cls, packed: bytes) -> "Body":
        message, outcome, record, edited, *moments = _decompress(packed).split(b"\n")
        return cls(message, outcome, record, edited, moments)

    def read_record(self) -> Record:
        return read_record(orjson.loads(self.record))


def lines_of(entry: Entry) -> bytes:
    """Its body, yet to be compressed."""
    record = entry.record and stored_record(entry.record)
    lines = [
        to_bytes(entry.message),
        json_of(entry.outcome),
        to_bytes(record),
        to_bytes(entry.edited),
    ]
    return b"\n".join(lines + [to_bytes(stored_moment(moment)) for moment in entry.moments])
