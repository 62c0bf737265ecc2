"""Damage that needs no attack roll, and healing: `Rend 2d6+9`, `Potion (heals 1d8+5)`."""

import re

from vtt_bridge.engine.formula import parse_formula
from vtt_bridge.engine.words import capitalised
from vtt_bridge.printed.attack_line import EXPECTED_BRACKETS, Printed
from vtt_bridge.printed.casting import casting_in, without_casting
from vtt_bridge.printed.effects import CIRCUMSTANCE, Effects
from vtt_bridge.printed.energy import energy_in, is_channelling, without_purpose
from vtt_bridge.printed.explosives import is_one_explosive
from vtt_bridge.printed.inflictions import AMOUNT
from vtt_bridge.printed.saves import A_DC, OF_A_SAVE, SAVE_BEGINS, saving_throw
from vtt_bridge.printed.text import DICE, Keys, UnreadableError, split
from vtt_bridge.printed.weapon_names import (
    as_autofire,
    counted_name,
    is_not_for_hit_points,
    with_attack_name,
    with_damage_name,
)

_NAME_BEFORE_BRACKETS = re.compile(
    rf"(?i) *+((?:[^\W\d]|\+|\d\d? ?mm)(?:(?!\b{DICE})[^(])*+)(?=\(.*\d)"
)
_NAME_BEFORE_AMOUNT = re.compile(
    rf"(?i) *+(.*?)(?<![\w+/-])(?=\+?{DICE}\b|\+?\d+ ?hp|\d++(?![/-]| ?mm\b)|$)"
)
_COUNT = re.compile(r"(?i) *+([1-9][0-9]{0,2}) (?!mm )(?=[a-z][a-z ]*s \(\d)")  # "2 slams (7)"
_USES = re.compile(r"(?i)\b\d+ ?/ ?day\b")
_HEALS = re.compile(
    r"(?i)\b(?:heal(?:s|ing)?|cures?|c[lmsc]w|regains?|restores?|lay on hands|rebuke death"
    r"|breath of life|treat injury|first aid|potion(?! of))\b|^ *+\+\d+ ?hp\b"
)
_HEALING_WORDS = re.compile(
    r"(?i)\b(?:heals?|cures|healing|hit points|points of|damage|positive|negative|energy)\b|hp\b"
)
_NEXT_ITEM = rf"(?i)[,;]|(?<=[\w#]) ++(?=#)|{SAVE_BEGINS}"
_A_BONUS = re.compile(r"(?i)(?<=[a-z] )[+-]\d++(?! ?d\d| (?:vs|str|per)\b)|\bto hit\b")
_BEFORE_DICE = re.compile(
    rf"(?i)(?<=[a-z])(?<!plus)(?<!and)(?<!every)(?<![ ,]bleed) (?={DICE}[+ ,])"
)
_BLEED_IN_BRACKETS = re.compile(rf"(?i)([ (]bleed )\(({AMOUNT})\)")
_TEMPORARY = re.compile(r"(?i)\btemp(?:orary)? (?:hp|hit points)")


def is_healing(text: str) -> bool:
    return bool(_HEALS.search(text))


def read_damage(text: str) -> Printed:
    name, count, effects = _read(text, is_attack=False)
    keys = with_damage_name(effects.keys | {"name": name}, name, effects.casting)
    keys = as_autofire(keys, is_aimed=False) if effects.is_autofire else keys
    return Printed(text=text.strip(), type="damage", keys=keys, count=count)


def read_sure_hit(text: str) -> Printed:
    """An attack that needs no bonus, as a coup de grace doesn't."""
    name, _, effects = _read(text, is_attack=True)
    name = name or capitalised(effects.weapon)
    keys = with_attack_name(effects.keys | {"name": name}, name, effects.casting, is_alone=False)
    return Printed(text=text.strip(), type="attack", keys={"source": "weapon"} | keys)


def _read(text: str, *, is_attack: bool) -> tuple[str, int, Effects]:
    counted = _COUNT.match(text)
    text = " " * counted.end() + text[counted.end() :] if counted else text
    name, start = _name(text)
    if bonus := _A_BONUS.search(name + re.sub(r"\d+d\d.*", "", text[start:])):
        raise UnreadableError(bonus.start(), EXPECTED_BRACKETS)
    if _TEMPORARY.search(text) or is_not_for_hit_points(name):
        raise UnreadableError(0, "this is no hit point damage; give the creature an effect instead")
    name, count = counted_name(name) if not counted else (name, int(counted[1]))
    inside = without_purpose(text) if is_channelling(name) else text
    inside = re.sub(r"[()\[\]]", ",", _BLEED_IN_BRACKETS.sub(r"\1 \2 ", inside))
    # "constrict (tentacle 1d6+7)", "Rend: 2 claws 1d6+7"
    inside = _BEFORE_DICE.sub(",", inside)
    effects = Effects(inside, start, name, casting_in(text), is_attack=is_attack)
    if not (effects.keys["damage"] or (name and "inflicts" in effects.keys)):  # as blood drain
        problem = "expected an attack such as 'Longsword +7 (1d8+3)', or damage such as '2d6 fire'"
        raise UnreadableError(len(text) - len(text.lstrip()), problem)
    return name, count, effects


def read_healing(text: str) -> Printed:
    name, start = _name(text)
    rest = without_casting(without_purpose(text) if is_channelling(name) else text)[start:]
    # Uses a day are the player's to count.
    items = [each for each in _items(rest) if not re.search(r"(?i)/ ?day|level", each)]
    items = [each for each in items if not CIRCUMSTANCE.fullmatch(each)]
    save = " ".join(filter(OF_A_SAVE.search, items))
    has_a_save = re.search(r"(?i)\bdc|\bwill", save)
    amounts = [each for each in items if not (has_a_save and OF_A_SAVE.search(each))]
    try:
        formula = parse_formula(_HEALING_WORDS.sub("", ", ".join(amounts)).strip(" +"))
    except ValueError:
        raise UnreadableError(start, "expected healing such as 8 or 1d8+5") from None
    keys: Keys = {"formula": str(formula)} if formula.dice else {"amount": max(formula.flat, 0)}
    found = {"energy": energy_in(text), "saving_throw": saving_throw(save, name)}
    if has_a_save and found["energy"] and not found["saving_throw"]:
        found["allows"] = save
    keys |= {key: value for key, value in found.items() if value} | casting_in(text).keys
    name = re.sub(r"(?i)\b(?:heals|cures)$", "", name).strip()
    return Printed(text=text.strip(), type="heal", keys={"name": name, **keys})


def _items(text: str) -> list[str]:
    """In brackets or not. Those within an amount stay, as in "(1d8+5)*2"."""
    items = [text]
    for _ in range(3):
        inner = (
            re.sub(r"^\((.*)\)$", r"\1", item) for each in items for item in split(each, _NEXT_ITEM)
        )
        items = [item for item in inner if item.strip()]
    return [item.strip() for item in items]


def _name(text: str) -> tuple[str, int]:
    """And where the rest begins."""
    if is_one_explosive(text):
        return capitalised(text.strip()), len(text)
    text = without_casting(text)
    named = _NAME_BEFORE_BRACKETS.match(text) or _NAME_BEFORE_AMOUNT.match(text)
    if not named or "(" in named[1]:
        return "", 0
    save = A_DC.search(text, named.start(1))
    end = min(save.start(), named.end()) if save else named.end()
    return capitalised(_USES.sub("", text[named.start(1) : end]).strip(" :,-")), end
