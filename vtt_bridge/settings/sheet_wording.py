"""A creature's traits, and the changes to its sheet, in words for the GM's cards."""

from collections.abc import Iterable
from typing import Any

from vtt_bridge.engine.creature import Creature, Levels, Unstated
from vtt_bridge.engine.words import called
from vtt_bridge.protocol.commands import Patch
from vtt_bridge.protocol.labels import silenced

_PROSE = ("attacks", "special")  # lists whose entries are whole phrases
_MOST_PHRASES = 3
_MOST_WORDS = 15
_LONGEST_ENTRY = 60


def traits_in_words(traits: Patch) -> str:
    phrases = (
        silenced(own) if key == "never_ask" else f"{called(key)} {_value(key, own)}"
        for key, own in traits.items()
    )
    return "; ".join(phrases) or "none"


def sheet_changes(old: Creature, new: Creature) -> list[str]:
    """As in "AC 15 → 18", for all but its vitals."""
    keys = sorted(new.lasting_keys_unlike(old).keys() - {"public_name"})
    return [_change(key, old, new) for key in keys]


def _change(key: str, old: Creature, new: Creature) -> str:
    if key == "removed":
        return "off the table's list" if new.removed else "back on the table's list"
    if key == "never_ask":
        return silenced(new.never_ask)
    before, after = (getattr(sheet, "label" if key == "name" else key) for sheet in (old, new))
    if key not in _PROSE:
        return f"{called(key)} {_value(key, before)} → {_value(key, after)}"
    moved = {
        "now with": [each for each in after if each not in before],
        "now without": [each for each in before if each not in after],
    }
    told = ", and ".join(f"{how} {_value(key, some)}" for how, some in moved.items() if some)
    return f"{called(key)} {told or 'rearranged'}"


def _value(key: str, value: Any) -> str:
    """As a sheet holds it, or as it was sent."""
    match value:
        case Unstated.UNSTATED:
            return "unknown"
        case bool():
            return "yes" if value else "no"
        case Levels():
            return _value(key, vars(value))
        case "pc" if key == "role":
            return "PC"
        case dict():
            return _of_a_map(key, value)
        case list() | tuple() if key in _PROSE:
            return _few((f"“{_clipped(each)}”" for each in value), _MOST_PHRASES)
        case list() | tuple():
            return _few(_clipped(each).replace("_", " ") for each in value)
    return "none" if value in (None, "") else f"{value}{'%' * (key == 'fortification')}"


def _of_a_map(key: str, value: Patch) -> str:
    if key == "levels":
        return _few(f"{count} {progression}" for progression, count in value.items() if count)
    if key == "regeneration":
        harms = value.get("except")
        if harms is None:
            return str(value["amount"])
        return f"{value['amount']} ({f'except {_value(key, harms)}' if harms else 'of everything'})"
    return _few(f"{_clipped(kind)} {amount}" for kind, amount in value.items())


def _few(entries: Iterable[str], most: int = _MOST_WORDS) -> str:
    texts = list(entries)
    more = f" and {len(texts) - most} more" if len(texts) > most else ""
    return (", ".join(texts[:most]) or "none") + more


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_ENTRY else f"{text[:_LONGEST_ENTRY].rstrip()}…"
