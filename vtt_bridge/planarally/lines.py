"""From the line of a declaration to the keys of its events."""

import re
from random import SystemRandom

from vtt_bridge.engine.dice import Cup
from vtt_bridge.engine.formula import parse_formula
from vtt_bridge.engine.words import DAMAGE_TYPES, PLAIN_PUNCTUATION, spelled
from vtt_bridge.errors import InvalidError
from vtt_bridge.planarally.commands import Command, MistypedError
from vtt_bridge.planarally.link import Link, RefusedError
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.printed_damage import UnreadableError, read_damage

LONGEST_LINE = 1000

_NAMED = re.compile(r"(?P<name>[^\W\d][^()]*)\((?P<amount>.*)\)")
_SAVE = re.compile(
    r"(?i)\b(?:ref(?:lex)?|fort(?:itude)?|will|save|dc|hal(?:f|ved)|sr|spell resistance)\b"
)
_LESSENS = re.compile(r"(?i)\b(?:hal(?:f|ved)|partial|negates)\b")  # a poison's DC does not
_FLAT_FOOTED = re.compile(r"(?i)(?<=\)),? *(?:(?:vs\.?|against) +)?flat[- ]?footed$")


async def rolls_of(command: Command, link: Link) -> list[Message]:
    if len(command.line) > LONGEST_LINE:
        raise InvalidError(f"A line has at most {LONGEST_LINE:,} characters.")
    try:
        if command.verb in ("attack", "throw"):
            return await _attacks(command.line, link)
        text = " ".join(command.line.translate(PLAIN_PUNCTUATION).split())
        name, amount = named.groups() if (named := _NAMED.fullmatch(text)) else ("", text)
        return [(_healing if command.verb == "heal" else _damage)(name.strip(), amount)]
    except (RefusedError, ValueError) as error:
        problem = str(error).removeprefix("line: ")
        raise MistypedError(
            f"{problem[:1].upper()}{problem[1:]}. For example:", command.verb
        ) from None


async def _attacks(line: str, link: Link) -> list[Message]:
    line, is_flat_footed = _FLAT_FOOTED.subn("", line)
    routines = (await link.query("line", line=line))["routines"]
    if len(routines) > 1:
        choice = " or ".join(routine["text"] for routine in routines)
        raise InvalidError(f"Which do you mean: {choice}? Send it again with just that.")
    against = {"against": "flat_footed"} if is_flat_footed else {}
    return [against | _with_saves(attack, _LESSENS) for attack in routines[0]["attacks"]]


def _damage(name: str, amount: str) -> Message:
    try:
        keys = read_damage(amount, 0, len(amount))
    except UnreadableError as error:
        raise ValueError(error.problem) from None
    if not keys["damage"] or keys.keys() - {"damage", "riders"}:
        raise ValueError("expected damage such as 2d6 fire")
    for rider in keys["riders"]:
        if spelled(rider) in DAMAGE_TYPES:
            raise ValueError(f"write the type straight after the amount, as in 1d6 {rider}")
    return _with_saves({"type": "damage", "name": name, **keys}, _SAVE)


def _with_saves(keys: Message, is_a_save: re.Pattern[str]) -> Message:
    """A rider is only named on the GM's card. A save that could lessen the damage has to wait."""
    saves = [rider for rider in keys["riders"] if is_a_save.search(rider)]
    riders = [rider for rider in keys["riders"] if rider not in saves]
    return keys | {"riders": riders, "allows": ", ".join(saves) or None}


def _healing(name: str, amount: str) -> Message:
    """The protocol takes healing as a number, so its dice are thrown here."""
    cup = Cup(lambda sides: SystemRandom().randint(1, sides))
    total = max(parse_formula(amount).roll(cup, "healing"), 0)
    return {
        "type": "heal",
        "name": f"{name} {amount if cup.faces else ''}".strip(),
        "amount": total,
    }
