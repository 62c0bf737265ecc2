"""The five fights, whose monsters are read from published stat blocks."""

from functools import cache
from typing import NamedTuple

from tests.printed.test_published import pathfinder, srd


class Foes(NamedTuple):
    block: str
    count: int
    tactic: str = "brute"
    role: str = "ordinary"


class Encounter(NamedTuple):
    name: str
    rules: str
    book: str
    foes: tuple[Foes, ...]


ENCOUNTERS = (
    Encounter("8 orcs and 3 ogres", "koth", "pf1", (Foes("Orc", 8), Foes("Ogre", 3))),
    Encounter("3 trolls", "koth", "srd35", (Foes("Troll", 3, "troll"),)),
    Encounter(
        "3 vampire spawn and 2 wraiths",
        "koth",
        "srd35",
        (Foes("Vampire Spawn", 3, "vampire"), Foes("Wraith", 2)),
    ),
    Encounter(
        "An adult black dragon",
        "koth",
        "pf1",
        (Foes("Dragon, Chromatic, Black, Adult", 1, "dragon", "villain"),),
    ),
    Encounter(
        "A firefight",
        "alternity",
        "modern",
        (
            Foes("Gnoll", 6, "gunman"),
            Foes("Gnoll Strong Hero 2", 1, "marksman"),
            Foes("Breathsnatcher", 1, "gunner", "villain"),
        ),
    ),
)

# The 3.5 data has only the tables. These stand in for the paragraphs that a pasted page has too.
DESCRIPTIONS = {
    "Troll": "Regeneration (Ex): Fire and acid deal normal damage to a troll.",
    "Vampire Spawn": (
        "Blood Drain (Ex): It deals 1d4 points of Constitution drain to a foe that it pins.\n"
        "Energy Drain (Su): Those hit by its slam gain one negative level."
    ),
    "Wraith": (
        "Constitution Drain (Su): Those hit by its touch must succeed on a DC 14 Fortitude save"
        " or take 1d6 points of Constitution drain."
    ),
}


@cache
def text_of(name, book, *, is_described):
    blocks = pathfinder() if book == "pf1" else srd(book)
    text = next(text for text, _, _ in blocks if text.startswith((f"{name}\n", f"{name} CR ")))
    return f"{text}\n\n{DESCRIPTIONS[name]}" if is_described and name in DESCRIPTIONS else text
