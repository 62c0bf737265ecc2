"""The labelled parts of a stat block: `AC 16`, `Melee …`, `Special Qualities: …`.

A label within brackets is none, which keeps `swallow whole (AC 16, 10 hp)` out of the numbers.
"""

import re
from collections.abc import Iterator
from heapq import merge
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from vtt_bridge.printed.kind import SIZE, TYPE
from vtt_bridge.printed.layout import END_OF_BLOCK, RAGGED_ROW
from vtt_bridge.printed.text import NOT_IN_A_SENTENCE, masked

_SCORE = r"\d++(?!d\d|/day|\s?%)"
_MODIFIER = rf"(?:[+-] ?)?{_SCORE}"
_BONUS = rf"\+?{_SCORE}(?= ?(?:[,;.\n]|$))"  # not "natural armor +2 while it rages"
_SCORE_OR_NONE = rf"{_SCORE}|-(?!\d)|none|n/a"
_BEFORE_A_NUMBER = {
    "hit_dice": (r"hit\sdice|hd|(?:hp|dice\sfor\shit\spoints)(?=[\s:=]*+\d++d\d)", r"\d"),
    "hp": (r"hp|hit\spoints", r"-?\d++(?!d\d)"),
    "touch_ac": (r"touch(?:\sac)?", _SCORE),
    "flat_footed_ac": (r"flat-footed(?:\sac)?|ff", _SCORE),
    "ac": (r"ac|armou?r\sclass|(?<![a-z] )def(?:en[cs]e)?", r"\d++(?!d\d)"),
    "natural_armour": (r"natural\sarmou?r(?:\sbonus)?", _BONUS),
    "armour": (r"armou?r\sbonus", _BONUS),
    "shield": (r"shield\sbonus", _BONUS),
    "fort": (r"fort(?:itude)?(?:\ssave)?", _MODIFIER),
    "ref": (r"ref(?:lex)?(?:\ssave)?", _MODIFIER),
    "will": (r"(?<!at\s)will(?:\ssave)?", _MODIFIER),
    "saves": (r"saves|sv", r"[+-]?\d+/[+-]?\d+/"),
    "initiative": (r"init(?:iative)?", _MODIFIER),
    "base_attack": (r"base\sat(?:tac)?k(?:\sbonus)?(?:\s?/\s?grapple)?|bab", r"[+-]?\s?\d"),
    "massive": (r"mas", _SCORE_OR_NONE),
    "strength": (r"str(?:ength)?", _SCORE_OR_NONE),
    "dex": (r"dex(?:terity)?", _SCORE_OR_NONE),
    "con": (r"con(?:stitution)?", _SCORE_OR_NONE),
}
NUMBERS = tuple(_BEFORE_A_NUMBER)

# As they are printed, or in capitals. Before a colon, any case will do.
_BEFORE_WORDS = {
    "prose": "Special Abilities|Ecology|Advancement|Level Adjustment|Species Traits",
    "tactics": "Tactics|Before Combat|During Combat|Morale|Base Statistics",
    "statistics": "Statistics",
    "special_attacks": "Special Attacks|Special Attack|Special Actions|Atk Options|SA",
    "qualities": "Special Qualities|Special Quality|SQ|Talents|Talent|Class Features"
    "|Special Defenses",
    "full_attack": "Full Attack|Full Atk",
    "attack": "Atk",
    "feats": "Feats and armour|Feats and armor|Feats",
    "gear": "Combat Gear|Other Gear|Gear|Possessions",
    "alignment": "AL",
    "other": "Defenses|Defense|Offense|Senses|Aura|Speed|Spd|Space|Face|Reach|FS|Skills"
    "|Challenge Rating|CMB|CMD|Grap|Grp|Saves|SV|AP|Rep|Racial Modifiers",
    "ignored": "Languages|Environment|Organization|Treasure|Occupation",  # whose words mislead
}
_HEADS_A_DEFENCE = (  # which is read with its heading
    r"DR|SR|Immune|Resist|Weakness(?:es)?|Defensive\sAbilities"
    r"|^(?=[A-Z])(?i:(?:energy )?resistances?|immunit\w+|vulnerab\w+|damage reduction"
    r"|spell resistance|regeneration|fast healing|hardness|fortification|miss chance|concealment)"
)
_AN_ATTACK = r"(?! ?#| [Tt]ouch ?#)[^;]{0,80}?(?:[+-] ?\d|swarm|troop)"


def _words(labels: str) -> str:
    spaced, upper = (each.replace(" ", r"\s") for each in (labels, labels.upper()))
    return rf"(?:{spaced}|{upper}|(?=[\w ]{{2,20}}+:)(?i:{spaced})(?=:))(?![\w'’-])[ :]*+"


_KEYS, _PATTERNS = zip(
    ("prose", r"^(?=[A-Z][\w '’/+-]{1,40}+\((?:Ex|Su|Sp)\))"),
    ("kind", rf"(?i:(?=(?:{SIZE})(?:-?\s?sized?)?\s{TYPE}\b(?!:)))"),
    *(
        (key, rf"(?i:(?:{label})[\s:=]{{0,6}}+(?={number}))")
        for key, (label, number) in _BEFORE_A_NUMBER.items()
    ),
    ("hp", r"(?:^|(?<=[,;:] ))(?=\d+ ?(?i:hp|hit points)\b)"),
    ("qualities", rf"(?=(?:{_HEADS_A_DEFENCE})(?![\w'’-])){NOT_IN_A_SENTENCE}"),
    ("attack", r"(?:^|(?<=[,;] ))(?:Attacks?(?= [\w+])|(?i:attacks?:))"),
    ("ignored", r"(?:[A-Z][a-z]+ )?(?:Spell-[Ll]ike\sAbilities|Spells(?=\s(?:Known|Prepared|#)))"),
    ("qualities", rf"(?i:(?=size:? {SIZE}[,;\n]|type:? {TYPE}))"),
    ("alignment", r"(?i:alignment) ?:"),
    *(  # but not "Claw +9 Melee (1d6)", nor the feat "Exotic Melee Weapon"
        (key, rf"(?=(?i:{key}))(?:^|(?=\w++{_AN_ATTACK})){_words(key.title())}")
        for key in ("melee", "ranged")
    ),
    *((key, _words(labels)) for key, labels in _BEFORE_WORDS.items()),
    strict=True,
)
# Most words are passed over at a glance, and only a label that is found is asked which it is.
_MAY_BEGIN = rf"(?<![\w-])(?=[A-Z\d]|[a-z]++(?:[ /-][a-z]++){{0,3}}+\s?[-+:=#\d\n]|{SIZE}|con|type)"
_LABEL = re.compile(f"(?m){_MAY_BEGIN}(?:{'|'.join(_PATTERNS)})")
_WHICH = re.compile(f"(?m){'|'.join(f'(?:{each})()' for each in _PATTERNS)}")
# A line that begins with a capital is another matter, unless the last one was left open.
_END_OF_A_VALUE = re.compile(r"(?<![,;/\n])(?<! or)(?<! and)(?<! plus)(?<! to)\n++(?=[A-Z])|\f")
_END_OF_A_LIST_OF_NAMES = re.compile(r"(?<![,;\n])\n\n|\f")
_MARKS = {END_OF_BLOCK: "end", RAGGED_ROW: "ragged"}
_LISTS = ("qualities", "special_attacks", "feats")
_LONGEST_VALUE = 3000


class Field(NamedTuple):
    key: str
    start: int  # of its label
    end: int
    value: str  # on one line
    unlabelled: str  # what lies between it and the next


def fields_in(text: str) -> Iterator[Field]:
    mask = masked(text)
    marks = ((_MARKS[found[0]], *found.span()) for found in re.finditer("|".join(_MARKS), text))
    labels = merge(_labels(text, mask), marks, [("", len(text), 0)], key=itemgetter(1))
    for (key, start, begin), (_, following, _) in pairwise(labels):
        limit = min(following, begin + _LONGEST_VALUE)
        ending = _END_OF_A_LIST_OF_NAMES if key in ("feats", "gear") else _END_OF_A_VALUE
        first = limit - len(text[begin:limit].lstrip())
        end = cut.start() if (cut := ending.search(mask, first, limit)) else limit
        value = " ".join(text[begin:end].split()).strip(" ,;")
        value = re.sub(r"^\([^()]*\): ", "", value)  # "Talents (Tough Hero): …"
        yield Field(key, start, end, value, text[end : min(following, end + 500)])


def _labels(text: str, mask: str) -> Iterator[tuple[str, int, int]]:
    last = "", -1, -1
    for found in _LABEL.finditer(_with_kinds_of_ability(text, mask)):
        which = _WHICH.match(found.string, found.start())
        assert which
        key = _KEYS[(which.lastindex or 1) - 1]
        if not _is_within(found, key, *last):
            yield (last := (key, *found.span()))


def _is_within(label: re.Match[str], key: str, last: str, start: int, end: int) -> bool:
    """Whether it is only an item of the last one's list: "Special Qualities: Aura of menace"."""
    text, at = label.string, label.start()
    if key not in ("other", "ignored", "melee", "ranged") or last not in _LISTS or ":" in label[0]:
        return at == start
    return not text[end:at].strip(" #:") or text[at - 2 : at] == ", "


def _with_kinds_of_ability(text: str, mask: str) -> str:
    """`(Ex)` shows where prose begins, so it alone is not struck out."""
    pieces, end = [], 0
    for found in re.finditer(r"\((?:Ex|Su|Sp)\)", text):
        pieces += [mask[end : found.start()], found[0]]
        end = found.end()
    return "".join([*pieces, mask[end:]])
