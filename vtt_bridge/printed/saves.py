"""The save that a line allows. What is not certain stays text, which holds the hit for the GM."""

import re
from typing import NamedTuple

from vtt_bridge.printed.explosives import explosive_in
from vtt_bridge.printed.text import Keys

_KIND = r"ref(?: ?lex)?|fort(?:itude)?|will"
HALF = r"hal(?:f|ve[sd]?)"

SAVE_BEGINS = (
    rf"(?<= )(?<!dc \d\d )(?<!\bat )(?=(?:{_KIND})(?![a-z])|dc:? ?\d|save (?:dc|for)|half on)"
)
A_DC = re.compile(rf"(?i)\b(?:(?:{_KIND})\.? (?:\w+ ){{,3}})?dc:? ?\d")
OF_A_SAVE = re.compile(
    rf"(?i)\b(?:(?:{_KIND})\d*|saves?|saving throw|dc ?\d*|{HALF}|negates|sr|spell resistance)\b"
)
# What goes on about a save that stands before it.
MORE_OF_A_SAVE = re.compile(
    r"(?i)(?:if|unless|only|except|when|while|but|or|see|partial|(?:to )?(?:avoids?|negate)"
    r"|(?:for )?(?:none|no damage|1/2)|(?:no |ignores )?evasion)\b|neg\.?$"
)

_WORD = re.compile(
    rf"(?P<kind>{_KIND})(?![a-z])|(?P<half>{HALF}\b|1/2\b|½)"
    r"|(?P<negates>(?:negates?|neg|avoids?|for none|(?:for )?no damage)\b)"
    r"|(?:dc:? ?)?(?P<dc>\d{1,2})\b(?! ?-? ?(?:ft|foot|feet))"
    r"|(?:an?|on|with|for|to|takes?|successful|saves?|saving throw|damage|dmg|vs)\b|[ .:/=]|-(?!\d)"
)
_KINDS = {"r": "reflex", "f": "fortitude", "w": "will"}
_LESSENS = re.compile(rf"(?i)\b(?:{HALF}|partial|1/2)\b|½")
_USUAL = (
    (("will", "half"), r"channel\w*|cure|c[lmsc]w|inflict|harm|heal|breath of life"),
    (("reflex", "negates"), r"autofire|whirlwind|vortex|flaming sphere"),
    (
        ("reflex", "half"),
        r"breath|br?\. weapon|trample|tail sweep|fireball|lightning bolt|(?:call|chain) lightning"
        r"|cone of cold|burning hands|flame strike",
    ),
)
_SELDOM_FOR_HALF = re.compile(r"\b(?:burn|crush|engulf|pit|fall(?:ing)?|on fire)\b")
_ON_OBJECTS = re.compile(r"\b(?:disintegrat\w+|shatter|shout)\b")
_WITH_ITS_OWN_SAVE = re.compile(r"(?i)^\+?\d|poison|venom|disease|fever|\brot\b|paraly|drain|curse")


class Save(NamedTuple):
    """As it stands in a line."""

    text: str
    parts: list[Keys]  # the damage before it, but for sneak attack
    extra: list[Keys]  # of that, all since the last "plus"
    rider: str  # the last before it, if any
    is_by_the_rider: bool  # no damage stands between the two


class Terms(NamedTuple):
    kind: str | None = None
    dc: int | None = None
    success: str | None = None


def place_saves(keys: Keys, saves: list[Save], name: str, *, is_attack: bool) -> None:
    """Makes each a rider of `keys`, its `saving_throw`, or what it `allows`."""
    name, own = name.casefold(), []
    for save in saves:
        if _is_the_riders(save, name, is_attack=is_attack) or not keys["damage"]:
            keys["riders"].append(save.text)
        else:
            own.append(save)
    if not own:
        return
    is_clear = len(own) == 1 and _is_against_damage(own[0], keys, name, is_attack=is_attack)
    if is_clear and (throw := saving_throw(own[0].text, name, is_attack=is_attack)):
        keys["saving_throw"] = throw
        parts = (own[0].extra or own[0].parts) if is_attack else own[0].parts
        for part in parts if len(parts) < len(keys["damage"]) else ():
            part["save"] = True
    else:
        text = "; ".join(save.text for save in own)
        keys["allows"] = f"a save, {text}" if re.match(r"(?i)dc\W*\d+$", text) else text


def saving_throw(text: str, name: str, *, is_attack: bool = False) -> Keys | None:
    """The books' rule for what is called `name` gives the kind and result that `text` omits."""
    (kind, dc, success), name = terms_in(text), name.casefold()
    usual = usual_save(name)
    if usual and kind in (None, usual[0]):
        kind, success = usual[0], success or usual[1]
    elif kind == "reflex" and not (is_attack or _SELDOM_FOR_HALF.search(name)):
        success = success or "half"
    if not (kind and dc and success):
        return None
    return with_objects({"kind": kind, "dc": dc, "success": success}, name)


def with_objects(throw: Keys, name: str) -> Keys:
    works_on_them = throw["kind"] == "fortitude" and _ON_OBJECTS.search(name)
    return throw | {"objects": True} if works_on_them else throw


def terms_in(text: str) -> Terms:
    """Nothing if it has a word that is not known, or two that disagree."""
    text, at = text.casefold(), 0
    found: dict[str, set[str]] = {"kind": set(), "dc": set(), "success": set()}
    while word := _WORD.match(text, at):
        at = word.end()
        if word["kind"]:
            found["kind"].add(_KINDS[word["kind"][0]])
        elif word["dc"]:
            found["dc"].add(word["dc"])
        elif word.lastgroup:
            found["success"].add(word.lastgroup)
    if at < len(text) or any(len(each) > 1 for each in found.values()):
        return Terms()
    kind, dc, success = (next(iter(each), None) for each in found.values())
    return Terms(kind, int(dc) if dc else None, success)


def usual_save(name: str) -> tuple[str, str] | None:
    if explosive_in(name):
        return "reflex", "half"
    return next((terms for terms, names in _USUAL if re.search(rf"\b(?:{names})\b", name)), None)


def _is_the_riders(save: Save, name: str, *, is_attack: bool) -> bool:
    if not save.rider:
        return False
    kind, _, success = terms_in(save.text)
    is_reflex = re.search(r"(?i)\bref(?: ?lex)?\b", save.text)
    has_its_own = save.is_by_the_rider and bool(_WITH_ITS_OWN_SAVE.search(save.rider))
    usual = usual_save(name)
    if usual and (kind in (None, usual[0]) or is_reflex):
        return False
    if _LESSENS.search(save.text):
        return has_its_own and not usual and bool(re.search(r"(?i)\b(?:fort|will)", save.text))
    if is_attack:
        return save.is_by_the_rider or not (is_reflex or "negates" in save.text.casefold())
    return not is_reflex and (has_its_own or (save.is_by_the_rider and success == "negates"))


def _is_against_damage(save: Save, keys: Keys, name: str, *, is_attack: bool) -> bool:
    """Beside a rider, only a save for half is surely about the damage."""
    if not save.rider:
        return bool(save.parts) or not is_attack or len(keys["damage"]) == 1
    kind, _, success = terms_in(save.text)
    if success == "half":
        return not is_attack or bool(usual_save(name)) or (kind == "reflex" and bool(save.extra))
    is_usual = usual_save(name) == (kind, "half")
    return (is_usual and not success) or (kind == "reflex" and not save.is_by_the_rider)
