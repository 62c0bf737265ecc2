"""A stat block's numbers. Of two that disagree, the first is used, and the GM is told."""

import re
from contextlib import suppress

from vtt_bridge.engine.formula import parse_formula
from vtt_bridge.engine.words import called
from vtt_bridge.printed.text import DICE, Keys, cited, masked

_NUMBER = re.compile(r"(?i)(?:([+-]? ?\d{1,9})(?!\d)|-+|none|n/a)\*?")
_NUMBER_GOES_ON = re.compile(r"\.\d| \d{3}\b|-$")  # "1.200", "1 200" and "1-"
_HIT_POINTS = re.compile(
    r"(?i)(-?\d{1,9})(?:(?: ?/ ?| of | \(max\w* )(\d{1,9})\)?)?(?: each| ?hp| hit points)?"
)
_ANOTHER = re.compile(r"(?:\([^()]*\))?,? ?or \d|/\d|, \d+(?:,|$)")
_HIT_DICE = re.compile(
    r"(?i)(?:(?:(?:\d{1,2}/\d{1,2} ?|\d{0,4})d\d{1,3}|\d{1,5}(?![\d/]| ?h[pd]))"
    r"(?: \([a-z ]+\))?(?:[ +-]*+(?:plus )?)){1,20}+"
)


class Numbers:
    def __init__(self) -> None:
        self.keys: Keys = {}  # a creature's, and d20 Modern's `massive`
        self.faults: list[str] = []

    def read(self, key: str, text: str) -> str:
        """Gives what follows it, as a list."""
        if key == "hit_dice":
            return self._read_hit_dice(text)
        if key == "saves":
            for save, bonus in zip(("fort", "ref", "will"), text.split("/", 2), strict=False):
                text = self.read(save, bonus)
            return text
        found = (_HIT_POINTS if key == "hp" else _NUMBER).match(text)
        if not found or _NUMBER_GOES_ON.match(text, found.end()):
            self.faults.append(f"its {called(key)} was not understood: {cited(text)}")
            return ""
        rest = text[found.end() :].strip()
        if key == "hp":
            self._read_hit_points(found, rest)
        elif found[1] or key in ("con", "massive"):
            number = int(found[1].replace(" ", "")) if found[1] else None
            self._set(key, (number or None) if key == "con" else number)
        if _ANOTHER.match(rest):
            self.faults.append(f"its {called(key)} is {cited(text)}; the first is used")
        return self._read_note(re.sub(r"^(?:/?[+-]\d+)*+ ?", "", rest))

    def _read_hit_points(self, found: re.Match[str], rest: str) -> None:
        self._set("max_hp", int(found[2] or found[1]))
        now = re.search(r"\(currently (-?\d{1,6})\)", rest)
        self.keys.setdefault("hp", int(now[1] if now else found[1]))
        count = re.match(r"(?i)\((\d{1,4}) hd\b[;, ]*", rest)
        dice = rest[count.end() :] if count else rest.removeprefix("(")
        if rest.startswith("(") and re.match(rf"\(?\d*/?{DICE}", dice):
            self._read_hit_dice(re.sub(rf"\(({DICE})\)", r"\1", dice))
        if count:
            self.keys["hit_dice"] = int(count[1])

    def _read_note(self, text: str) -> str:
        """Brackets after a number hold its working, or more: "(touch 10)", "(regeneration 5)"."""
        length = len(text) - len(masked(text).lstrip("#"))
        note, rest = text[:length][1:-1], text[length:]
        for key, label in (("touch_ac", "touch"), ("flat_footed_ac", "flat-footed")):
            if found := re.search(rf"(?i)\b{label} (\d{{1,3}})\b", note):
                self.keys.setdefault(key, int(found[1]))
        return rest if re.search(DICE, note) else f"{note};{rest}"

    def _read_hit_dice(self, text: str) -> str:
        found = _HIT_DICE.match(text)
        printed = found[0] if found else ""
        formula = re.sub(r"\(.*?\)| ", "", printed.replace("plus", "+")).replace("++", "+")
        formula = re.sub(r"1/(\d+)(d\d+)", r"1\2/\1", formula).rstrip("+-")
        counts = re.findall(r"(?i)(\d*)d\d", formula)
        if counts:
            self._set("hit_dice", sum(int(count or 1) for count in counts))
            with suppress(ValueError):  # it only serves to roll hit points
                self.keys["hp_formula"] = str(parse_formula(formula))
        elif formula.isdigit():
            self._set("hit_dice", int(formula))
        rest = text[len(printed) :]
        if total := re.search(r"(?i)\((\d{1,9}) ?(?:hp|hit points)\b[^()]*\)", rest):
            self._set("max_hp", int(total[1]))
            self.keys.setdefault("hp", int(total[1]))
        return rest[total.end() :] if total else rest

    def _set(self, key: str, value: int | None) -> None:
        if (first := self.keys.setdefault(key, value)) != value:
            self.faults.append(f"its {called(key)} is both {first} and {value}; the first is used")
