"""Every creature of a pasted text or of a file."""

from collections.abc import Callable

import charset_normalizer

from vtt_bridge.errors import InvalidError
from vtt_bridge.printed.blocks import blocks_in
from vtt_bridge.printed.layout import tidied
from vtt_bridge.printed.spreadsheet import block_of, rows_of
from vtt_bridge.printed.stat_block import Reading, read_block

_NOTHING = "No stat block was found. One needs a few numbers, as in “Orc: AC 13, hp 5, Fort +3”."


def read_creatures(text: str, progress: Callable[[int, int], None] | None = None) -> list[Reading]:
    """`progress` is told how many are done, and of how many."""
    rows = rows_of(text)
    blocks = blocks_in(tidied(text)) if rows is None else []
    readings = []
    for block in map(block_of, rows) if rows else blocks:
        readings.append(read_block(block))
        if progress:
            progress(len(readings), len(rows or blocks))
    return readings if any(map(any, readings)) else [Reading(None, [_NOTHING])]


def text_of(data: bytes) -> str:
    found = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if found is None:
        raise InvalidError("This file is not text. Save it as text or as CSV, and try again.")
    return str(found)
