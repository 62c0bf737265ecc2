"""From a token's trackers and custom data to the protocol's creature."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from attrs import frozen

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.words import PLAIN_PUNCTUATION
from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.planarally.tokens import Token
from vtt_bridge.protocol.frames import Message
from vtt_bridge.schema.reader import read

Item = dict[str, Any]  # a tracker, or an element of custom data
Texts = dict[str, str]  # lasting numbers as people type them, by the keys of `DATA`


class SheetError(Exception):
    """It may quote the token's numbers, so it is for the GM alone."""


def _number(text: str) -> object:
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else text


def _score(text: str) -> object:
    return None if text.casefold() in ("-", "--", "none") else _number(text)


def _flag(text: str) -> object:
    return {"true": True, "yes": True, "false": False, "no": False}.get(text.casefold(), text)


def _list(text: str) -> list[str]:
    items = (item.strip() for item in re.split("[,;]", text))
    return [item for item in items if item.casefold() not in ("", "-", "none")]


def _words(text: str) -> list[str]:
    return _list(re.sub(r"(?i)\band\b", ",", text))


def _amounts(text: str) -> dict[str, object]:
    pairs = (item.rpartition(" ") for item in _words(text))
    return {kind or amount: _number(amount) for kind, _, amount in pairs}


@frozen
class Field:
    names: tuple[str, ...]  # the first is what the bridge calls it
    read: Callable[[str], object] = _number


TRACKERS = {
    "hp": Field(("HP", "Hit points")),
    "temp_hp": Field(("Temp HP", "Temporary HP", "THP", "Temp")),
    "nonlethal": Field(("Nonlethal",)),
}
DATA = {
    "ac": Field(("AC", "Armour class", "Armor class", "Defense")),
    "touch_ac": Field(("Touch AC",)),
    "flat_footed_ac": Field(("Flat-footed AC",)),
    "fort": Field(("Fort", "Fortitude")),
    "con": Field(("Con", "Constitution"), _score),
    "size": Field(("Size",), str),
    "type": Field(("Type",), str),
    "subtypes": Field(("Subtypes",), _words),
    "role": Field(("Role",), str),
    "hit_dice": Field(("Hit dice",)),
    "dr": Field(("DR", "Damage reduction"), _list),
    "immunities": Field(("Immune", "Immunities"), _words),
    "resistances": Field(("Resist", "Resistances"), _amounts),
    "vulnerabilities": Field(("Vulnerable", "Vulnerabilities"), _words),
    "special": Field(("Special defences", "Special defenses"), _list),
    "fortification": Field(("Fortification",), lambda text: _number(text.removesuffix("%"))),
    "threshold_feats": Field(("Threshold feats",)),
    "fights_on": Field(("Fights on",), _flag),
    "base_attack": Field(("Base attack", "BAB")),
    "levels.good": Field(("Good levels",)),
    "levels.average": Field(("Average levels",)),
    "levels.poor": Field(("Poor levels",)),
}
EXPECTED = ("hp", "ac", "fort", "con", "size", "type")


def name_of(key: str) -> str:
    return (TRACKERS | DATA).get(key, Field((key,))).names[0]


def tracker(token: Token, key: str) -> Item | None:
    found = list(_named(token.shape["trackers"], TRACKERS[key]))
    if len(found) > 1:
        raise SheetError(f"it has {len(found)} trackers called {name_of(key)}")
    return found[0] if found else None


def has_hit_points(token: Token) -> bool:
    return any(_named(token.shape["trackers"], TRACKERS["hp"]))


def elements(token: Token, key: str) -> list[Item]:
    return list(_named(token.shape["custom_data"], DATA[key]))


def numbers(token: Token) -> dict[str, int]:
    """A tracker that the token lacks stands at 0."""
    return {key: item["value"] if (item := tracker(token, key)) else 0 for key in TRACKERS}


def sheet_of(token: Token, kept: Texts | None = None) -> Message:
    sheet: Message = {"id": token.creature_id, "name": token.label}
    if token.has_a_player:
        sheet["role"] = "pc"
    if hp := tracker(token, "hp"):
        if hp["maxvalue"] < 1:
            raise SheetError("its HP tracker has no maximum")
        sheet |= numbers(token) | {"max_hp": hp["maxvalue"], "state": _state(token, hp["value"])}
    return with_data(sheet, (kept or {}) | dict(texts_of(token)))


def with_data(sheet: Message, texts: Texts) -> Message:
    for key, text in texts.items():
        group, _, name = key.rpartition(".")
        (sheet.setdefault(group, {}) if group else sheet)[name] = DATA[key].read(text)
    try:
        read(sheet, Creature)
    except InvalidError as error:
        raise SheetError(re.sub(r"^[\w.]+", lambda key: name_of(key[0]), str(error))) from None
    return sheet


def texts_in(sheet: Message) -> Texts:
    """The reverse of `with_data`."""
    levels = {f"levels.{name}": count for name, count in (sheet.get("levels") or {}).items()}
    texts = {key: _typed(value) for key, value in (sheet | levels).items() if key in DATA}
    return {key: text for key, text in texts.items() if text}


def is_the_same(key: str, text: str, other: str | None) -> bool:
    field = (TRACKERS | DATA)[key]
    return other is not None and field.read(text) == field.read(other)


def _typed(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case dict():
            return ", ".join(f"{kind} {amount}" for kind, amount in value.items())
        case list() | tuple():
            return ", ".join(value)
    return "-" if value is None else str(value)


def _state(token: Token, hp: int) -> str | None:
    """Only what the numbers can't tell. The table works out the rest."""
    if token.shape["is_defeated"]:
        return "dead"
    state = "stable" if hp < 0 else "unconscious"
    return state if state in token.effects else None


def texts_of(token: Token) -> Iterator[tuple[str, str]]:
    for key in DATA:
        texts = {_text(element["value"]) for element in elements(token, key)} - {""}
        if len(texts) > 1:
            raise SheetError(
                f"its {name_of(key)} is both {' and '.join(map(quoted, sorted(texts)))}"
            )
        if texts:
            yield key, texts.pop()


def _text(value: object) -> str:
    whole = int(value) if isinstance(value, float) and value.is_integer() else value
    return str(whole).translate(PLAIN_PUNCTUATION).strip().removeprefix("+")


def _named(items: list[Item], field: Field) -> Iterator[Item]:
    names = set(map(_bare, field.names))
    return (item for item in items if _bare(item["name"]) in names)


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
