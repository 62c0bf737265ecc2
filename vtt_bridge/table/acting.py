"""An `act`: the events that a line comes to, with its switches and its targets."""

from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.order import Order
from vtt_bridge.printed.lines import routines
from vtt_bridge.protocol.acting import Act
from vtt_bridge.protocol.frames import Message
from vtt_bridge.table.switches import SWITCHES, switched

_CHARGED: Message = {"type": "effect", "name": "Open after a charge", "rounds": 1, "visible": True}
_CHARGED["modifiers"] = [{"to": "ac", "amount": -2}]
_WITHOUT_A_LINE = ("effect", "first_aid", "rest")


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
