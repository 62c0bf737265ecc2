"""The armour, shield and natural armour that an armour class lists: `(+2 Dex, +4 chain shirt)`."""

import re
from collections import Counter

from vtt_bridge.printed.text import Keys, split

_SUITS = (
    "(?:armou?r|barding|(?:banded|chain|scale|splint) ?mail|breastplate|chain shirt|elven chain"
    "|(?:full|half)[ -]plate|hide|lamellar|leather(?: jacket)?|undercover shirt|vest)"
)
_SHIELDS = "(?:shield|buckler)"
# The first that fits a part says what it adds to. Those of no key count against a touch too.
_PARTS = {
    "natural_armour": r"nat(?:ural)?(?: armou?r)?|amulet of natural armou?r",
    "shield": rf"(?!flame )(?:.+ )?{_SHIELDS}(?: spell)?",
    "armour": rf"equipment|(?:.+ )?{_SUITS}",
    "": r"(?:size|dex(?:terity)?|con|int|wis|cha|dodge|deflect(?:ion)?|class|monk|rage|haste"
    r"|insight|luck|morale|profane|sacred|ring of protection)(?: vs .+)?",
}
_BONUSES = tuple(filter(None, _PARTS))
_LIST = re.compile(r"\d+\*?,? ?\((?=[^()]*[+-] ?\d)((?:[^()]|\([^()]*\)){1,400}+)\)")
_PART = re.compile(r"([+-]) ?(\d{1,3}) (.{1,80})")
_UNNAMED = re.compile(r"(?i)armou?r|shield|equipment")
_WORN = re.compile(
    rf"(?i)(?:bracers of armou?r|(?:(?!of )\S+ )*?(?:{_SUITS}|(?P<shield>{_SHIELDS})))"
    r"(?: \+\d| of .+| with .+)?"
)
_BASE = 10


class Armour:
    def __init__(self, texts: list[str]):
        """`texts` are a block's armour classes. The first list among them has the parts."""
        listed = (found[1] for text in texts if (found := _LIST.match(text)))
        self._sums: Counter[str] = Counter()
        self._names: list[str] = []
        self._is_understood = True
        for part in split(next(listed, ""), r"[,;]|(?<=[a-z]) (?=[+-]\d+ [A-Za-z])"):
            self._read(part)

    def _read(self, part: str) -> None:
        found = _PART.fullmatch(part)
        words = re.sub(r" ?\(.*\)| \+\d$|[.*]| bonus$", "", found[3].casefold()) if found else ""
        key = next((key for key, kind in _PARTS.items() if re.fullmatch(kind, words)), None)
        if not found or key is None:
            self._is_understood &= bool(re.match(r"(?i)touch|flat-footed", part))
            return
        self._sums[key] += int(found[1] + found[2])
        if key in ("armour", "shield") and not _UNNAMED.fullmatch(words):
            self._names.append(found[3])

    def bonuses(self, ac: int | None, touch: int | None) -> Keys:
        """One that isn't listed is 0 only if the others leave no room for it."""
        sums = {key: self._sums[key] for key in _BONUSES}
        if ac is None or min(sums.values()) < 0:
            return {}
        is_complete = self._is_understood and self._sums and _BASE + self._sums.total() == ac
        if is_complete or ac - sum(sums.values()) == touch:
            return sums
        return {key: bonus for key, bonus in sums.items() if bonus and self._is_understood}

    def worn(self, gear: list[str]) -> list[str]:
        """Gear may be only carried, so it counts if the armour class has a bonus of its kind."""
        items = (re.sub(r" ?[(\[].*|\*", "", item) for text in gear for item in split(text))
        found = (_WORN.fullmatch(item) for item in items if len(item) < 80)
        names = [f[0] for f in found if f and self._sums["shield" if f["shield"] else "armour"]]
        return [name for name in self._names if not any(name in each for each in names)] + names
