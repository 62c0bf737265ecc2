"""The named abilities and feats that change what a hit does, and those that never do."""

import re

from vtt_bridge.printed.text import Keys

_NAMED: dict[str, Keys] = {
    "amorphous": {"immunities": ["critical", "precision"]},
    "evasion": {"evasion": "evasion"},
    "improved evasion": {"evasion": "improved"},
    "fire subtype": {"immunities": ["fire"], "vulnerabilities": ["cold"]},
    "cold subtype": {"immunities": ["cold"], "vulnerabilities": ["fire"]},
    "negative energy affinity": {"negative_energy_affinity": True},
    "light fortification": {"fortification": 25},
    "ferocity": {"fights_on": True, "ferocity": True},
    **{name: {"fights_on": True} for name in ("diehard", "remain conscious")},
}
_NUMBERED = {
    "spell_resistance": re.compile(r"(?:sr|spell resistance)[ :]*+(\d{1,3})(?: ?\(.*)?"),
    "channel_resistance": re.compile(
        r"channel resistance[ :+]*+(\d\d?)|\+?(\d\d?) channel resistance"
    ),
    "fast_healing": re.compile(r"fast healing[ :]*+(\d{1,4})"),
    "fortification": re.compile(
        r"(?:\w+ )?fortification[ :(]*+(\d\d?|100) ?%\)?"
        r"|(\d\d?|100)% (?:fortification|chance to (?:negate|ignore) crit.*)"
    ),
}
_FORTIFICATION = {"moderate": (75, 50), "medium": (75, 50), "heavy": (100, 75)}  # 3.5, Pathfinder
_AS_A_TYPE = re.compile(
    r"(incorporeal|swarm)(?: traits| subtype)?|(construct|elemental|ooze|plant|undead) traits"
)
_LEFT_TO_THE_GM = re.compile(
    r"hardness\b|(?:\d+% )?(?:miss chance|displacement|concealment)|blur\b|blink\b|mirror image"
    r"|half damage|resistant to blows|split\b|defensive roll|stoneskin|protection from energy"
    r"|(?:natural|greater) invisibility|\w* ?fortification|regeneration(?! *+:? *+\d)"
)
_HARMLESS = re.compile(
    r"(?:\+\d+ )?(?:turn|power) resistance.*|resistance(?: to (?:charm|massive damage))?"
    r"|\+\d+ .*|resistance vs\. (?:good|evil)|construct immunities|no need to breathe"
    r"|(?:improved )?(?:uncanny dodge|rock catching)|resist \w+'s \w+|(?:gaze|fear) immunity"
    r"|(?:bravery|(?:divine |unholy )?grace|(?:canny|elaborate) defense|defensive training)\b.*"
    r"|freedom of movement|mind blank|nondetection|misdirection|slippery mind|indomitable will"
    r"|natural cunning|guarded thoughts|air mastery|all-around vision|never surprised.*"
)
_CONDITION = re.compile(
    r"poison|disease|paraly|sleep|stun|charm|compuls|fear|mind|death|petrif|polymorph|transform"
    r"|curse|blind|deaf|gaze|illusion|phantasm|flank|nause|sicken|fatigue|exhaust|confus|insan|daz"
    r"|aging|pain|trip|visual|vision|sight|fright|shaken|enchant|morale|negative level|wounds|gas"
    r"|radiation|vapor|detect|discern|^effects$"
)
_HARMLESS_END = re.compile(r" (?:traits|sense|sensitivity|blindness)(?: \+\d+)?$")


def keys_of_ability(text: str, *, is_pathfinder: bool | None) -> Keys:
    if text in _NAMED:
        return _NAMED[text]
    for key, pattern in _NUMBERED.items():
        if found := pattern.fullmatch(text):
            return {key: int(found[found.lastindex or 1])}
    if found := re.fullmatch(r"(fast healing \d{1,4}) ?\(.*", text):  # "(in shadow)"
        return keys_of_ability(found[1], is_pathfinder=is_pathfinder) | {"special": [text]}
    if found := _AS_A_TYPE.fullmatch(text):
        return {"subtypes": [found[1] or found[2]]}
    grade = re.fullmatch(r"(\w+) fortification|fortification \((\w+)\)", text)
    if grade and (name := grade[1] or grade[2]) in _FORTIFICATION and is_pathfinder is not None:
        return {"fortification": _FORTIFICATION[name][is_pathfinder]}
    return {"fortification": 25} if text == "fortification (light)" else {}


def is_left_to_the_gm(text: str) -> bool:
    """It may change any hit, in a way that the bridge has no rule for."""
    return bool(_LEFT_TO_THE_GM.match(text))


def is_a_condition(words: str) -> bool:
    """Or anything else to which immunity changes no hit."""
    return bool(_CONDITION.search(words))


def is_harmless(words: str, *, by_its_end: bool = True) -> bool:
    is_by_its_end = by_its_end and _HARMLESS_END.search(words)
    return bool(is_by_its_end or _HARMLESS.fullmatch(words.replace("’", "'")))
