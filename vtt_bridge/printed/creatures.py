"""Every creature of a pasted text or of a file."""

from collections.abc import Iterator

import charset_normalizer

from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.printed.blocks import blocks_in
from vtt_bridge.printed.layout import tidied
from vtt_bridge.printed.spreadsheet import SPILLED, Row, block_of, rows_of
from vtt_bridge.printed.stat_block import Reading, read_block

_NOTHING = "No stat block was found. One needs a few numbers, as in “Orc: AC 13, hp 5, Fort +3”."


def read_creatures(text: str) -> list[Reading]:
    return [reading for reading, _, _ in readings_of(text)]


def readings_of(text: str) -> Iterator[tuple[Reading, int, int]]:
    """Each with how much of the text is done, and of how much. There is always one."""
    found = (each for each in _readings(text) if any(each[0]))
    yield next(found, (Reading(None, [_NOTHING]), 1, 1))
    yield from found


def _readings(text: str) -> Iterator[tuple[Reading, int, int]]:
    if (rows := rows_of(text)) is not None:
        return ((_read_row(row), done, len(rows)) for done, row in enumerate(rows, start=1))
    text = tidied(text)
    return ((read_block(block), done, len(text)) for block, done in blocks_in(text))


def _read_row(row: Row) -> Reading:
    block = block_of(row)
    if SPILLED not in row and (reading := read_block(block)).keys:
        return reading
    why = "more cells than the header" if SPILLED in row else "no numbers"
    return Reading(None, [f"The row of {quoted(block.name)} has {why}, and is left out."])


def text_of(data: bytes) -> str:
    found = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if found is None:
        raise InvalidError("This file is not text. Save it as text or as CSV, and try again.")
    return str(found)
