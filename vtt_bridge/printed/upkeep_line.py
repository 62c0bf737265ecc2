"""Lines that neither hurt nor heal by dice: `effect Haste 5 rounds`, `first aid +4`, `rest`."""

import re

from vtt_bridge.engine.words import ENERGY_TYPES, capitalised
from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.printed.casting import casting_in, without_casting
from vtt_bridge.printed.saves import terms_in
from vtt_bridge.printed.text import DICE, Keys, one_of, plain

_ROUNDS_IN = {"r": 1, "m": 10, "h": 600}
_RESTS = {"rest": "night", "bed rest": "bed", "full rest": "full"}

_FIRST_AID = re.compile(r"(?i)first[ -]aid\b(?![^(]*\dd\d| kit|.*heals)[:, ]*(.*)")
_EFFECT = re.compile(rf"(?i)effect\b:?+ *+(?!{DICE}|[\d(])(.*)")
_NAME_ENDS = re.compile(
    r"(?i)[,;(]|(?<!\S)(?:for )?[+-]?d?\d| (?:fort(?:itude)?|ref(?:lex)?|will) dc"
)
_ENDS = re.compile(r"(?i)^ends? |[, ]+(?:ends?|ended|off)\b")
_DURATION = re.compile(
    rf"(?i)(?:for )?(?P<count>{DICE}(?:[+-]\d+)?|\d{{1,6}}) ?"
    r"(?P<unit>r(?:ound|nd|d)?|min(?:ute)?|h(?:our|r))s?\b"
)
_SAVE = re.compile(r"(?i)\b(?:fort|ref|will|dc)[^,;()]*")
_AMOUNT = re.compile(
    rf"(?i)(?P<amount>{DICE}(?: ?[+-] ?\d+)?|\d+)? ?(?P<absorbs>{one_of(ENERGY_TYPES)})?"
)


def upkeep_in(line: str) -> Keys | None:
    """The event's keys, or None for any other kind of line."""
    text = " ".join(plain(line).split()).removesuffix(".")
    if kind := _RESTS.get(text.casefold()):
        return {"type": "rest", "name": "", "kind": kind}
    if aid := _FIRST_AID.fullmatch(text):
        if not (bonus := re.fullmatch(r"\(?([+-]) ?(\d{1,3})\)?", aid[1])):
            raise _unreadable(text, "give the healer's bonus with its sign, as in 'first aid +4'")
        return {"type": "first_aid", "name": "", "bonus": int(bonus[1] + bonus[2])}
    effect = _EFFECT.fullmatch(text)
    return {"type": "effect", **_effect(effect[1])} if effect else None


def _effect(typed: str) -> Keys:
    casting = casting_in(typed)
    text, ends = _ENDS.subn("", without_casting(typed))
    cut = found.start() if (found := _NAME_ENDS.search(text)) else len(text)
    name, rest = text[:cut].strip(" :"), text[cut:]
    if not name:
        raise _unreadable(typed or "effect", "name the effect, as in 'effect Haste 5 rounds'")
    keys: Keys = {"name": capitalised(name), **casting.keys} | ({"ends": True} if ends else {})
    if duration := _DURATION.search(rest):
        if not (duration["count"].isdigit() and int(duration["count"])):
            raise _unreadable(duration[0], "say how long it lasts with a number from 1, not dice")
        keys["rounds"] = int(duration["count"]) * _ROUNDS_IN[duration["unit"][0].lower()]
        rest = rest.replace(duration[0], "", 1)
    if save := _SAVE.search(rest):
        kind, dc, success = terms_in(save[0])
        if not (kind and dc) or success == "half":
            raise _unreadable(save[0], "expected a save that negates it, such as 'Will DC 15'")
        keys["saving_throw"] = {"kind": kind, "dc": dc, "success": "negates"}
        rest = rest.replace(save[0], "", 1)
    rest = " ".join(re.sub(r"[,;()]", " ", rest).split())
    if not (amount := _AMOUNT.fullmatch(rest)):
        raise _unreadable(rest, "expected how long it lasts, an amount or a save")
    return keys | {key: value.lower() for key, value in amount.groupdict().items() if value}


def _unreadable(text: str, problem: str) -> InvalidError:
    return InvalidError(f"line: cannot read {quoted(text)}: {problem}")
