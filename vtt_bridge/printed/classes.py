"""Class levels, as `levels` by base attack progression."""

import re
from collections import Counter
from itertools import product

from vtt_bridge.engine.base_attack import book_base_attack
from vtt_bridge.engine.creature import Levels
from vtt_bridge.printed.text import masked, one_of

_CLASSES = {
    "good": "antipaladin, arcane archer, barbarian, blackguard, bloodrager, brawler, cavalier,"
    " duelist, dwarven defender, eldritch knight, fighter, horizon walker,"
    " martial artist, paladin, ranger, samurai, slayer, strong, swashbuckler, warrior",
    "average": "acolyte, alchemist, aristocrat, assassin, bard, bodyguard, cleric, dedicated,"
    " dragon disciple, druid, expert, fast, hunter, inquisitor, investigator,"
    " magus, monk, negotiator, ninja, oracle, pathfinder chronicler, psychic warrior, rogue,"
    " shadowdancer, shaman, skald, soldier, summoner, tough, warpriest",
    "poor": "abjurer, adept, arcane trickster, arcanist, archmage, charismatic, commoner, conjurer,"
    " daredevil, diviner, enchanter, evoker, field medic, field scientist, illusionist,"
    " infiltrator, loremaster, mage, mystic theurge, necromancer, occultist, personality, psion,"
    " smart, sorcerer, techie, telepath, transmuter, universalist, witch, wizard",
}
_PROGRESSION = {name: kind for kind, names in _CLASSES.items() for name in names.split(", ")}
_SHORT = {"ftr": "fighter", "bbn": "barbarian", "brd": "bard", "clr": "cleric", "drd": "druid"}
_SHORT |= {"mnk": "monk", "rgr": "ranger", "war": "warrior", "adp": "adept"}
_KNOWN = re.compile(rf"\b({one_of(_PROGRESSION)})(?: hero| ordinary| of [\w ]+)?$")
_LEVEL = re.compile(
    r"(?P<rank>\d\d?)(?:st|nd|rd|th)[ -]level (?P<after>[a-z ]+)"
    r"|(?P<name>[a-z][a-z' -]{2,60}+)[# ]*+(?<= )(?P<level>\d\d?)(?= ?[/:;,.)#\n]|\s*$| [a-z])"
)
_OF_HIT_DICE = {  # the likeliest first, as the books differ
    **dict.fromkeys(("dragon", "magical beast", "monstrous humanoid", "outsider"), ("good",)),
    "construct": ("average", "good"),
    "undead": ("poor", "average"),
    "fey": ("poor",),
}
_MOST_CLASSES = 6

Class = tuple[str | None, int]  # its progression, if that is known, and its level


def classes_in(text: str, *, is_certain: bool = False) -> list[Class]:
    """Unless it is certain to be a line of classes, one must be known: "Orc 2" has none."""
    words = re.sub(r"\b([a-z]{3})(?=\d)", lambda found: _in_full(found[1]), text.casefold())
    for each in (masked(words), words):  # "rogue (thug) 3", and "Ghoul (Human Strong Hero 1)"
        classes: list[Class] = []
        for found in _LEVEL.finditer(each):
            known = _KNOWN.search((found["name"] or found["after"]).strip())
            level = int(found["level"] or found["rank"])
            classes.append((_PROGRESSION[known[1]] if known else None, level))
        if any(kind or is_certain for kind, _ in classes):
            return classes
    return []


def _in_full(short: str) -> str:
    """Of "Ftr2/Rog3"."""
    names = (name for name in _PROGRESSION if name.startswith(short))
    return f"{_SHORT.get(short) or next(names, short)} "


def levels_of(classes: list[Class], hit_dice: int, kind: str, base: int) -> dict[str, int] | None:
    """With its racial hit dice, which its base attack includes. None unless they add up to that."""
    if len(classes) > _MOST_CLASSES:
        return None
    racial = max(hit_dice - sum(level for _, level in classes), 0)
    counts = [*(level for _, level in classes), racial]
    for own in _OF_HIT_DICE.get(kind, ("average",)):
        fits = []
        for kinds in product(*([known] if known else _CLASSES for known, _ in classes), [own]):
            pairs = list(zip(kinds, counts, strict=True))
            if book_base_attack(Levels(**{kind: level}) for kind, level in pairs) == base:
                fits.append(sum((Counter({kind: level}) for kind, level in pairs), Counter()))
        if fits:
            return dict(fits[0]) if all(each == fits[0] for each in fits) else None
    return None
