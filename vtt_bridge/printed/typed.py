"""A box of a creature's sheet, as a GM types it: `cold and fire 10`, `+7`, `—`, `yes`."""

import re
from typing import Any, NamedTuple

from attrs import fields, fields_dict

from vtt_bridge.engine.creature import Creature, Levels
from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.printed.defences import Defences
from vtt_bridge.printed.lines import routines
from vtt_bridge.printed.text import Keys, plain, split
from vtt_bridge.schema.bounds import LONGEST_LINE

KEYS = (
    *(key.name for key in fields(Creature) if key.init and key.name not in ("id", "seq", "levels")),
    *(f"levels.{name}" for name in fields_dict(Levels)),
)
LONGEST = 20_000  # characters, for a creature's attacks
LONGEST_DEFENCE = 1000

_EXAMPLES = {
    "dr": "10/silver and good, 5/-",
    "immunities": "fire, critical hits",
    "vulnerabilities": "cold",
    "resistances": "cold and fire 10, acid 5",
    "regeneration": "5 (acid or fire)",
    "fast_healing": "5",
    "spell_resistance": "18",
    "fortification": "25%",
}
DEFENCES = tuple(_EXAMPLES)

_WORDS = ("role", "size", "type", "alignment", "state", "evasion", "hp_formula")
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_FLAG_KEYS = [key.name for key in fields(Creature) if key.type is bool]
_NOTHING = ("-", "--", "none")


class TypedDefence(NamedTuple):
    keys: Keys
    unread: list[str]


def read_typed(key: str, text: str) -> Keys:
    """The key with its value, or nothing for a blank. A number's range is for the caller to check.

    A `ValueError` says what to type instead.
    """
    if key in DEFENCES:
        keys, unread = read_defence(key, text)
        if unread or keys.keys() - {key}:
            wrong = quoted(unread[0] if unread else text.strip())
            raise ValueError(
                f"cannot read {wrong}; write it like '{_EXAMPLES[key]}', or make it a special"
                " defence, which asks you on each hit"
            )
        return keys
    if key == "attacks":
        return {key: [_checked(line.strip()) for line in text.splitlines() if line.strip()]}
    value = text.strip() if key == "name" else _value(key, " ".join(plain(text).split()))
    if value == "":
        return {}
    group, _, name = key.rpartition(".")
    return {group: {name: value}} if group else {key: value}


def read_defence(key: str, text: str) -> TypedDefence:
    text = " ".join(plain(re.sub(r"[\r\n]+", ", ", text.strip())).split())
    if len(text) > LONGEST_DEFENCE:
        return TypedDefence({}, [text])
    if text.casefold() in ("", "0", *_NOTHING):
        return TypedDefence({}, [])
    defences = Defences(is_typed=True)
    if key == "fortification" and text.isalpha():
        text = f"{text} fortification"
    elif key == "fortification" and text.isdigit():
        text = f"fortification {text}%"
    elif key not in ("dr", "immunities", "resistances", "vulnerabilities"):
        text = re.sub(r"^\+?(?=\d)", f"{key.replace('_', ' ')} ", text)
    defences.read(text, key)
    unread = [*defences.doubts, *defences.unread]
    return TypedDefence(defences.keys, unread if unread or defences.keys else [text])


def typed_text(key: str, value: Any) -> str:
    """The reverse of `read_typed`."""
    match value:
        case bool():
            return "yes" if value else "no"
        case {"amount": amount} if key == "regeneration":
            harms = " or ".join(value.get("except", ())) or "nothing"
            return f"{amount} ({harms})" if "except" in value else str(amount)
        case dict():
            return ", ".join(f"{kind} {amount}" for kind, amount in value.items())
        case list() | tuple():
            return ("\n" if key == "attacks" else ", ").join(value)
    return "-" if value is None else str(value)


def _value(key: str, text: str) -> Any:
    if text.casefold() in _NOTHING and key != "evasion":
        return None if key == "con" else ""
    if key in ("special", "features"):
        return split(text)
    if key in ("subtypes", "never_ask", "conditions"):
        return split(text.strip("()"), r"(?i)[,;]|\band\b")
    if key in _FLAG_KEYS:
        return _FLAGS.get(text.casefold(), text)
    is_number = key not in _WORDS and re.fullmatch(r"[+-]? ?[0-9]{1,9}", text)
    return int(text.replace(" ", "")) if is_number else text


def _checked(line: str) -> str:
    if len(line) > LONGEST_LINE:
        raise ValueError(f"{quoted(line)} is too long; a line can have {LONGEST_LINE:,} characters")
    try:
        routines(line)
    except InvalidError as error:
        raise ValueError(f"in {quoted(line)}, {str(error).removeprefix('line: ')}") from None
    return line
