"""Dotted keys and their values, checked against the classes that the engine reads."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import fields, fields_dict, has

from vtt_bridge.engine.formula import Formula
from vtt_bridge.engine.own.expression import spelled_name
from vtt_bridge.engine.own.form import COUNTER_NAME, COUNTERS, RULE, OwnRule, key_of_rule
from vtt_bridge.engine.own.gathering import BLOCKS, ENABLED
from vtt_bridge.engine.pack import EFFECTS, SECTIONS, Setting
from vtt_bridge.engine.round_rules import KnownEffect
from vtt_bridge.engine.rules import PackFormula
from vtt_bridge.engine.table_faces import faces_of
from vtt_bridge.engine.words import CREATURE_TYPES, DAMAGE_TYPES, ROLES, SIZES, folded
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.packs.consequences import kinds
from vtt_bridge.packs.own_rules import read_rules
from vtt_bridge.schema.bounds import Number, Text
from vtt_bridge.schema.reader import read

KEYS: dict[str, Any] = {
    f"{name}.{key.name}": key for name, section in SECTIONS.items() for key in fields(section.type)
}
EFFECT_KEYS: dict[str, Any] = fields_dict(KnownEffect)
DEFAULTS = tuple(Setting(path, key.default) for path, key in KEYS.items())

_EVERYONE = "any"

# Within one file or one table's options, a role beats a type, and a type beats a size.
_CREATURES = (_EVERYONE, *SIZES, *CREATURE_TYPES, *ROLES)
_OF_A_TABLE = (_EVERYONE, *sorted(DAMAGE_TYPES), *_CREATURES[1:])
COUNTER_KEYS: dict[str, Any] = {
    "for": tuple[Text, ...],
    "start": PackFormula,
    "min": Number,
    "max": PackFormula,
    "secret": bool,
}


def selectors_of(key: str) -> tuple[str, ...]:
    """Whom, or for a table what damage too, a key can have a value for."""
    return _OF_A_TABLE if key.startswith("tables.") else _CREATURES


def read_setting(path: str, value: object, source: object = "") -> Setting:
    """`massive_damage.threshold`, or `massive_damage.threshold.large` for some creatures only."""
    if path.startswith(f"{COUNTERS}."):
        return _of_a_counter(path, value, str(source))
    if path.startswith(f"{RULE}.") and path.endswith(f".{BLOCKS}"):
        return Setting(path, read_rules(value), source=str(source))
    key, only_for = split_path(path)
    if key.startswith(f"{RULE}."):
        return Setting(key, read(value, bool, path), source=str(source))
    kind = (KEYS.get(key) or EFFECT_KEYS[key.rpartition(".")[2]]).type
    setting = Setting(key, read(value, kind, path), only_for, str(source))
    if isinstance(setting.value, tuple):  # it is stored as spelled, and "ß" lengthens to "ss"
        read(written(setting.value), kind, path)
    if setting.section == "tables":
        try:
            faces_of(setting.value)
        except ValueError as error:
            raise InvalidError(f"{path}: {error}") from None
    return setting


def read_settings(values: Mapping[str, object], source: object = "") -> tuple[Setting, ...]:
    """The settings of one layer, the general before the particular, and each only once."""
    spellings = (read_setting(path, value, source) for path, value in values.items())
    settings = {setting.path: setting for setting in spellings}.values()
    return tuple(sorted(settings, key=lambda s: selectors_of(s.key).index(s.only_for or _EVERYONE)))


def split_path(path: str) -> tuple[str, str | None]:
    section, _, rest = path.partition(".")
    name, _, whom = rest.partition(".")
    key = f"{section}.{name}"
    shown = quoted(path).strip("'")
    if name in ("extends", "book", "description"):
        raise InvalidError(f"{shown}: move this line to the top, above the first [section]")
    if section == EFFECTS:
        return _key_of_effect(name, whom, shown), None
    if section == RULE and whom == ENABLED:
        return f"{RULE}.{key_of_rule(read(name, Text, shown))}.{ENABLED}", None
    if key not in KEYS:
        raise InvalidError(f"{shown}: unknown key{suggestion(key, KEYS)}")
    only_for = whom.casefold().replace("_", " ") or _EVERYONE
    if only_for not in (selectors := selectors_of(key)):
        noun = f"{'damage type, ' * (selectors is _OF_A_TABLE)}role, size or creature type"
        raise InvalidError(f"{shown}: {quoted(whom)} is no {noun}{suggestion(whom, selectors)}")
    return key, None if only_for == _EVERYONE else only_for


def _of_a_counter(path: str, value: object, source: str) -> Setting:
    name, _, key = path.removeprefix(f"{COUNTERS}.").partition(".")
    shown, name = quoted(path).strip("'"), spelled_name(name)
    if not key:
        raise InvalidError(f"{shown}: a counter's keys go under its name, as in [counters.wounds]")
    if not re.fullmatch(COUNTER_NAME, name):
        raise InvalidError(f"{shown}: a counter's name has up to 40 letters and _, and no digits")
    if key not in COUNTER_KEYS:
        raise InvalidError(f"{shown}: unknown key{suggestion(key, COUNTER_KEYS)}")
    value = read(
        [value] if key == "for" and isinstance(value, str) else value, COUNTER_KEYS[key], shown
    )
    value = kinds(value, shown) if isinstance(value, tuple) else value
    return Setting(f"{COUNTERS}.{name}.{key}", value, source=source)


def _key_of_effect(name: str, key: str, shown: str) -> str:
    if not (key and folded(name)):
        raise InvalidError(f"{shown}: an effect's keys go under its name, as in [effects.haste]")
    if key not in EFFECT_KEYS:
        raise InvalidError(f"{shown}: unknown key{suggestion(key, EFFECT_KEYS)}")
    return f"{EFFECTS}.{folded(read(name, Text, shown))}.{key}"


def dotted(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        if isinstance(value, dict) and prefix.count(".") < 2:
            yield from dotted(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def written(value: object) -> object:
    """A setting's value as a file or a message would give it."""
    if isinstance(value, Formula):
        return int(value) if value.removeprefix("-").isdigit() else str(value)
    if isinstance(value, OwnRule):
        return value.written
    if has(type(value)):
        return {key: written(each) for key, each in vars(value).items()}
    return list(map(written, value)) if isinstance(value, tuple) else value
