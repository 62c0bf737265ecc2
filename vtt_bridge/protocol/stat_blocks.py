"""What the reader makes of a pasted text or of a file, as the protocol gives it."""

from collections.abc import Callable
from typing import NamedTuple

from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.printed.creatures import read_creatures, readings_of, text_of
from vtt_bridge.protocol import library
from vtt_bridge.protocol.codec import to_bytes
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.library import Block
from vtt_bridge.schema.faults import reason_of


class File(NamedTuple):
    blocks: list[Block]
    unread: list[str]


def answer_stat_block(text: str) -> Message:
    readings = read_creatures(text)
    shown = library.fitting(len(to_bytes((each.keys, *2 * [each.unread]))) for each in readings)
    unread = [sentence for each in readings[:shown] for sentence in each.unread]
    if shown < len(readings):
        unread.append(
            f"Only the first {shown} of these {len(readings)} fit in one answer. Paste fewer at a"
            " time, or import them as a file."
        )
    blocks = [Block(each.keys, list(each.unread)) for each in readings[:shown] if each.keys]
    return library.listed(blocks) | {"unread": unread}


def read_file(data: bytes, progress: Callable[[int, int], None]) -> File:
    """A creature that a library can't keep is named among the unread."""
    if len(data) > library.LARGEST_FILE:
        raise library.too_large()
    file = File([], [])
    for number, (reading, done, total) in enumerate(readings_of(text_of(data)), start=1):
        if number > library.MOST_CREATURES:
            raise library.too_many()
        progress(done, total)
        file.unread.extend(reading.unread)
        if reading.keys:
            try:
                file.blocks.append(library.checked(reading.keys, reading.unread))
            except InvalidError as refusal:
                name = reading.keys.get("name")
                who = quoted(name) if name else f"Creature {number} of the file"
                file.unread.append(f"{who} was left out ({reason_of(refusal)}).")
    return file
