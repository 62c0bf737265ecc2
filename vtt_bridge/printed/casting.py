"""What a line says of its caster level and of spell resistance: `CL 9th`, `SR no`."""

import re
from typing import NamedTuple

from vtt_bridge.printed.text import Keys, blanked

_LEVEL = re.compile(r"(?i)\b(?:cl|caster level):? ?([1-9]\d?)(?:st|nd|rd|th)?\b(?! ?[+/-])")
_SR = r"(?:sr|spell resistance)"
_RESISTANCE = re.compile(
    rf"(?i)\b(?:(?P<no>(?:no|ignores) {_SR}|{_SR}:? (?:no|none))|{_SR}:? (?:yes|applies))\b"
    rf"|(?<=[,;(]) ?{_SR}(?= ?(?:[,;)]|$))"
)
_NEVER_RESISTED = re.compile(
    r"(?i)\b(?:acid (?:arrow|splash|fog)|incendiary cloud"
    r"|orb of (?:acid|cold|electricity|fire|force|sound))\b"
)


class Casting(NamedTuple):
    level: int | None
    is_resisted: bool | None  # None if the line doesn't say

    @property
    def is_of_a_spell(self) -> bool:
        return bool(self.level or self.is_resisted)

    @property
    def keys(self) -> Keys:
        return {"caster_level": self.level} if self.level else {}

    def properties(self, name: str) -> list[str]:
        is_resisted = self.is_resisted
        if is_resisted is None:
            is_resisted = not _NEVER_RESISTED.search(name)
        return [] if is_resisted else ["ignores spell resistance"]


def casting_in(text: str) -> Casting:
    """Of two that disagree, neither counts."""
    levels = {int(level) for level in _LEVEL.findall(text)}
    answers = {not found["no"] for found in _RESISTANCE.finditer(text)}
    level = levels.pop() if len(levels) == 1 else None
    return Casting(level, answers.pop() if len(answers) == 1 else None)


def without_casting(text: str) -> str:
    return blanked(_RESISTANCE, blanked(_LEVEL, text))
