"""d20 Modern's explosives, whose name is enough for their damage and their save."""

import re
from typing import NamedTuple

from vtt_bridge.printed.text import Keys


class Explosive(NamedTuple):
    names: str
    formula: str
    type: str
    dc: int


_FRAGMENTATION = r"frag(?:mentation)?"
_EXPLOSIVES = (
    Explosive(rf"40 ?mm(?: {_FRAGMENTATION})?", "3d6", "slashing", 15),
    Explosive(rf"{_FRAGMENTATION} grenade|grenade,? \(?{_FRAGMENTATION}\)?", "4d6", "slashing", 15),
    Explosive(r"c-?4(?:/semtex)?|semtex", "4d6", "sonic", 18),
    Explosive(r"dynamite", "2d6", "sonic", 15),
    Explosive(r"thermite", "6d6", "fire", 12),
    Explosive(r"white phosphoro?us", "2d6", "fire", 12),
)
_ANY = "|".join(f"({each.names})" for each in _EXPLOSIVES)
_MENTIONED = re.compile(rf"(?i)\b(?:{_ANY})s?(?!\w)")
_ONE = re.compile(rf"(?i)(?:an? )?(?:{_ANY})(?: grenade)?")


def explosive_in(name: str) -> Explosive | None:
    """The last that it mentions, as "40mm thermite" is thermite."""
    found = [each.lastindex for each in _MENTIONED.finditer(name) if each.lastindex]
    return _EXPLOSIVES[found[-1] - 1] if found else None


def is_one_explosive(name: str) -> bool:
    """Not "3 sticks of dynamite", for which the book's dice would be wrong."""
    return bool(_ONE.fullmatch(name.strip()))


def with_the_books_damage(keys: Keys, name: str) -> None:
    if not (explosive := explosive_in(name)):
        return
    if not keys["damage"] and is_one_explosive(name):
        keys["damage"].append({"formula": explosive.formula, "type": "untyped"})
    for part in keys["damage"][:1]:
        part["type"] = explosive.type if part["type"] == "untyped" else part["type"]


def with_the_books_save(keys: Keys, name: str) -> None:
    if (explosive := explosive_in(name)) and not keys.keys() & {"saving_throw", "allows"}:
        keys["saving_throw"] = {"kind": "reflex", "dc": explosive.dc, "success": "half"}
