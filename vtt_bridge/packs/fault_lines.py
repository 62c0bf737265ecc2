"""Finds the line of a pack's text that a fault is about."""

import re

from vtt_bridge.engine.words import folded
from vtt_bridge.packs.outline import Statement, outline

_OF_A_RULE = re.compile(r"""rule (?:(['"])(.*?)(?:\1|…)|(\d+)): (.*)""", re.DOTALL)


def line_of(fault: str, text: str) -> int | None:
    """`fault` comes without its pack's name. Lines count from 1."""
    if number := re.match(r"not valid TOML: .*?\(at line (\d+)", fault):
        return int(number[1])
    sections = outline(text)
    statements = [each for section in sections for each in section.statements if each.path]
    if fault.startswith("not valid TOML"):  # something was left open to the end
        return statements[-1].line if statements else None
    if rule := _OF_A_RULE.match(fault):
        rules = [section for section in sections if section.is_rule]
        if rule[3]:
            rules = rules[int(rule[3]) - 1 :][:1]
        else:
            named = [each for each in rules if folded(each.rule_name) == folded(rule[2])]
            rules = named or [each for each in rules if each.rule_name.startswith(rule[2])]
        statements = rules[-1].statements if rules else []
        fault = f"rule.{rule[4]}"
    path = [folded(part) for part in re.sub(r"\[\d+\]", "", fault.partition(": ")[0]).split(".")]
    best = max(statements, key=lambda each: _shared(each, path), default=None)
    return best.line if best and _shared(best, path) else None


def _shared(statement: Statement, path: list[str]) -> int:
    """How far it leads towards the key. One that turns off on the way is another key."""
    own = [folded(part) for part in statement.path][: len(path)]
    return len(own) if own == path[: len(own)] else 0
