"""A pack's keys with their meanings and values, from which a client builds its toggles."""

from collections.abc import Iterable
from itertools import groupby
from textwrap import shorten
from typing import Annotated, Any, Literal, get_args, get_origin

from vtt_bridge.engine.formula import Formula
from vtt_bridge.engine.own.form import RULE, OwnRule
from vtt_bridge.engine.own.gathering import ENABLED
from vtt_bridge.engine.pack import SECTIONS, Pack, Setting, is_of_attacks_on
from vtt_bridge.engine.words import ROLES, SIZES
from vtt_bridge.packs.keys import KEYS, written
from vtt_bridge.packs.precedence import beaten, beating, winners
from vtt_bridge.packs.rule_wording import rules_in_words

_LONGEST_SUMMARY = 400
_KINDS = {bool: "flag", int: "number", Formula: "formula"}


def describe_sections(pack: Pack) -> list[dict[str, Any]]:
    return _own_section(pack) + [
        {
            "name": name,
            "title": section.metadata["title"],
            "keys": [_describe(key, pack) for key in KEYS if key.startswith(f"{name}.")],
        }
        for name, section in SECTIONS.items()
        if name != "tables"  # prose, which belongs in a file
    ]


def _own_section(pack: Pack) -> list[dict[str, Any]]:
    """A switch for each name among the table's own rules."""
    groups = (list(group) for _, group in groupby(pack.written_rules, key=lambda rule: rule.key))
    keys = [
        {"path": key, "title": group[0].name, "description": _summary(group), "kind": "flag"}
        | {"values": _values(key, pack)}
        for group in groups
        for key in [f"{group[0].key}.{ENABLED}"]
    ]
    return [{"name": RULE, "title": "Our own rules", "keys": keys}] * bool(keys)


def _summary(rules: list[OwnRule]) -> str:
    described = " ".join(rule.description for rule in rules).strip()
    return shorten(
        described or rules_in_words(rules).replace("\n  - ", " "),
        _LONGEST_SUMMARY,
        placeholder=" …",
    )


def shape(kind: Any) -> dict[str, Any]:
    """What sort of input a key's type takes."""
    kind = get_args(kind)[0] if get_origin(kind) is Annotated else kind
    origin: object = get_origin(kind)
    if origin is Literal:
        return {"kind": "choice", "choices": list(get_args(kind))}
    if origin is tuple:
        item = get_args(get_args(kind)[0])[0]
        return {"kind": "words"} | ({"choices": list(get_args(item))} if get_args(item) else {})
    return {"kind": _KINDS[kind]}


def in_force(key: str, settings: Iterable[Setting]) -> dict[str | None, Setting]:
    """The settings of a key that some creature gets, by whom they are for."""
    standing: dict[str | None, Setting] = {}
    for setting in settings:
        if setting.key == key:
            standing = (standing if setting.only_for else {}) | {setting.only_for: setting}
    if standing.keys() >= set(SIZES) or standing.keys() >= set(ROLES):
        standing.pop(None, None)
    return standing


def _describe(key: str, pack: Pack) -> dict[str, Any]:
    values, about = _values(key, pack), dict(KEYS[key].metadata)
    if is_of_attacks_on(key) and any(each["only_for"] for each in values):
        about["description"] += " Each value is for attacks against those creatures."
    return {"path": key, **about, **shape(KEYS[key].type), "values": values}


def _values(key: str, pack: Pack) -> list[dict[str, Any]]:
    packs = [s for s in pack.book + pack.house_in_force if s.key == key]
    options = {s.only_for: s for s in pack.options if s.key == key}
    settings = [*packs, *options.values()]
    own, now = in_force(key, packs), in_force(key, settings)
    values = []
    for only_for in own | now | options:
        if not (setting := now.get(only_for) or options.get(only_for)):
            continue
        is_option = only_for in options
        values.append(
            {
                "path": setting.path,
                "only_for": only_for,
                "value": written(setting.value),
                "pack_value": written((own.get(only_for) or winners(packs, only_for)[0]).value),
                "changed": is_option,
                "beats": [_valued(s) for s in beaten(setting, settings)] if is_option else [],
                "beaten_by": [s.only_for for s in beating(setting, settings)],
            }
        )
    return values


def _valued(setting: Setting) -> dict[str, Any]:
    return {"only_for": setting.only_for, "value": written(setting.value)}
