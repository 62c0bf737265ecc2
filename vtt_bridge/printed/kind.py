"""What a creature is: its size, type, subtypes and alignment."""

import re

from vtt_bridge.engine.words import CREATURE_TYPES, SIZES, alignment_of, spelled
from vtt_bridge.printed.text import Keys, one_of, split

_OLD_TYPES = {"human": "humanoid", "beast": "magical beast"}
_ONLY_SUBTYPES = {"incorporeal", "aeon"}
_MOST_SUBTYPES = 20

SIZE = one_of(SIZES)
TYPE = one_of({*CREATURE_TYPES, *_OLD_TYPES} - _ONLY_SUBTYPES).replace(r"\ ", r"\s")

_KIND = re.compile(
    rf"(?:size:? )?(?P<size>{SIZE})?(?:-? ?sized?)? ?(?:type:? |humanoid (?=magical))?"
    rf"(?:(?P<type>{TYPE})s?\b)?(?: of [a-z ]+)?(?: ?[(\[](?P<subtypes>[^()]*+)[)\]])?"
)


def kind_in(text: str) -> Keys:
    """Of "Medium-size undead (incorporeal)", or of a size or a type alone. Else nothing."""
    found = _KIND.fullmatch(" ".join(text.casefold().rstrip(".").split()))
    if not (found and (found["size"] or found["type"])):
        return {}
    named = split(found["subtypes"] or "")[:_MOST_SUBTYPES]
    subtypes = [spelled(word).partition(" of ")[0] for word in named if word.strip("_- ")]
    kind = _OLD_TYPES.get(found["type"], found["type"])
    if kind == "swarm":  # "Medium swarm of Tiny animals"
        kind, subtypes = "", [*subtypes, kind]
    keys = {"size": found["size"], "type": kind, "subtypes": subtypes}
    return {key: value for key, value in keys.items() if value}


def alignment_in(text: str) -> Keys:
    """Nothing where there is a choice. d20 Modern lists allegiances: "chaos, evil, master"."""
    text = re.sub(r"\(.*|\b(?:always|usually|often)\b", "", text.casefold()).strip(" .")
    if re.search(r"\b(?:any|or)\b", text):
        return {}
    words = set(map(spelled, re.findall("[a-z]+", text)))
    order, morals = (words & axis for axis in ({"lawful", "chaotic"}, {"good", "evil"}))
    if order or morals:
        text = " ".join([*(order or ["neutral"]), *(morals or ["neutral"])])
    try:
        return {"alignment": alignment_of(text)}
    except ValueError:
        return {}
