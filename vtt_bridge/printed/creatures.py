"""Every creature of a pasted text or of a file."""

from collections.abc import Callable

import charset_normalizer

from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.printed.blocks import blocks_in
from vtt_bridge.printed.layout import tidied
from vtt_bridge.printed.spreadsheet import SPILLED, Row, block_of, rows_of
from vtt_bridge.printed.stat_block import Reading, read_block

_NOTHING = "No stat block was found. One needs a few numbers, as in “Orc: AC 13, hp 5, Fort +3”."


def read_creatures(text: str, progress: Callable[[int, int], None] | None = None) -> list[Reading]:
    """`progress` is told how many are done, and of how many."""
    rows = rows_of(text)
    blocks = blocks_in(tidied(text)) if rows is None else []
    readings = []
    for reading in map(_read_row, rows) if rows else map(read_block, blocks):
        readings.append(reading)
        if progress:
            progress(len(readings), len(rows or blocks))
    return readings if any(map(any, readings)) else [Reading(None, [_NOTHING])]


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
