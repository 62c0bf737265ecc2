"""Finds the line of a pack's text that a fault is about."""

import re
from collections.abc import Iterable
from itertools import groupby

from vtt_bridge.engine.own.expression import plain_words, spelled_name
from vtt_bridge.engine.own.form import RULE, key_of_rule
from vtt_bridge.packs.outline import KeyPath, Section, Statement, outline

_OF_A_RULE = re.compile(
    r"rule (?:number (?P<number>\d+)"
    r"""|(?P<quote>['"])(?P<name>(?:\\.|.)*?)(?:(?P=quote)|(?P<cut>…))"""
    r"(?: \((?P<at>\d+) of \d+\))?): (?P<rest>.*)",
    re.DOTALL,
)
_WHOSE = ("attacker", "target")


def line_of(fault: str, text: str) -> int | None:
    """`fault` comes without its pack's name. Lines count from 1."""
    if number := re.match(r"not valid TOML: .*?\(at line (\d+)", fault):
        return int(number[1])
    sections = outline(text)
    if fault.startswith("not valid TOML"):  # something was left open to the end
        return max((each.line for each in _keys(sections)), default=None)
    if rule := _OF_A_RULE.match(fault):
        sections, fault = _blocks(rule, sections), f"{RULE}.{rule['rest']}"
    key, _, reason = fault.partition(": ")
    path = _plain(tuple(re.sub(r"\[\d+\]", "", key).split(".")))
    depths = {each: _shared(each, path) for each in _keys(sections)}
    if not (deepest := max(depths.values(), default=0)):
        return None
    nearest = [each for each, depth in depths.items() if depth == deepest]
    # A list has many entries under one key, so the fault's own words tell them apart.
    clues = [*re.findall(r"^'([^']+)'", reason), *path[deepest:][-1:]]
    return next((line for clue in clues for line in _lines_with(clue, nearest)), nearest[0].line)


def _blocks(fault: re.Match[str], sections: list[Section]) -> list[Section]:
    """Those of the rule that it names."""
    rules = [section for section in sections if section.is_rule]
    if fault["number"]:
        return rules[int(fault["number"]) - 1 :][:1]
    name = plain_words(fault["name"])
    runs = [
        list(run)
        for key, run in groupby(rules, lambda each: key_of_rule(each.rule_name))
        if (plain_words(key)[: len(name)] if fault["cut"] else plain_words(key)) == name
    ]
    run = runs[-1] if runs else []  # there are two only if that is the fault
    return run[int(fault["at"]) - 1 :][:1] if fault["at"] else run


def _keys(sections: Iterable[Section]) -> list[Statement]:
    return [each for section in sections for each in section.statements if each.path]


def _plain(path: KeyPath) -> KeyPath:
    """A fault may spell a name its own way, and leave out whose it is: `add.attacker.hp`."""
    return tuple(
        spelled_name(part)
        for at, part in enumerate(path)
        if not (part in _WHOSE and at and path[at - 1] in ("add", "set", "cost"))
    )


def _shared(statement: Statement, path: KeyPath) -> int:
    """How far it leads towards the key. One that turns off on the way is another key."""
    own = _plain(statement.path)[: len(path)]
    return len(own) if own == path[: len(own)] else 0


def _lines_with(clue: str, statements: list[Statement]) -> Iterable[int]:
    word = re.compile(rf"(?<!\w){re.escape(clue)}(?!\w)", re.IGNORECASE)
    for each in statements:
        for number, line in enumerate(each.text.split("\n"), each.line):
            if word.search(line):
                yield number
