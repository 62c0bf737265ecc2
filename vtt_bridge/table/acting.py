"""An `act`: the ways in which a line can be used, and the events that one of them comes to."""

import re
from zlib import crc32

import orjson

from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.order import Order
from vtt_bridge.printed.lines import routines
from vtt_bridge.protocol.acting import Act
from vtt_bridge.protocol.frames import Message
from vtt_bridge.table.switches import SWITCHES, has_a_d20, suiting, switched

_VERBS = {"attack": "Attack", "damage": "Damage", "heal": "Heal"}
_FOR_MANY = re.compile(r"(?i)\b(?:mass|breath|cone|burst|aura)\b")
_CHARGED: Message = {"type": "effect", "name": "Open after a charge", "rounds": 1, "visible": True}
_CHARGED["modifiers"] = [{"to": "ac", "amount": -2}]
_WITHOUT_A_LINE = ("effect", "first_aid", "rest")


def actions(line: str) -> list[Message]:
    return [
        {
            "text": routine["text"],
            "label": _label(rolls),
            "verb": _VERBS[rolls[0]["type"]],
            "several": _several(rolls[0]),
            "rolls": [_described(roll, at) for at, roll in enumerate(rolls)],
            "switches": suiting(rolls),
        }
        for routine in routines(line)
        for rolls in [routine["attacks"]]
    ]


def events_by_roll(act: Act, order: Order | None) -> tuple[dict[int, Message], list[Message]]:
    """Its rolls, each by its place in the line, and what follows them."""
    rolls = switched(_chosen(act), act.switches)
    events = {
        at: roll | {"id": f"{act.id}.{at + 1}"} | _aimed(roll, act, act.targets, order)
        for at, roll in rolls.items()
    }
    # Only turns can end a charge's penalty to armour class, so without them it has none.
    charges = act.switches.get("charge") and any(map(SWITCHES["charge"].suits, rolls.values()))
    after = []
    if charges and act.attacker and order and order.place_of(act.attacker):
        cost = _CHARGED | {"id": f"{act.id}.charge", "secret": act.switches.get("secret")}
        after = [cost | _aimed(cost, act, (act.attacker,), order)]
    if len(events) + len(after) > 1:
        for event in (*events.values(), *after):
            event["group"] = act.id
    return events, after


def _chosen(act: Act) -> dict[int, Message]:
    if act.line is None:
        if not (act.event and act.event.get("type") in _WITHOUT_A_LINE):
            raise InvalidError(f"event.type: expected one of: {', '.join(_WITHOUT_A_LINE)}")
        return {0: act.event}
    found = routines(act.line)
    if act.choice is None and len(found) > 1:
        raise InvalidError("line: this has alternatives, so choose one of them")
    if (act.choice or 0) >= len(found):
        raise InvalidError(f"choice: this line has {len(found)}, counted from 0")
    rolls = dict(enumerate(found[act.choice or 0]["attacks"]))
    if not rolls.keys() >= {*act.only}:
        raise InvalidError(f"only: this has {len(rolls)} rolls, counted from 0")
    return {at: roll for at, roll in rolls.items() if at in act.only or not act.only}


def _aimed(roll: Message, act: Act, ids: tuple[str, ...], order: Order | None) -> Message:
    """What a hidden creature does, or has done to it, would give it away."""
    hidden = {place.creature for place in order.places if place.secret} if order else set()
    keys: Message = {"attacker": {"id": act.attacker}} if act.attacker else {}
    if len(ids) > 1:
        keys["targets"] = [{"id": each} for each in ids]
        keys["each"] = {each: {"secret": True} for each in ids if each in hidden}
    else:
        keys["target"] = {"id": ids[0]}
    is_secret = roll.get("secret") or act.attacker in hidden or hidden >= {*ids}
    return keys | {"secret": bool(is_secret)}


def _label(rolls: list[Message]) -> str:
    first = rolls[0]
    if not rolls[1:]:
        return str(_described(first, 0)["label"])
    is_a_weapons = first["type"] == "attack" and first.get("source") != "spell"
    return "Full attack" if is_a_weapons else f"All {len(rolls)}"


def _several(roll: Message) -> str:
    if roll["type"] == "attack":
        return "usually" if roll.get("mode") else "never"
    is_dodged = roll.get("saving_throw", {}).get("kind") == "reflex"
    is_an_area = is_dodged or roll.get("mode") or roll.get("channelled")
    return "usually" if is_an_area or _FOR_MANY.search(roll["name"]) else "may"


def _described(roll: Message, place: int) -> Message:
    name = roll["name"] or ("Healing" if roll["type"] == "heal" else _VERBS[roll["type"]])
    dice = (roll.get("damage") or [roll])[0].get("formula", "")
    return {
        "place": place,
        "key": crc32(orjson.dumps(roll)),  # the same for the same roll, in any line
        "label": f"{name} {roll['bonus']:+}" if has_a_d20(roll) else name,
        "dice": dice if "d" in dice else "",
        "d20": has_a_d20(roll),
    }
