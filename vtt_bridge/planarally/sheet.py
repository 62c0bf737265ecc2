"""From a token's trackers and custom data to the protocol's creature."""

import re
from collections.abc import Iterator
from typing import Any

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.words import called
from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.planarally.tokens import Token
from vtt_bridge.printed.typed import DEFENCES, read_defence, typed_text
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.typed import with_typed
from vtt_bridge.schema.faults import faults_of
from vtt_bridge.schema.reader import read

Item = dict[str, Any]  # a tracker, or an element of custom data
Texts = dict[str, str]  # lasting numbers as people type them, by the keys of `DATA`

MACRO = "dice-expression"


class SheetError(Exception):
    """It may quote the token's numbers, so it is for the GM alone."""


# The first of a key's names is what the bridge calls it.
TRACKERS = {
    "hp": ("HP", "Hit points"),
    "temp_hp": ("Temp HP", "Temporary HP", "THP", "Temp"),
    "nonlethal": ("Nonlethal",),
}
# Games also have macros and notes of these names, so only what can be read counts.
EXTRAS = {
    "ref": ("Ref", "Reflex", "Ref save"),
    "will": ("Will", "Will save"),
    "initiative": ("Initiative", "Initiative bonus"),
    "strength": ("Str", "Strength", "Str score"),
    "dex": ("Dex", "Dexterity", "Dex score"),
    "alignment": ("Alignment",),
    "regeneration": ("Regeneration",),
    "fast_healing": ("Fast healing",),
    "spell_resistance": ("SR", "Spell resistance"),
    "evasion": ("Evasion",),
    "channel_resistance": ("Channel resistance",),
    "negative_energy_affinity": ("Negative energy affinity",),
    "ferocity": ("Ferocity",),
    "force_ac": ("AC from force", "Force AC"),
    "armour": ("Armour bonus", "Armor bonus"),
    "shield": ("Shield bonus",),
    "natural_armour": ("Natural armour", "Natural armor", "Natural armour bonus"),
    "features": ("Feats and armour", "Feats and armor"),
    "noncombatant": ("Non-combatant",),
    "hp_formula": ("Dice for hit points", "HP formula"),
    "attacks": ("Attacks", "Attack lines"),
}
DATA = {
    "ac": ("AC", "Armour class", "Armor class", "Defense"),
    "touch_ac": ("Touch AC",),
    "flat_footed_ac": ("Flat-footed AC",),
    "fort": ("Fort", "Fortitude"),
    "con": ("Con", "Constitution"),
    "size": ("Size",),
    "type": ("Type",),
    "subtypes": ("Subtypes",),
    "role": ("Role",),
    "hit_dice": ("Hit dice",),
    "dr": ("DR", "Damage reduction"),
    "immunities": ("Immune", "Immunities"),
    "resistances": ("Resist", "Resistances"),
    "vulnerabilities": ("Vulnerable", "Vulnerabilities"),
    "special": ("Special defences", "Special defenses"),
    "fortification": ("Fortification",),
    "threshold_feats": ("Threshold feats",),
    "fights_on": ("Fights on below 0", "Fights on"),
    "base_attack": ("Base attack", "BAB"),
    "levels.good": ("Good levels",),
    "levels.average": ("Average levels",),
    "levels.poor": ("Poor levels",),
    **EXTRAS,
}
EXPECTED = ("hp", "ac", "fort", "con", "size", "type")

_BETWEEN_ATTACKS = " | "  # a box of custom data has only one line


def name_of(key: str) -> str:
    return (TRACKERS | DATA).get(key, (called(key),))[0]


def _name_at(path: str) -> str:
    """Of a refusal's path, such as `dr[0]` or `levels.good`."""
    return name_of(path if path in DATA else re.split(r"[.\[]", path)[0])


def free_name(token: Token, key: str) -> str:
    """For a new element, which must not take the place of a macro or a note."""
    taken = {_bare(element["name"]) for element in token.shape["custom_data"]}
    return next((name for name in DATA[key] if _bare(name) not in taken), name_of(key))


def tracker(token: Token, key: str) -> Item | None:
    found = list(_named(token.shape["trackers"], TRACKERS[key]))
    if len(found) > 1:
        raise SheetError(f"it has {len(found)} trackers called {name_of(key)}")
    return found[0] if found else None


def has_hit_points(token: Token) -> bool:
    return any(_named(token.shape["trackers"], TRACKERS["hp"]))


def elements(token: Token, key: str) -> list[Item]:
    named = _named(token.shape["custom_data"], DATA[key])
    return [each for each in named if key not in EXTRAS or _is_readable(key, each)]


def passed_over(token: Token) -> list[str]:
    """The keys that it has a note for, and no number."""
    return [
        key
        for key, names in EXTRAS.items()
        if not elements(token, key)
        and any(each["kind"] != MACRO for each in _named(token.shape["custom_data"], names))
    ]


def typed_lines(token: Token) -> list[str]:
    """Those in its custom data, whether or not they can be read."""
    named = _named(token.shape["custom_data"], DATA["attacks"])
    return [line for each in named if each["kind"] != MACRO for line in _lines(str(each["value"]))]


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
    """A defence that can't be read becomes a special one, which holds a hit for the GM."""
    typed = {key: text for key, text in texts.items() if key != "attacks"}
    try:
        sheet = with_typed(sheet | {"typed": typed}, "", strict=False)
        if "attacks" in texts:
            sheet["attacks"] = _lines(texts["attacks"])
        if "special" in sheet:
            sheet["special"] = [each for each in sheet["special"] if not _is_a_key(each, sheet)]
        read(sheet, Creature)
    except InvalidError as error:
        problems = (f"{_name_at(path)}: {why}" for path, why in faults_of(error))
        raise SheetError(". ".join(problems)) from None
    return sheet


def texts_in(sheet: Message) -> Texts:
    """The reverse of `with_data`."""
    levels = {f"levels.{name}": count for name, count in (sheet.get("levels") or {}).items()}
    texts = {
        key: _BETWEEN_ATTACKS.join(value) if key == "attacks" else typed_text(key, value)
        for key, value in (sheet | levels).items()
        if key in DATA and (value is not None or key == "con")
    }
    return {key: text for key, text in texts.items() if text}


def is_the_same(key: str, text: str, other: str | None) -> bool:
    if other is None or text == other:
        return text == other
    try:
        return with_data({"id": key}, {key: text}) == with_data({"id": key}, {key: other})
    except SheetError:
        return False


def _is_a_key(special: str, sheet: Message) -> bool:
    """Up to version 0.3.0, regeneration was kept as a special defence."""
    if not special[:1].isalpha():
        return False
    keys, unread = read_defence("regeneration", special)
    return bool(keys and not unread and keys.keys() <= sheet.keys() & EXTRAS.keys())


def _is_readable(key: str, element: Item) -> bool:
    if element["kind"] == MACRO:
        return False
    text = _text(element["value"])
    if not text or (key in DEFENCES and re.search(r"\d", text)):
        return True  # a defence with an amount is at least held for the GM
    text = "\n".join(_lines(text)) if key == "attacks" else text
    try:
        read(with_typed({"id": key, "typed": {key: text}}, "", strict=True), Creature)
    except InvalidError:
        return False
    return True


def _lines(attacks: str) -> list[str]:
    return [line.strip() for line in attacks.split(_BETWEEN_ATTACKS) if line.strip()]


def _state(token: Token, hp: int) -> str | None:
    """Only what the numbers can't tell. The table works out the rest."""
    if token.shape["is_defeated"]:
        return "dead"
    state = "stable" if hp < 0 else "unconscious"
    return state if state in token.effects else None


def texts_of(token: Token) -> Iterator[tuple[str, str]]:
    for key in DATA:
        texts = sorted({_text(element["value"]) for element in elements(token, key)} - {""})
        if not all(is_the_same(key, text, texts[0]) for text in texts):
            raise SheetError(f"its {name_of(key)} is both {' and '.join(map(quoted, texts))}")
        if texts:
            yield key, texts[0]


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()


def _named(items: list[Item], names: tuple[str, ...]) -> Iterator[Item]:
    wanted = set(map(_bare, names))
    return (item for item in items if _bare(item["name"]) in wanted)


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
