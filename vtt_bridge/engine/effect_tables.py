"""The GM's own critical and fumble tables."""

import re

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.attack_roll import Strike
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.working import Working
from vtt_bridge.errors import InvalidError, quoted

_NUMBERED = re.compile(r"(?s)\s*([0-9]{1,3})(?:\s*[-–—]\s*([0-9]{1,3}))?\s*:\s*(.*)")


def by_face(entries: tuple[str, ...]) -> list[str]:
    """The entry for each face of the table's die. Entries may begin with faces: "1-50: A scar"."""
    if not any(map(_NUMBERED.fullmatch, entries)):
        return list(entries)
    faces: list[str] = []
    for entry in entries:
        numbered = _NUMBERED.fullmatch(entry)
        first, last = (
            (_face(numbered[1]), _face(numbered[2] or numbered[1])) if numbered else (0, 0)
        )
        if not numbered or first != len(faces) + 1 or last < first:
            start = len(faces) + 1
            raise ValueError(f"{quoted(entry)} should begin '{start}:' or '{start}-…:'")
        faces += [numbered[3]] * (last - first + 1)
    return faces


def table_entry(blow: Blow, struck: Strike, pack: Pack, dice: Dice, working: Working) -> str:
    """What the table for the blow's first damage type says of a critical, or of a natural 1."""
    if not struck.critical and (struck.hit or struck.natural != 1):
        return ""
    tables = pack.rules_for(blow.target, blow.damage[0].type if blow.damage else "untyped").tables
    name = "critical" if struck.critical else "fumble"
    if not (faces := by_face(getattr(tables, name))):
        return ""
    face = blow.rolled.table or dice.roll(f"{name}.d{len(faces)}", len(faces))
    if face > len(faces):
        raise InvalidError(f"rolled.table: the {name} table is rolled on a d{len(faces)}")
    entry = f"{name.capitalize()} table, {face} on d{len(faces)}: {faces[face - 1]}"
    working.house(f"tables.{name}", entry)
    return entry


def _face(digits: str) -> int:
    return 100 if digits == "00" else int(digits)
