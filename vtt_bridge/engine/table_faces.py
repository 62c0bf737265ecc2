"""Which faces of the die each entry of a GM's table takes."""

import re
from collections.abc import Sequence

from vtt_bridge.errors import quoted

_NUMBERED = re.compile(r"(?s)\s*([0-9]{1,3})(?:\s*[-–—]\s*([0-9]{1,3}))?\s*:\s*(.*)")


def faces_of(entries: Sequence[str], *, is_from_1: bool = True) -> list[tuple[int, int, str]]:
    """Each entry's lowest and highest face, and its text, as from "1-50: A scar"."""
    found = [_NUMBERED.fullmatch(entry) for entry in entries]
    if not any(found):
        return [(face, face, entry) for face, entry in enumerate(entries, start=1)]
    rows, start = [], 1 if is_from_1 or not found[0] else _face(found[0][1])
    for entry, numbered in zip(entries, found, strict=True):
        low, high = (_face(numbered[1]), _face(numbered[2] or numbered[1])) if numbered else (0, 0)
        if not numbered or low != start or high < low:
            raise ValueError(f"{quoted(entry)} should begin '{start}:' or '{start}-…:'")
        rows.append((low, high, numbered[3]))
        start = high + 1
    return rows


def _face(digits: str) -> int:
    return 100 if digits == "00" else int(digits)
