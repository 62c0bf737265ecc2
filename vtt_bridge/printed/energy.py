"""Positive and negative energy: which of them a line means, and what a channelling is for."""

import re

from vtt_bridge.printed.text import Keys, UnreadableError, blanked

# The spell, as against the order in "heal 8".
HEAL_THE_SPELL = (
    r"heal(?:,? mass\b| spell\b| ?\((?:heals )?\d{1,2}0\b"
    r"|:? \(?\d++(?!d).{,40}\b(?:cl|caster level|dc)(?![a-z]))"
)

_CHANNEL = re.compile(r"(?i)\bchannel(?:s|l?ing|l?ed)?\b")
_WHOM = r"(?: (?:all )?(?:the )?(?P<whom>living|undead)(?: creatures)?\b)"
_PURPOSE = re.compile(
    r"(?i)\b(?:or )?(?:to )?(?:(?P<heal>heal(?:s|ing)?)|harms?|hurts?"
    rf"|damages?(?= (?:the )?(?:living|undead)))\b{_WHOM}?"
)
_SAID = re.compile(r"(?i)\b(?:(pos)(?:itive)?|(neg)(?:ative|(?=\.? energy)))\b")
_BY_NAME = {
    "positive": re.compile(
        r"(?i)\b(?:cure|c[lmsc]w|lay(?:ing)? on (?:of )?hands|breath of life|(?:mass|of) heal)\b"
        rf"|^ *+{HEAL_THE_SPELL}"
    ),
    "negative": re.compile(r"(?i)\binflict\b|(?:^ *+|\b(?:of|mass) )harm\b"),
}


def is_channelling(text: str) -> bool:
    return bool(_CHANNEL.search(text))


def energy_in(text: str) -> str | None:
    found = {"positive" if said[1] else "negative" for said in _SAID.finditer(text)}
    if not is_channelling(text):
        found |= {energy for energy, named in _BY_NAME.items() if named.search(text)}
    elif not found:
        aims = (each for each in _PURPOSE.finditer(text) if each["whom"])
        is_positive = {bool(each["heal"]) == (each["whom"].lower() == "living") for each in aims}
        found = {"positive" if each else "negative" for each in is_positive}
    return found.pop() if len(found) == 1 else None


def purpose_of(channelling: str, order: str = "") -> str:
    """As the line itself says: "heal", "damage", or nothing."""
    found = {"heal" if each["heal"] else "damage" for each in _PURPOSE.finditer(channelling)}
    purpose = found.pop() if len(found) == 1 else ""
    if order and purpose and order != purpose:
        raise UnreadableError(0, f"this channelling is to {purpose}, not to {order}")
    return purpose


def without_purpose(channelling: str) -> str:
    return blanked(_PURPOSE, channelling)


def with_each_energy(channelling: str) -> list[str]:
    """Two lines for one that doesn't say which."""
    if energy_in(channelling):
        return [channelling]
    return [_CHANNEL.sub(rf"\g<0> {each}", channelling, count=1) for each in _BY_NAME]


def as_channelled(keys: Keys, text: str, *, is_only_to_heal: bool) -> Keys:
    """It is supernatural, and so meets no spell resistance."""
    keys = {key: value for key, value in keys.items() if key != "caster_level"}
    keys["channelled"] = True
    energy = energy_in(text)
    if "damage" not in keys:
        keys |= {"energy": energy} if energy else {}
        if is_only_to_heal:
            keys.pop("saving_throw", None)
            keys["harms"] = False
    elif not energy:
        keys["allows"] = "a choice of positive or negative energy"
    elif keys["damage"][0]["type"] in ("untyped", "energy"):
        keys["damage"][0]["type"] = energy
    return keys
