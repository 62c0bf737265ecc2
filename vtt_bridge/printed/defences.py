"""Defences as the books list them: `DR 10/silver; Immune fire, poison; cold and acid resistance 5`.

An item of a list stands under the last heading, until a semicolon or another heading.
"""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from vtt_bridge.engine.words import ALIGNMENTS, DAMAGE_TYPES, WEAPON_TYPES, spelled
from vtt_bridge.printed.abilities import (
    is_a_condition,
    is_harmless,
    is_left_to_the_gm,
    keys_of_ability,
)
from vtt_bridge.printed.text import NOT_IN_A_SENTENCE, Keys, one_of, split

_HEADINGS = {
    "dr": r"dr|damage reduction",
    "immunities": r"immun(?:e|ity|ities)",
    "resistances": r"(?:energy )?resist(?:ances?|ant)?",
    "vulnerabilities": r"(?:special )?vulnerab(?:le|ility|ilities)|weak(?:ness(?:es)?)?",
    "abilities": r"defensive abilities",
}
_HEADING = "|".join(f"(?P<{key}>{pattern})" for key, pattern in _HEADINGS.items())
_BEFORE = re.compile(rf"(?:{_HEADING})(?![a-z])[ :]*+(?:(?:to|against) |$)?(?P<rest>.*)")
_AFTER = re.compile(rf"(?P<kinds>[^\d]+) (?:{_HEADING})(?P<amount> \d+)?")
_NEXT_ITEM = (  # a comma is often missing
    r"(?i),|(?<=[\d#]) (?=(?:immun|resist|vulnerab|weakness))"
    rf"|(?<!special)(?<!weakness)(?<!weaknesses) {NOT_IN_A_SENTENCE}(?=immune |dr \d|sr \d"
    r"|(?:immunity|resistance|vulnerab\w+) to |(?:spell resistance|damage reduction) \d"
    r"|fast healing \d|regeneration \d)"
)
_PATHFINDERS_LABEL = re.compile(r"(?i)^(?:weaknesses|defensive abilities):? (?=\w)")
_JOINT = re.compile(r" (?:and|or|&) |/(?!concussion)")
_FILLER = re.compile(r"\b(?:all|damage|attacks?|weapons?|effects|spells|aligned)\b|\*")

_MATERIALS = ("magic", "epic", "silver", "cold iron", "adamantine")
BYPASSES = frozenset({*_MATERIALS, *ALIGNMENTS, *WEAPON_TYPES, *(f"+{n}" for n in range(1, 11))})
_REDUCTION = re.compile(rf"\d+ ?/ ?(?:-|{one_of(BYPASSES)})")  # under any heading
_LISTED_BYPASSES = re.compile(  # "15/cold iron, epic, and good"
    rf"(?<=\d/){one_of(BYPASSES)}(?:, {one_of(BYPASSES)}){{1,4}},? (and|or) "
)
_SOURCES = frozenset({"spell", "weapon"})  # in "good and spell"; a plural is only filler
_HARMS = DAMAGE_TYPES - {"energy"}  # which leaves open what kind
_IMMUNITIES = _HARMS | {"critical", "precision", "massive_damage", "magic"}
_DRAINS = frozenset({"bleed", "ability damage", "ability drain", "energy drain"})
IMMUNITIES = _IMMUNITIES | _DRAINS
_SEVERAL = {
    "weapon damage": ("bludgeoning", "piercing", "slashing", "ballistic"),
    "all energy": ("acid", "cold", "electricity", "fire", "sonic"),
    "critical hit": ("critical",),
    "crits": ("critical",),
    "sneak attacks": ("precision",),
}
_SHORT = {
    **dict.fromkeys(("b", "blunt", "bludg", "bludgeon"), "bludgeoning"),
    **dict.fromkeys(("p", "pierce"), "piercing"),
    **dict.fromkeys(("s", "slash"), "slashing"),
}
_A_HARM = re.compile(rf"\b(?:{one_of(_HARMS - {'negative'})}|crit|elec|lightning|precision|sneak)")
_ABOUT_DAMAGE = re.compile(
    rf"{_A_HARM.pattern}|\b(?:weapon|missile|damage|physical|arrow|ice\b)"
    r"|energy(?! drain)|^(?:all ?)?(?:spells)?$"
)
WORRYING = re.compile(
    r"immun|resist|vulnerab|regen|weakness|fast.*heal|fortif|reduction|qualities|miss chance"
    r"|\b(?:dr|sr|res|crits?)\b"
)


class Defences:
    """Gathers them from any number of lists. Nothing that could matter is passed over."""

    def __init__(self, *, is_pathfinder: bool | None = None, is_typed: bool = False):
        self.keys: Keys = {}
        self.unread: list[str] = []  # items that are not applied
        self.doubts: list[str] = []  # items that may change any hit, which is therefore held
        self._is_pathfinder = is_pathfinder
        self._is_typed = is_typed  # a GM's own words are kept, such as a damage type of theirs
        self._heading = ""
        self._is_only_these = False  # "Immune a, b"; after "immunity to a," anything may follow
        self._waiting: list[str] = []  # "cold" and "acid" of "cold, acid and fire 10"

    def read(self, text: str, heading: str = "") -> None:
        """`heading` is a creature's key, or "abilities" if all that is unknown is to be named."""
        text = _LISTED_BYPASSES.sub(_without_commas, text)
        for is_later, clause in enumerate(split(text, r";|\.(?= [A-Z]|$)")):
            goes_on = _kinds(re.split(r"[,\d]", clause.casefold())[0])[0] in _HARMS  # "fire; cold"
            self._heading = self._heading if goes_on and is_later else heading
            for item in split(clause, _NEXT_ITEM):
                self._read_item(re.sub(r"(?i)^(?:and|or) | and$", "", item), heading)
            self.doubts += self._waiting if self._heading == "resistances" else ()
            self._waiting = []

    def add(self, keys: Keys) -> None:
        self.keys = combined(self.keys, keys)

    def _read_item(self, item: str, outer: str) -> None:
        text = item.casefold().replace("*", "").strip()
        is_headed = False
        while not is_harmless(text, by_its_end=False) and (found := _BEFORE.fullmatch(text)):
            self._heading, text, is_headed = _heading_of(found), found["rest"], True
            self._is_only_these = bool(text) and " to " not in found[0].removesuffix(text)
        words, _, note = (each.strip(" )") for each in text.partition("("))
        if found := re.fullmatch(r"regen(?:eration)?[ :]*+(\d{1,4})(?: ?/(.+))?", words):
            self._regeneration(item, int(found[1]), found[2] or note)
        elif keys := keys_of_ability(text, is_pathfinder=self._is_pathfinder):
            self.add(keys)
        elif is_left_to_the_gm(text):
            self.add({"special": [item[-len(text) :]]})
        elif text in ("-", "--", "none") or (is_harmless(words) and not self._is_typed):
            return
        elif not self._read_under_a_heading(item, words, note, is_headed=is_headed) and (
            is_headed or outer or self._heading == "abilities" or WORRYING.search(words)
        ):
            self.unread.append(_PATHFINDERS_LABEL.sub("", item))

    def _read_under_a_heading(self, item: str, words: str, note: str, *, is_headed: bool) -> bool:
        heading = self._heading
        if is_headed and not words:
            words, note = note, ""  # "vulnerability (bludgeoning)"
        elif found := _AFTER.fullmatch(words):
            heading, is_headed = _heading_of(found), True
            words = found["kinds"] + (found["amount"] or "")

        if heading == "dr" or _REDUCTION.match(words):
            is_sure = self._reduction(words, is_headed=is_headed)
        elif heading == "resistances" or (not heading and _JOINT.split(words)[0] in DAMAGE_TYPES):
            is_sure = self._resistances(words, is_headed=heading == "resistances")
        elif heading in ("immunities", "vulnerabilities"):
            is_sure = self._immune_or_vulnerable(heading, words, is_headed=is_headed)
            note = note if _ABOUT_DAMAGE.search(words) or words == "magic" else ""
        else:
            is_sure = None
        if is_sure is False or (is_sure and note):
            self.doubts.append(item)
        return is_sure is not None

    # Each of these gives True if it is sure, False if it is in doubt, and None if it isn't its own.

    def _reduction(self, words: str, *, is_headed: bool) -> bool | None:
        found = re.fullmatch(r"(\d{1,4}) ?/ ?(?:-+|none|([a-z+][a-z0-9+& _-]{,80}))", words)
        if not found:
            is_its_own = is_headed or self._is_typed or words[:1].isdigit() or words in BYPASSES
            return False if is_its_own else None
        ways = [
            [_bare(word) for word in re.split(" and | & ", way)]
            for way in (found[2].split(" or ") if found[2] else ())
        ]
        needs = [word for way in ways for word in way]
        if not all(needs):
            return False
        self.add({"dr": [f"{int(found[1])}/{' or '.join(map(' and '.join, ways)) or '-'}"]})
        return all(word in BYPASSES or self._is_own_word(word, BYPASSES) for word in needs)

    def _resistances(self, words: str, *, is_headed: bool) -> bool | None:
        kinds = _kinds(words)
        if DAMAGE_TYPES.issuperset(kinds):
            self._waiting += kinds
            return True
        pieces = [piece.strip(" :=/+") for piece in re.split(r"\b(\d{1,4})\b", words)]
        names, amounts = pieces[::2], pieces[1::2]
        left_over = names.pop(-1 if names[0] else 0)  # "fire 10", or "10 fire"
        if left_over or not amounts:
            is_its_own = is_headed and (self._is_typed or _ABOUT_DAMAGE.search(words))
            return False if is_its_own else None
        is_sure = True
        for named, amount in zip(names, amounts, strict=True):
            kinds, self._waiting = [*self._waiting, *_kinds(named)], []
            known = [k for k in kinds if k in _HARMS or self._is_own_word(k, _HARMS)]
            self.add({"resistances": dict.fromkeys(known, int(amount))})
            is_sure = is_sure and known == kinds
        return is_sure

    def _immune_or_vulnerable(self, key: str, words: str, *, is_headed: bool) -> bool | None:
        known = IMMUNITIES if key == "immunities" else _HARMS
        kinds = _kinds(words)
        kept = [kind for kind in kinds if kind in known or self._is_own_word(kind, known)]
        self.add({key: kept})
        others = [kind for kind in kinds if kind not in kept]
        if words == "weapon damage":  # a weapon's type may be unknown
            return False
        if self._is_typed:
            return kept == kinds
        if key == "vulnerabilities" and kept != kinds:
            if self._heading == key:
                self._heading = "abilities"  # "Weaknesses slowed by electricity, cold"
            return None
        is_meant = is_headed or self._is_only_these
        if words and any(map((_ABOUT_DAMAGE if is_meant else _A_HARM).search, others)):
            return False
        if is_meant and not all(map(is_a_condition, others)):
            self.unread.append(f"immune to {words}" if words else "immunities")
        return True

    def _regeneration(self, item: str, amount: int, note: str) -> None:
        harms, known = [], BYPASSES | DAMAGE_TYPES | _SOURCES
        note = re.sub(r"^(?:cannot regenerate|except|bypassed by) |;? ?\bsee\b.*", "", note)
        if note.strip() in ("nothing", "none"):
            self.add({"regeneration": {"amount": amount, "except": []}})
            return
        for way in re.split(r"[,;/]| or ", note):
            words = map(str.strip, re.split(r"\band\b|^ *or\b", way))
            needs = list(filter(None, (w if w in _SOURCES else _bare(w) for w in words)))
            if not all(word in known or self._is_own_word(word, known) for word in needs):
                self.unread.append(item)
            elif DAMAGE_TYPES.issuperset(needs):  # "acid and fire" is either
                harms += needs
            else:
                harms.append(" and ".join(needs))
        exceptions = {"except": list(dict.fromkeys(harms))} if harms else {}
        self.add({"regeneration": {"amount": amount, **exceptions}})

    def _is_own_word(self, word: str, known: Iterable[str]) -> bool:
        """Not a slip of the finger, nor a phrase with a damage type in it."""
        return (
            self._is_typed
            and bool(re.fullmatch(r"[^\W\d_][^\d()]{0,39}", word))
            and not _ABOUT_DAMAGE.search(word)
            and not get_close_matches(word, [each for each in known if each[0] == word[0]], 1, 0.75)
        )


def combined(keys: Keys, more: Keys) -> Keys:
    """Lists are joined, and of two resistances the better counts."""
    both = keys.copy()
    for key, value in more.items():
        if isinstance(value, list):
            value = list(dict.fromkeys([*(both.get(key) or ()), *value]))
        elif key == "resistances":
            had = both.get(key) or {}
            value = had | {kind: max(amount, had.get(kind, 0)) for kind, amount in value.items()}
        elif key == "evasion" and both.get(key) == "improved":
            continue
        if value not in ([], {}):
            both[key] = value
    return both


def _without_commas(listed: re.Match[str]) -> str:
    joint = f" {listed[1]} "
    return joint.join(split(listed[0].removesuffix(joint))) + joint


def _heading_of(found: re.Match[str]) -> str:
    return next(key for key in _HEADINGS if found[key])


def _kinds(words: str) -> list[str]:
    named = (each.strip() for each in _JOINT.split(f" {words} "))
    return [kind for each in named if each for kind in _SEVERAL.get(each) or [_kind(each)]] or [""]


def _kind(words: str) -> str:
    bare = _bare(words)
    return bare if bare in _IMMUNITIES or not words.strip("_- ") else spelled(words)


def _bare(words: str) -> str:
    word = _FILLER.sub("", words).strip(" _-:.")
    return _SHORT.get(word) or spelled(word) if word.strip(" _-") else ""
