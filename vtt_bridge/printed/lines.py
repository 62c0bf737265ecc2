"""Any printed line as events: a full attack, damage, healing, or one of the rest of a round."""

import re
from functools import lru_cache
from itertools import islice, product

from attrs import evolve

from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.printed.attack_line import Printed, has_attacks, read_attacks
from vtt_bridge.printed.calls import as_called, without_calls
from vtt_bridge.printed.damage_line import is_healing, read_damage, read_healing, read_sure_hit
from vtt_bridge.printed.energy import (
    HEAL_THE_SPELL,
    as_channelled,
    is_channelling,
    purpose_of,
    with_each_energy,
)
from vtt_bridge.printed.text import DICE, Keys, UnreadableError, plain
from vtt_bridge.printed.upkeep_line import upkeep_in

MOST_ROLLS = 100
MOST_READINGS = 24

_ORDER = re.compile(rf"(?i) *+(?:(?!{HEAL_THE_SPELL})(damage|heal)\b:?(?= ))?")
_COMMA_FOR_SLASH = re.compile(r"(?i),(?= *+(?:[0-9]{1,2} *+- *+20|x *+[0-9]{1,2})\b(?!.?f[eot]))")
_OPEN_TO_CHOICE = re.compile(
    rf"(?i)(?<![\w(+/-])(?P<count>[1-4])d(?P<sides>\d\d?)(?:\+(?P<plus>\d))? (?=[a-z ]+[+-] ?\d)"
    rf"|\((?P<damage>{DICE}[^()]*? or {DICE}[^()]*+)\)"
)


@lru_cache(maxsize=1024)
def parse_line(line: str, order: str = "") -> list[Printed]:
    """All that a line has. An `InvalidError` says where it cannot be read."""
    text, ordered = _without_order(_COMMA_FOR_SLASH.sub("/", plain(line)))
    text, calls = without_calls(text)
    order = ordered or order.lower()
    try:
        if "coup" in calls:
            found = [_coup_de_grace(text, order)]
        elif _is_channelling(text):
            found = [_channelling(text, order, is_ordered=bool(ordered))]
        else:
            found = _read(text, order)
    except UnreadableError as error:
        rest = line[error.at :].strip() or line.strip()
        where = f"{quoted(rest)} at character {error.at + 1}" if rest else "an empty line"
        for_the_gm = f"cannot read {quoted(rest) if rest else where}: {error.problem}"
        raise InvalidError(f"line: cannot read {where}: {error.problem}", text=for_the_gm) from None
    found = as_called(found, calls) if calls else found
    return [evolve(each, text=f"{ordered} {each.text}") for each in found] if ordered else found


def routines(line: str) -> list[Keys]:
    """A line's alternatives, each with the event keys of every roll of its full attack."""
    if upkeep := upkeep_in(line):
        return [{"text": line.strip(), "attacks": [upkeep]}]
    alternatives: dict[str, list[Keys]] = {}
    for reading in _readings(line):
        for routine in _routines(parse_line(reading)):
            if _count_of_rolls(routine) > MOST_ROLLS:
                raise InvalidError(f"line: this comes to more than {MOST_ROLLS} attacks")
            text = " and ".join(each.text for each in routine)
            alternatives[text] = [roll for each in routine for roll in each.rolls()]
            if sum(map(len, alternatives.values())) > 3 * MOST_ROLLS:
                raise InvalidError(f"line: this comes to more than {3 * MOST_ROLLS} attacks in all")
    return [{"text": text, "attacks": rolls} for text, rolls in alternatives.items()]


def largest_rolls(line: str) -> list[Keys]:
    """Of each alternative at its most: a quick way to see that a line can be played."""
    if upkeep := upkeep_in(line):
        return [upkeep]
    found = parse_line(_readings(line)[-1])
    if _count_of_rolls(found) > MOST_ROLLS:
        return [roll for routine in routines(line) for roll in routine["attacks"]]
    return [roll for each in found for roll in each.rolls()]


def _count_of_rolls(attacks: list[Printed]) -> int:
    return sum(each.count * (len(each.bonuses) or 1) for each in attacks)


def _without_order(text: str) -> tuple[str, str]:
    ordered = _ORDER.match(text)
    assert ordered
    return " " * ordered.end() + text[ordered.end() :], (ordered[1] or "").lower()


def _coup_de_grace(text: str, order: str) -> Printed:
    if order == "heal":
        raise UnreadableError(0, "a coup de grace is an attack, not healing")
    return read_attacks(text)[0] if has_attacks(text) else read_sure_hit(text)


def _is_channelling(text: str) -> bool:
    return is_channelling(text.partition("(")[0]) and not has_attacks(text)


def _channelling(text: str, order: str, *, is_ordered: bool) -> Printed:
    """One that doesn't say what it is for does to each creature what its energy does."""
    purpose = purpose_of(text, order)
    printed = read_healing(text) if (order or purpose) == "heal" else read_damage(text)
    keys = as_channelled(printed.keys, text, is_only_to_heal=is_ordered or bool(purpose))
    return evolve(printed, keys=keys)


def _read(text: str, order: str) -> list[Printed]:
    if order == "heal" or (not order and is_healing(text) and not has_attacks(text)):
        return [read_healing(text)]
    if not has_attacks(text):
        return [read_damage(text)]
    attacks = read_attacks(text)
    return [_without_a_roll(each) for each in attacks] if order == "damage" else attacks


def _without_a_roll(attack: Printed) -> Printed:
    keys = {key: value for key, value in attack.keys.items() if key != "threat"}
    return evolve(attack, type="damage", bonuses=(), keys={"source": "weapon"} | keys)


def _routines(line: list[Printed]) -> list[list[Printed]]:
    found: list[list[Printed]] = []
    for each in line:
        if each.alternative or not found:
            found.append([])
        found[-1].append(each)
    return found


def _readings(line: str) -> list[str]:
    """A line for each thing that it leaves to the GM: how many of "1d4 rays", or which damage."""
    text, order = _without_order(plain(line))
    if _is_channelling(text):
        orders = [""] if order or purpose_of(text) else ["heal ", "damage "]
        return [each + typed for typed in with_each_energy(line) for each in orders]
    pieces, end = [], 0
    for found in _OPEN_TO_CHOICE.finditer(plain(line)):
        pieces += [[line[end : found.start()]], _choices(found)]
        end = found.end()
    readings = ["".join(each) + line[end:] for each in islice(product(*pieces), MOST_READINGS + 1)]
    if len(readings) > MOST_READINGS:
        raise InvalidError("line: this leaves too much to choose; keep only what is meant")
    return readings


def _choices(found: re.Match[str]) -> list[str]:
    if found["count"]:
        count, plus = int(found["count"]), int(found["plus"] or 0)
        return [f"{n + plus} " for n in range(count, count * int(found["sides"]) + 1)] or ["0 "]
    first, *others = re.split(rf"(?i) or (?={DICE})", found["damage"])
    shared, plus_word, _ = ("", "", "") if "," in first else first.rpartition(" plus ")
    return [f"({each})" for each in (first, *(shared + plus_word + other for other in others))]
