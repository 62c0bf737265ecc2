"""A refusal's message, taken apart: the paths at fault, and why, without the protocol's words."""

import re
from typing import NamedTuple

from vtt_bridge.errors import BridgeError

ALSO = " Also, "

OF_A_PROGRAM = "the bridge can't read what it was sent; check that the VTT's module is up to date"

# A pack's file has a name where a message has a path. Its keys stay, as they were typed there.
_AT_A_PATH = re.compile(r"(?!\S*\.t(?:oml|xt): )\.?([a-z_]\w*(?:[.\[].*?)?): (.*)", re.DOTALL)
# Nothing that a GM types can cause these.
_NOT_BY_TYPING = re.compile(
    r"unknown key|this key(, .*,)? is required|expected (a map|a list|text)|send this or"
    r"|this goes with|this is no key|with 'changes'|'line' gives|a message is one"
    r"|this is not (JSON|MessagePack|Base64)|.* is (no key|not a message type)"
    r"|(a list|a map|null) is not|.*, not (a list|a map|null|true|false)$"
)
_KEYS_OF_PROGRAMS = {
    *("type", "id", "protocol", "about", "events", "unread_each"),
    *("event.type", "choice", "only", "switches"),
}
_REWORDINGS = (
    (r"^(this table has no) (creature|event|sheet) ['\"].*", r"\1 such \2"),
    (r"^['\"].*['\"…] (is not in the order|is no target of this event).*", r"that creature \1"),
    (r"massive damage override", "call on massive damage"),
    (r": this key takes no dice", ": this takes no dice"),
    (r"^expected true or false", "expected yes or no"),
    (r" from (-1000000|0|1) to 1000000(?=, not ['\"])", ""),
    (
        r"^expected (\w+ \w+ number) from (\d+) to 1000000(?=, not -|, not 0)",
        r"expected \2 or more",
    ),
)
_QUOTED_KEY = re.compile(r"\b(an?|its|it|with|healer's|check's) '([a-z_]+)'")
# A pack's name and the words of a formula are typed just as they are listed.
_CHOICES = re.compile(r"(?<= is not a)(?! pack).*; (did you mean|expected one of).*")


class Fault(NamedTuple):
    path: str  # empty if the refusal names none
    reason: str  # a clause, to follow whatever the GM knows that path as


def faults_of(refusal: BridgeError, message: str | None = None) -> list[Fault]:
    """`message` is the part of its message to read, if not all."""
    message = message or str(refusal)
    if not (first := _AT_A_PATH.fullmatch(message)):
        return [Fault("", refusal.text or _reason("", message))]
    if refusal.text:
        return [Fault(first[1], refusal.text)]
    found = (_AT_A_PATH.fullmatch(each) or ("", "", each) for each in message.split(ALSO))
    return [Fault(each[1], _reason(each[1], each[2])) for each in found]


def reason_of(refusal: BridgeError) -> str:
    """For a sentence that says already what is at fault."""
    return faults_of(refusal)[0].reason


def _reason(path: str, complaint: str) -> str:
    if path in _KEYS_OF_PROGRAMS or _NOT_BY_TYPING.match(complaint):
        return OF_A_PROGRAM
    if path and (inner := _AT_A_PATH.fullmatch(complaint)):  # as in "attack: line: …"
        return _reason(*inner.groups())
    for pattern, words in _REWORDINGS:
        complaint = re.sub(pattern, words, complaint)
    complaint = _QUOTED_KEY.sub(lambda key: f"{key[1]} {key[2].replace('_', ' ')}", complaint)
    return _CHOICES.sub(lambda choices: _spoken(choices[0]), complaint)


def _spoken(words: str) -> str:
    return re.sub(r"\bpc(?![a-z])", "PC", words).replace("_", " ")
