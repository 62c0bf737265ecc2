"""What a line, or all of a creature's lines, can be used for: the answer to `actions`."""

import re
from collections.abc import Sequence
from zlib import crc32

import orjson

from vtt_bridge.engine.words import folded
from vtt_bridge.errors import InvalidError
from vtt_bridge.printed.lines import routines
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.replies import error
from vtt_bridge.table.switches import SWITCHES, has_a_d20, suiting, switched, switches_named

MOST_ROLLS = 1000

_VERBS = {
    "attack": "Attack",
    "damage": "Damage",
    "heal": "Heal",
    "effect": "Affect",
    "first_aid": "Tend",
    "rest": "Rest",
}
_UNNAMED = {"heal": "Healing", "first_aid": "First aid"}
_FOR_MANY = re.compile(r"(?i)\b(?:mass|breath|cone|burst|aura)\b")
_JUST_ONE = re.compile(r"(?:1|an?|one|single)(?: attack$| |$)")


def actions(line: str) -> list[Message]:
    return [
        _action(routine["text"], dict(enumerate(routine["attacks"])))
        | {"line": line, "choice": choice}
        for choice, routine in enumerate(routines(line))
    ]


def repertoire(lines: Sequence[str], name: str) -> Message:
    found: list[Message] = []
    faults = []
    for line in lines:
        try:
            found += actions(line)
        except InvalidError as fault:
            faults.append(f"{line}: {error(fault, {})['text']}")
        if sum(len(action["rolls"]) for action in found) > MOST_ROLLS:
            raise InvalidError(f"lines: these come to more than {MOST_ROLLS:,} rolls")
    found = _without_repeats(found)
    # A rend or a breath weapon is no way to make a plain attack, but a swarm has nothing else.
    if usual := next((each for each in found if each["verb"] == "Attack"), found and found[0]):
        usual["usual"] = True
    return {"actions": _asked_for(name, found) if name.strip() else found, "faults": faults}


def _action(text: str, rolls: dict[int, Message]) -> Message:
    """`rolls` are by their place in the line."""
    attacks = [*rolls.values()]
    return {
        "text": text,
        "label": _label(attacks),
        "verb": _VERBS[attacks[0]["type"]],
        "several": _several(attacks[0]),
        "rolls": [_described(roll, at) for at, roll in rolls.items()],
        "switches": suiting(attacks),
        "attacks": attacks,
    }


def _without_repeats(found: list[Message]) -> list[Message]:
    """A book's Attack line repeats what its Full Attack line has."""
    return [
        action
        for at, action in enumerate(found)
        if not any(
            _covers(other, action) and (place < at or not _covers(action, other))
            for place, other in enumerate(found)
        )
    ]


def _covers(one: Message, other: Message) -> bool:
    ours, theirs = ([roll["key"] for roll in each["rolls"]] for each in (one, other))
    return len(theirs) in (1, len(ours)) and {*theirs} <= {*ours}


def _asked_for(text: str, found: list[Message]) -> list[Message]:
    """Switches follow a name, after commas. By themselves, they are for the usual attack."""
    if chosen := _called(text, found):
        return chosen
    name, *others = text.split(",")
    chosen = _called(name, found)
    if (turned_on := switches_named(others if chosen else [name, *others])) is None:
        return []
    return [_with_switches(action, turned_on) for action in chosen or _called("", found)]


def _with_switches(action: Message, turned_on: dict[str, int]) -> Message:
    if unsuited := [name for name in turned_on if name not in action["switches"]]:
        raise InvalidError(f"{SWITCHES[unsuited[0]].label} does not go with that attack.")
    return action | {"attacks": [*switched(dict(enumerate(action["attacks"])), turned_on).values()]}


def _called(name: str, found: list[Message]) -> list[Message]:
    """Of each, the rolls that go by that name. "One claw" is the first of them."""
    name = _singular(name)
    is_one, name = bool(_JUST_ONE.match(name)), _JUST_ONE.sub("", name, count=1)
    if name in ("", "full", "full attack"):
        chosen = [(each, each["rolls"]) for each in found if "usual" in each]
    else:
        chosen = _matching(rf"^{re.escape(name)}$", found) or _matching(
            rf"\b{re.escape(name)}", found
        )
    parts = [_part(action, rolls[:1] if is_one else rolls) for action, rolls in chosen]
    return _without_repeats(parts)


def _matching(pattern: str, found: list[Message]) -> list[tuple[Message, list[Message]]]:
    matches = []
    for action in found:
        pairs = zip(action["rolls"], action["attacks"], strict=True)
        if rolls := [roll for roll, keys in pairs if re.search(pattern, _singular(keys["name"]))]:
            matches.append((action, rolls))
    return matches


def _singular(name: str) -> str:
    return " ".join(word.removesuffix("s") for word in folded(name).split())


def _part(action: Message, rolls: list[Message]) -> Message:
    if len(rolls) == len(action["rolls"]):
        return action
    only = {roll["place"]: action["attacks"][roll["place"]] for roll in rolls}
    text = ", ".join(roll["label"] for roll in rolls)
    return action | _action(text, only) | {"only": [*only]}


def _label(rolls: list[Message]) -> str:
    first = rolls[0]
    if not rolls[1:]:
        return str(_described(first, 0)["label"])
    is_a_weapons = first["type"] == "attack" and first.get("source") != "spell"
    return "Full attack" if is_a_weapons else f"All {len(rolls)}"


def _several(roll: Message) -> str:
    if roll["type"] in ("attack", "first_aid"):
        return "usually" if roll.get("mode") else "never"
    is_dodged = roll.get("saving_throw", {}).get("kind") == "reflex"
    is_an_area = is_dodged or roll.get("mode") or roll.get("channelled")
    return "usually" if is_an_area or _FOR_MANY.search(roll["name"]) else "may"


def _described(roll: Message, place: int) -> Message:
    name = roll["name"] or _UNNAMED.get(roll["type"], _VERBS[roll["type"]])
    dice = (roll.get("damage") or [roll])[0].get("formula", "")
    return {
        "place": place,
        # The same in any line, though "Claw" by itself has another grip than one of "2 claws".
        "key": crc32(orjson.dumps(roll | {"name": _singular(roll["name"]), "weapon": None})),
        "label": f"{name} {roll['bonus']:+}" if has_a_d20(roll) else name,
        "dice": dice if "d" in dice else "",
        "d20": has_a_d20(roll),
    }
