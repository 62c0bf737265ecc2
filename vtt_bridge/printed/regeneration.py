"""What gets past regeneration, which a 3.5 block gives only in its description."""

import re

from vtt_bridge.engine.words import ALIGNMENTS, DAMAGE_TYPES, spelled
from vtt_bridge.printed.defences import BYPASSES
from vtt_bridge.printed.prose import paragraph_on
from vtt_bridge.printed.text import one_of

_HURTS = r"(?:normal|lethal) damage"
_NOTHING = re.compile(rf"no form of attack deals {_HURTS} to [\w' -]+")
_LISTS = (
    re.compile(rf"(?P<list>.+) deals? {_HURTS} to (?:an? |the )?[\w'-]+(?: [\w'-]+){{,2}}"),
    re.compile(rf"(?:[\w'-]+ ){{1,4}}takes? {_HURTS} from (?P<list>.+)"),
)
_A_CONDITION = re.compile(r"\b(?:if|unless|only|except|when|while|but|in|not|no|never)\b")
_DESCRIPTOR = re.compile(r"spells (?:or|and) effects with the (\w+) descriptor")
_NEXT = re.compile(r"(?:,? (?:and|or)|,) (?:from )?")
_QUALITY = one_of({*BYPASSES, "silvered"})
_WEAPONS = re.compile(rf"(?:{_QUALITY}(?:[ -]?aligned)? )+weapons")  # a PDF may lose the hyphen


def exceptions_in(prose: str) -> list[str] | None:
    """None unless one sentence says it, and all of that is understood."""
    paragraph = paragraph_on("regeneration", prose).casefold().replace("’", "'")
    sentences = re.split(r"\.(?: |$)", paragraph)
    if _NOTHING.fullmatch(sentences[0]):
        return []
    said = [each for each in sentences if re.search(rf"\b{_HURTS}|double damage", each)]
    if len(said) != 1 or _A_CONDITION.search(said[0]):
        return None
    found = next(filter(None, (each.fullmatch(said[0]) for each in _LISTS)), None)
    items = _NEXT.split(_DESCRIPTOR.sub(r"\1 spells", found["list"])) if found else []
    ways = [_way(item) for item in items]
    return _merged(ways) if ways and all(ways) else None


def _way(item: str) -> str:
    if _WEAPONS.fullmatch(item):
        needs = " and ".join(map(spelled, re.findall(_QUALITY, item)))
        return f"{needs} and weapon" if needs in ALIGNMENTS else needs
    kind, _, noun = item.partition(" ")
    if kind in ALIGNMENTS and noun == "spells":
        return f"{kind} and spell"
    return kind if kind in DAMAGE_TYPES and noun in ("", "damage", "attacks", "spells") else ""


def _merged(ways: list[str]) -> list[str]:
    """Good weapons and good spells are all that is good."""
    for side in ALIGNMENTS:
        both = {f"{side} and weapon", f"{side} and spell"}
        ways = [side if way in both and both <= {*ways} else way for way in ways]
    return list(dict.fromkeys(ways))
