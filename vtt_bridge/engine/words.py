"""The game's vocabulary, and one spelling for each word of it."""

import re
from functools import lru_cache
from typing import Annotated, Literal, get_args

from vtt_bridge.errors import quoted
from vtt_bridge.schema.bounds import Called, Parsed

_Role = Literal["pc", "villain", "ordinary"]
_Size = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"
]

Role = Annotated[_Role, Called("a role")]
Size = Annotated[_Size, Called("a size")]
_State = Literal["up", "staggered", "disabled", "unconscious", "stable", "dying", "dead"]
State = Annotated[_State, Called("a state")]
Source = Annotated[Literal["weapon", "spell", "other"], Called("a source")]
Against = Annotated[Literal["normal", "touch", "flat_footed"], Called("a kind of armour class")]
Evasion = Annotated[Literal["none", "evasion", "improved"], Called("a kind of evasion")]
SaveKind = Annotated[Literal["reflex", "fortitude", "will"], Called("a kind of save")]
Cover = Annotated[
    Literal["partial", "half", "three_quarters", "improved"], Called("a degree of cover")
]
HoldKind = Annotated[
    Literal["pc_death", "allows", "special", "dropped", "cannot_act", "always", "missing"],
    Called("a kind of hold"),
]

MODIFIERS = {"reflex": "ref", "fortitude": "fort", "will": "will"}  # a creature's key for each
ROLES: tuple[str, ...] = get_args(_Role)
STATES: tuple[str, ...] = get_args(_State)
SIZES: tuple[str, ...] = get_args(_Size)
CREATURE_TYPES = (
    *("aberration", "animal", "construct", "dragon", "elemental", "fey", "giant", "humanoid"),
    *("magical beast", "monstrous humanoid", "ooze", "outsider", "plant", "undead", "vermin"),
    *("aeon", "incorporeal", "swarm"),
)
ENERGY_TYPES = frozenset(
    {"acid", "cold", "electricity", "fire", "sonic", "force", "positive", "negative", "divine"}
    | {"energy"}
)
WEAPON_TYPES = frozenset({"bludgeoning", "piercing", "slashing", "ballistic"})
DAMAGE_TYPES = ENERGY_TYPES | WEAPON_TYPES | {"untyped", "nonlethal"}

# Every dash, times sign and odd space that stat blocks and word processors print. U+F0D7 is
# the Symbol font's times sign, as it is pasted from a PDF.
PLAIN_PUNCTUATION = str.maketrans("–—−‑‒‐×\uf0d7\N{NO-BREAK SPACE}\N{THIN SPACE}", "------xx  ")

_FOLDED = str.maketrans("_-’", "  '")
_SPELLINGS = {
    "armor": "armour",
    "chaos": "chaotic",
    "coldiron": "cold iron",
    "concussion": "sonic",
    "critical hits": "critical",
    "criticals": "critical",
    "electric": "electricity",
    "electrical": "electricity",
    "law": "lawful",
    "lightning": "electricity",
    "massive damage": "massive_damage",
    "natural armor": "natural",
    "natural armour": "natural",
    "negative energy": "negative",
    "non lethal": "nonlethal",
    "positive energy": "positive",
    "silvered": "silver",
    "sneak attack": "precision",
    "sonic/concussion": "sonic",
    "subdual": "nonlethal",
}


def folded(text: str) -> str:
    """A name, without regard to case, hyphens, spaces or the shape of an apostrophe."""
    return " ".join(text.casefold().translate(_FOLDED).split())


@lru_cache(maxsize=1024)
def spelled(text: str) -> str:
    """The one spelling of a type or property: "Cold-Iron" and "cold_iron" are "cold iron"."""
    if not (word := folded(text)):
        raise ValueError("expected a word, not blank text")
    return _SPELLINGS.get(word, word)


Word = Annotated[str, Parsed(spelled)]

ALIGNMENTS = ("good", "evil", "lawful", "chaotic")

_ALIGNED = {
    **dict.fromkeys(("n", "nn", "tn", "neutral", "true neutral"), "neutral"),
    **{
        spelling: f"{order} {morals}"
        for order in ("lawful", "neutral", "chaotic")
        for morals in ("good", "neutral", "evil")
        for spelling in (order[0] + morals[0], f"{order} {morals}")
        if order != morals
    },
}


def alignment_of(text: str) -> str:
    """In full: "CE" is "chaotic evil"."""
    if found := _ALIGNED.get(spelled(text)):
        return found
    raise ValueError(f"{quoted(text)} is not an alignment such as 'chaotic evil' or 'CE'")


Alignment = Annotated[str, Parsed(alignment_of)]

_CALLED = {
    "ac": "AC",
    "armour": "armour bonus",
    "con": "Constitution",
    "dex": "Dexterity",
    "dr": "DR",
    "features": "feats and armour",
    "flat_footed_ac": "flat-footed AC",
    "force_ac": "force armour",
    "fort": "Fortitude",
    "hit_dice": "number of hit dice",
    "hp": "hit point total",
    "hp_formula": "hit dice",
    "max_hp": "hit point maximum",
    "natural_armour": "natural armour bonus",
    "ref": "Reflex",
    "shield": "shield bonus",
    "special": "special defences",
    "strength": "Strength",
    "temp_hp": "temporary hit points",
    "totals": "numbers that include its conditions",
    "touch_ac": "touch AC",
    "will": "Will",
}


def spoken(word: str) -> str:
    """One of the protocol's fixed words, as a GM writes it."""
    return {"pc": "PC", "flat_footed": "flat-footed"}.get(word, word.replace("_", " "))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def formula_in_words(formula: str) -> str:
    """A pack's formula names a creature's numbers by their keys."""
    return re.sub(r"\b[a-z_]{3,}\b", lambda word: called(word[0]), formula)


def called(key: str) -> str:
    """A creature's key, in a GM's words."""
    return _CALLED.get(key, key.replace("_", " "))
