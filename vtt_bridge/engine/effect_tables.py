"""The GM's own critical and fumble tables."""

import re
from collections.abc import Sequence

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.strike import Strike
from vtt_bridge.engine.working import Working
from vtt_bridge.errors import InvalidError, quoted

_ANYONE = Creature(id="")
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


def table_entry(blow: Blow, struck: Strike, pack: Pack, dice: Dice, working: Working) -> str:
    """What the table for its attacker, or its first damage type, says of a critical or a fumble."""
    if not (struck.critical or struck.is_a_fumble):
        return ""
    attacker = blow.attacker_sheet or blow.attacker or _ANYONE
    tables = pack.rules_for(attacker, blow.damage[0].type if blow.damage else "untyped").tables
    name = "critical" if struck.critical else "fumble"
    if not (rows := faces_of(getattr(tables, name))):
        return ""
    sides = rows[-1][1]
    face = blow.rolled.table or dice.roll(f"{name}.d{sides}", sides)
    if face > sides:
        raise InvalidError(f"rolled.table: the {name} table is rolled on a d{sides}")
    text = next(text for _, high, text in rows if face <= high)
    entry = f"{name.capitalize()} table, {face} on d{sides}: {text}"
    working.house(f"tables.{name}", entry)
    return entry


def _face(digits: str) -> int:
    return 100 if digits == "00" else int(digits)
