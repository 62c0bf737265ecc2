"""A pack that is in force, as one text that needs no file: it builds on a shipped pack alone."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from vtt_bridge.engine.own.form import RULE
from vtt_bridge.engine.own.gathering import BLOCKS, ENABLED
from vtt_bridge.engine.pack import Pack, Setting
from vtt_bridge.packs.describe import in_force
from vtt_bridge.packs.files import BOOKS, SHIPPED
from vtt_bridge.packs.keys import KEYS, selectors_of, written
from vtt_bridge.packs.loading import load_pack
from vtt_bridge.packs.outline import spelled
from vtt_bridge.packs.precedence import winners

_WIDEST = 72  # a longer list has a line for each entry
_REORDERED = "# Check these: here a role beats a type, and a type a size. The old files differed."


def spelled_out(pack: Pack) -> str:
    houses = (load_pack(name) for name in SHIPPED if name not in BOOKS)
    bases = [each for each in houses if pack.house[: len(each.house)] == each.house]
    base = bases[0] if bases else load_pack(pack.book_name)
    lines = [f'extends = "{base.name}"']
    if base.book_name != pack.book_name:
        lines.append(f'book = "{pack.book_name}"')
    added = pack.house[len(base.house) :]
    own = [each for each in added if each.section != RULE]
    keys = sorted(dict.fromkeys(each.key for each in own), key=_section_of)
    for section, group in groupby(keys, _section_of):
        lines += ["", f"[{spelled(section)}]"]
        lines += [line for key in group for line in _lines([s for s in own if s.key == key])]
    lines += [line for line, _ in rule_lines(added)]
    return "\n".join(lines) + "\n"


def rule_lines(settings: Sequence[Setting]) -> Iterator[tuple[str, str]]:
    """Each rule where its name first came, as the last file wrote it and switched it.

    A block's header and its switch come with their files.
    """
    last = {each.key: each for each in settings if each.section == RULE}
    for name in dict.fromkeys(key.rpartition(".")[0] for key in last):
        switch, rules = last[f"{name}.{ENABLED}"], last.get(f"{name}.{BLOCKS}")
        only_switched = {"name": name.removeprefix(f"{RULE}.")}  # its base has the rule
        for at, block in enumerate([r.written for r in rules.value] if rules else [only_switched]):
            keys = {key: value for key, value in block.items() if key != ENABLED}
            yield from (("", ""), (f"[[{RULE}]]", (rules or switch).source))
            yield from ((line, "") for line in _assignments(keys))
            if not rules or not (at or switch.value):
                yield _assignment((ENABLED,), switch.value), switch.source


def _assignments(keys: dict[str, Any], above: tuple[str, ...] = ()) -> Iterator[str]:
    for key, value in keys.items():
        path = (*above, key)
        if value and isinstance(value, dict) and key != "effect":
            yield from _assignments(value, path)
        else:
            yield _assignment(path, value)


def _assignment(path: tuple[str, ...], value: object) -> str:
    line = f"{spelled(path)} = {_toml(value)}"
    if len(line) <= _WIDEST or not isinstance(value, list):
        return line
    return "\n".join([f"{spelled(path)} = [", *(f"  {_toml(each)}," for each in value), "]"])


def _section_of(key: str) -> tuple[str, ...]:
    return tuple(key.split(".")[:-1])


def _lines(settings: Sequence[Setting]) -> Iterator[str]:
    key = settings[0].key
    standing = list(in_force(key, settings).values())
    if key in KEYS:
        standing.sort(key=lambda each: selectors_of(key).index(each.only_for or "any"))
        if _is_reordered(settings, standing):
            yield _REORDERED
    is_one = standing[0].only_for is None and len(standing) == 1
    for each in standing:
        path = (key.rpartition(".")[2], *([] if is_one else [each.only_for or "any"]))
        yield _assignment(path, written(each.value))


def _is_reordered(layered: Sequence[Setting], in_one: Sequence[Setting]) -> bool:
    """One file can't say that a later size wins over an earlier role."""
    if layered[0].section == "tables":
        return False
    others = Setting(layered[0].key, None)
    return any(
        set(winners([others, *layered], each.only_for))
        != set(winners([others, *in_one], each.only_for))
        for each in in_one
        if each.only_for
    )


def _toml(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{spelled((k,))} = {_toml(v)}" for k, v in value.items() if v is not None)
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
