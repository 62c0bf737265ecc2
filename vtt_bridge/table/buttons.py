"""What an event's buttons are made of: the calls that take one click, and the dice."""

from typing import NamedTuple

from vtt_bridge.engine.pack import Pack
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.labels import DICE
from vtt_bridge.settings.wording import key_in_words


class Call(NamedTuple):
    """An override that takes one click."""

    label: str
    key: str
    value: object


def _call(key: str, value: object) -> Call:
    return Call(key_in_words(key, value), key, value)


VERDICTS = [_call("verdict", word) for word in ("miss", "hit", "critical")]
DEFENCES = [
    _call("ac_bonus", 4),
    _call("miss_chance", 20),
    _call("miss_chance", 50),
    _call("against", "flat_footed"),
    _call("against", "touch"),
]
FLANKING = _call("attack_bonus", 2)
SHOTS = [_call("shots", "burst"), _call("shots", "double_tap")]
HALF = _call("half", True)
MASSIVE = [
    _call("massive_damage", "constitution"),
    _call("massive_damage", "skip"),
]
WAIVE = _call("save", "pass")
RULED_SAVES = [_call("saving_throw", "pass"), _call("saving_throw", "fail")]
RULED_CHECKS = [_call("check", "pass"), _call("check", "fail")]
RULED_BY_RULE = [_call("rule_check", "pass"), _call("rule_check", "fail")]
NO_RIDERS = _call("riders", False)
REFLEX = [
    _call("cover", "half"),
    _call("cover", "improved"),
    _call("helpless", True),
]
MAGICAL = [_call("magical", True), _call("magical", False)]
AN_AREA = _call("area", True)


D20 = {"kind": "number", "label": "Natural d20", "min": 1, "max": 20}
TARGET = {"kind": "creature", "label": "Another target", "path": ["target"]}
NEW_SAVE = {"rolled": {"save": None}, "overrides": {"save": None}}


def calls_to_arm(pack: Pack) -> list[Call]:
    return [*VERDICTS, *DEFENCES, FLANKING, *SHOTS * pack.has_guns, HALF, *MASSIVE]


def button(label: str, command: str, keys: Message | None = None, **more: object) -> Message:
    return {"label": label, "send": {"type": command, **(keys or {})}, **more}


def group(place: str, title: str, *buttons: Message) -> Message:
    return {"title": title, "place": place, "buttons": list(buttons)}


def setting(key: str, value: object) -> Message:
    """A typed amount would hide a half or a save, so each takes the other's place."""
    replaced = {"half": None, "amount": None} if key in ("half", "amount", "saving_throw") else {}
    return {"overrides": replaced | {key: value}}


def calling(call: Call, command: str) -> Message:
    return button(call.label, command, setting(call.key, call.value))


def toggle(call: Call, in_force: Message) -> Message:
    is_on = in_force.get(call.key) == call.value
    return button(call.label, "amend", setting(call.key, None if is_on else call.value), on=is_on)


def clearing(key: str, value: object) -> Message:
    return button(f"Clear: {key_in_words(key, value)}", "amend", {"overrides": {key: None}})


def asking(label: str, command: str, box: str, *path: str, least: int = -99) -> Message:
    """For a number, which goes into the message at `path`."""
    asks = {"kind": "number", "label": box, "path": list(path), "min": least}
    return button(label, command, {path[0]: {}}, asks=asks)


def amount(command: str) -> Message:
    asked = asking("Apply", command, "Amount", "overrides", "amount", least=0)
    return asked | button("Apply", command, setting("amount", None))


def reroll_the_save(command: str) -> Message:
    return button("Reroll the save", command, NEW_SAVE)


def is_a_die(key: str) -> bool:
    return key in DICE


def reroll(key: str, command: str = "amend") -> Message:
    return button(f"Reroll {DICE[key][0]}", command, _anew(key))


def retype(key: str, part: str = "", sides: int | None = None) -> Message:
    """`part` names one of several parts of damage."""
    name, usual = DICE.get(key, DICE["damage"])
    name, sides = f"{part} {name}".strip(), sides or usual
    limits = {"min": 1, "max": sides} if sides else {"min": -999 * (key == "dying_hp")}
    asks = {"kind": "number", "label": name.capitalize(), "path": ["rolled", key], **limits}
    return button(f"Set {name}", "amend", _anew(key), asks=asks)


def _anew(key: str) -> Message:
    """A call that took the die's place would hide it."""
    if key == "coup_de_grace":
        return {"rolled": {key: None}, "overrides": {"saving_throw": None, "save": None}}
    if key in ("saving_throw", "rule_check"):
        return {"rolled": {key: None}, "overrides": {key: None}}
    if key in ("stabilise", "first_aid"):
        return {"rolled": {key: None}, "overrides": {"check": None}}
    return {"rolled": {key: None}}
