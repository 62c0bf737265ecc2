"""Damage that needs no attack roll, and healing: `Rend 2d6+9`, `Potion (heals 1d8+5)`."""

import re

from vtt_bridge.engine.formula import parse_formula
from vtt_bridge.printed.attack_line import EXPECTED_BRACKETS, Printed
from vtt_bridge.printed.effects import Effects
from vtt_bridge.printed.text import DICE, Keys, UnreadableError, capitalised, split
from vtt_bridge.printed.weapon_names import counted_name, is_not_for_hit_points, with_damage_name

_NAME_BEFORE_BRACKETS = re.compile(rf"(?i) *+((?:[^\W\d]|\+)(?:(?!\b{DICE})[^(])*+)(?=\(.*\d)")
_NAME_BEFORE_AMOUNT = re.compile(
    rf"(?i) *+(.*?)(?<![\w+/-])(?=\+?{DICE}\b|\+?\d+ ?hp|\d+(?![\d/-])|$)"
)
_COUNT = re.compile(r"(?i) *+([1-9][0-9]{0,2}) (?=[a-z][a-z ]*s \(\d)")  # "2 slams (7)"
_USES = re.compile(r"(?i)\b\d+ ?/ ?day\b")
_HEALS = re.compile(
    r"(?i)\b(?:heal(?:s|ing)?|cures?|c[lmsc]w|regains?|restores?|lay on hands|rebuke death"
    r"|breath of life|treat injury|first aid|potion(?! of))\b|^ *+\+\d+ ?hp\b"
)
_HEALING_WORDS = re.compile(r"(?i)\b(?:heals?|cures|healing|hit points|points of|damage)\b|hp\b")
_A_BONUS = re.compile(r"(?i)(?<=[a-z] )[+-]\d++(?! ?d\d| (?:vs|str|per)\b)|\bto hit\b")
_TEMPORARY = re.compile(r"(?i)\btemp(?:orary)? (?:hp|hit points)")


def is_healing(text: str) -> bool:
    return bool(_HEALS.search(text))


def read_damage(text: str) -> Printed:
    printed, counted = text.strip(), _COUNT.match(text)
    text = " " * counted.end() + text[counted.end() :] if counted else text
    name, start = _name(text)
    if bonus := _A_BONUS.search(name + re.sub(r"\d+d\d.*", "", text[start:])):
        raise UnreadableError(bonus.start(), EXPECTED_BRACKETS)
    if _TEMPORARY.search(text) or is_not_for_hit_points(name):
        raise UnreadableError(0, "this is no hit point damage; edit the creature's sheet instead")
    name, count = counted_name(name) if not counted else (name, int(counted[1]))
    inside = text.replace("(", ",").replace(")", ",")
    # "constrict (tentacle 1d6+7)", "Rend: 2 claws 1d6+7"
    inside = re.sub(rf"(?i)(?<=[a-z])(?<!plus)(?<!and)(?<!every) (?={DICE}[+ ,])", ",", inside)
    effects = Effects(inside, start, len(text), is_attack=False)
    if not effects.keys["damage"]:
        problem = "expected an attack such as 'Longsword +7 (1d8+3)', or damage such as '2d6 fire'"
        raise UnreadableError(len(text) - len(text.lstrip()), problem)
    keys = effects.keys | {"name": name, "properties": effects.properties}
    return Printed(text=printed, type="damage", keys=with_damage_name(keys, name), count=count)


def read_healing(text: str) -> Printed:
    name, start = _name(text)
    # A save is for the undead that it would hurt, and uses a day are the player's to count.
    items = split(re.sub(r"^\((.*)\) *$", r"\1", text[start:]))
    amounts = [item for item in items if not re.search(r"(?i)\bdc\b|/ ?day|\bwill\b|level", item)]
    try:
        formula = parse_formula(_HEALING_WORDS.sub("", ", ".join(amounts)).strip(" +"))
    except ValueError:
        raise UnreadableError(start, "expected healing such as 8 or 1d8+5") from None
    keys: Keys = {"formula": str(formula)} if formula.dice else {"amount": max(formula.flat, 0)}
    name = re.sub(r"(?i)\b(?:heals|cures)$", "", name).strip()
    return Printed(text=text.strip(), type="heal", keys={"name": name, **keys})


def _name(text: str) -> tuple[str, int]:
    """And where the rest begins."""
    named = _NAME_BEFORE_BRACKETS.match(text) or _NAME_BEFORE_AMOUNT.match(text)
    if not named or "(" in named[1]:
        return "", 0
    return capitalised(_USES.sub("", named[1]).strip(" :,-")), named.end()
