"""How an attack is made, as said around its line: `vs. flat-footed`, `, burst fire`, `CdG`."""

import re

from attrs import evolve

from vtt_bridge.printed.attack_line import Printed
from vtt_bridge.printed.text import Keys, blanked
from vtt_bridge.printed.weapon_names import AUTOFIRE, as_autofire

_COUP = r"coup[ -]de[ -]gr[aâ]ce|cdg"
_CALL = (
    r"(?:(?:vs\.?|against) +)?(?:(?P<flat_footed>flat[- ]?footed)|(?P<touch>touch))(?: ac)?"
    r"|(?P<burst>burst[ -]?fire)|(?P<double_tap>double[ -]?tap)"
    rf"|(?P<autofire>{AUTOFIRE})|(?P<coup>{_COUP})"
)
_SHOTS = {"burst": "burst fire", "double_tap": "double tap"}
_CALLS = re.compile(_CALL, re.IGNORECASE)
_AFTER = re.compile(rf"(?i)(?<=\))(?:[,; ]*+\(?(?:{_CALL})\)?){{1,4}}[. ]*+$")
_IN_THE_NAME = re.compile(
    rf"(?i)\((?:{_COUP})\)|\b(?:{_COUP})\b(?:[:,]| -(?= ))?(?: with(?: an?)?(?= ))?"
)


def without_calls(text: str) -> tuple[str, set[str]]:
    calls = {"coup"} if _IN_THE_NAME.search(text) else set()
    if after := _AFTER.search(text):
        calls |= {found.lastgroup for found in _CALLS.finditer(after[0]) if found.lastgroup}
        text = text[: after.start()]
    return blanked(_IN_THE_NAME, text), calls


def as_called(line: list[Printed], calls: set[str]) -> list[Printed]:
    if "coup" in calls:
        first = line[0]
        keys = first.keys | {"coup_de_grace": True, "name": first.keys["name"] or "Coup de grace"}
        text, bonuses = f"Coup de grace {first.text}", first.bonuses[:1]
        line = [Printed(text=text, type="attack", keys=keys, bonuses=bonuses)]
    has_a_gun = any(each.keys.get("ranged") for each in line)
    return [
        _said(evolve(each, keys=_keys(each, calls, has_a_gun=has_a_gun)), each) for each in line
    ]


def _said(called: Printed, plain: Printed) -> Printed:
    """A button for a burst must not look like one for a single shot."""
    shots = called.keys.get("overrides", {}).get("shots")
    is_autofire = called.keys.get("mode") != plain.keys.get("mode")
    words = _SHOTS[shots] if shots else "autofire" * is_autofire
    return evolve(called, text=f"{called.text}, {words}") if words else called


def _keys(printed: Printed, calls: set[str], *, has_a_gun: bool) -> Keys:
    keys = printed.keys
    for against in calls & {"touch"} or calls & {"flat_footed"}:
        if printed.bonuses:
            keys = {"against": against} | keys  # a touch attack stays one
    if printed.type == "heal" or (has_a_gun and not keys.get("ranged")):
        return keys
    for shots in calls & {"burst"} or calls & {"double_tap"}:
        keys = keys | {"overrides": {"shots": shots}}
    return as_autofire(keys, is_aimed=bool(printed.bonuses)) if "autofire" in calls else keys
