"""From a decoded frame to a typed message, or to an error that names the key."""

from typing import Any

from vtt_bridge.engine.actions import Blow, Healing
from vtt_bridge.engine.formula import MOST_DICE
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.printed.attack_line import Printed
from vtt_bridge.printed.lines import parse_line, routines
from vtt_bridge.protocol.commands import COMMANDS, Command
from vtt_bridge.protocol.events import EVENTS, PLAYABLE, PROTOCOL, Event, Hello, Playable
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.plausibility import ask_about, doubts_of
from vtt_bridge.protocol.queries import Query
from vtt_bridge.protocol.targets import Several, on_each_target, read_targets
from vtt_bridge.protocol.typed import with_creatures_read, with_its_save_read
from vtt_bridge.schema.bounds import Count, Id, LongText
from vtt_bridge.schema.reader import read

_KINDS: dict[str, type[Event | Command]] = {**EVENTS, **COMMANDS}
_ATTACK_ROLL_KEYS = ("bonus", "confirm_bonus", "threat")
_LINE_KEYS = ("bonus", "threat", "multiplier", "damage", "amount", "formula")
_OF_A_SPELL = ("allows", "channelled", "saving_throw", "caster_level")
_UNSUITED = {
    "effect": _OF_A_SPELL[:2],
    "turn": (*_OF_A_SPELL, "attacker", "targets"),
    "first_aid": (*_OF_A_SPELL, "targets"),
    "rest": _OF_A_SPELL,
}
_RETRACTIONS = ("unwritten:", "planarally:unwritten:")  # how clients up to 0.2.0 say `retract`


def read_hello(message: Message) -> Hello:
    if message.get("type") != "hello":
        raise InvalidError("type: the first message must be 'hello'")
    hello = read(_body(message), Hello)
    if hello.protocol != PROTOCOL:
        raise InvalidError(f"protocol: this bridge speaks {PROTOCOL}, not {hello.protocol}")
    return hello


def read_id(message: Message) -> str:
    if "id" not in message:
        raise InvalidError("id: this key is required; it is any text that names this message")
    message_id: str = read(message["id"], Id, "id")
    return message_id


def read_message(message: Message) -> Event | Command | Several:
    kind = message.get("type")
    if not isinstance(kind, str) or kind not in _KINDS:
        hint = suggestion(kind, [*_KINDS, "query"])
        raise InvalidError(f"type: {quoted(kind)} is not a message type{hint}")
    body = with_its_save_read(with_creatures_read(_body(message)), kind)
    if kind in ("attack", "damage"):
        body = _with_source(_blow_keys(body, kind), kind, is_stated="source" in body)
    elif kind == "heal" and "line" in body:
        body = _with_line(body, kind)
    elif kind == "effect" and isinstance(body.get("ongoing"), list):
        body = _with_bleed_lifted(body)
    elif kind == "undo" and str(body.get("id")).startswith(_RETRACTIONS):
        kind = "retract"
    _refuse_keys(body, _UNSUITED.get(kind, ()), f"this is no key of {kind!r}")
    if kind not in PLAYABLE:
        command = read(body, _KINDS[kind])
        if read(message.get("careful", False), bool, "careful"):
            ask_about(doubts_of(command))
        return command
    has_several = "targets" in body or "each" in body
    typed = read_targets(body, PLAYABLE[kind]) if has_several else read(body, PLAYABLE[kind])
    first = on_each_target(typed)[0]
    if isinstance(first, Blow) and first.dice > MOST_DICE:
        raise InvalidError(f"damage: this has {first.dice} dice; the limit is {MOST_DICE} in all")
    return typed


def read_query(message: Message) -> Query:
    query = read(_body(message), Query)
    if query.attack:  # checked now, as only sound values can be handed on to a worker
        read_supposed_blow(query.attack)
    return query


def read_supposed_blow(
    keys: Message,
) -> tuple[tuple[str, ...], int, list[tuple[Blow | Healing, ...]]]:
    """What is only asked about. It needs no `type`, `id` or `attacker`.

    It gives a line's alternatives if there are several, the one chosen, and its rolls, each on each
    target.
    """
    keys = with_creatures_read(keys, strict=True).copy()
    choice = read(keys.pop("choice", None), Count | None, "choice")
    if "line" not in keys or keys.get("type") not in (None, "attack", "damage"):
        return (), 0, [_supposed(keys)]
    line = read(keys["line"], LongText, "line")
    found = routines(line)
    first = found[0]["attacks"]
    if not first:
        raise InvalidError("line: this makes no attack")
    if first[0]["type"] not in ("attack", "damage", "heal"):
        raise InvalidError("line: odds are for an attack, damage or healing")
    # Channelling that doesn't say what it is for does to each what its energy does.
    is_whole = choice is None and first[0].get("channelled")
    if is_whole or (not choice and len(found) == len(first) == 1):
        return (), 0, [_supposed({"type": parse_line(line)[0].type} | keys)]
    if (choice := choice or 0) >= len(found):
        text = f"this line has only {len(found)} to choose from"
        raise InvalidError(f"choice: {text}, counted from 0", text=text)
    _refuse_keys(keys, _LINE_KEYS, "'line' gives this already; send one or the other")
    del keys["line"]
    rolls = [_supposed(_supposed_roll(roll, keys)) for roll in found[choice]["attacks"]]
    return tuple(routine["text"] for routine in found if found[1:]), choice, rolls


def _supposed_roll(roll: Message, own: Message) -> Message:
    """One roll of a line, under the question's own keys."""
    keys = roll | own | {"type": roll["type"]}
    for key in roll.keys() & own.keys() & {"properties", "riders", "inflicts", "overrides"}:
        if type(own[key]) is type(roll[key]):
            keys[key] = roll[key] | own[key] if key == "overrides" else own[key] + roll[key]
    if own.get("type") != "damage":
        return keys
    return {key: keys[key] for key in keys if key not in _ATTACK_ROLL_KEYS} | {"type": "damage"}


def _supposed(keys: Message) -> tuple[Blow | Healing, ...]:
    typed = read_message({"type": "attack", "id": "odds", "attacker": {"id": "attacker"}} | keys)
    events = on_each_target(typed) if isinstance(typed, Playable | Several) else ()
    if not (blows := tuple(event for event in events if isinstance(event, Blow | Healing))):
        raise InvalidError("type: odds are for an 'attack', a 'damage' or a 'heal' event")
    return blows


def _body(message: Message) -> Message:
    body = message.copy()
    body.pop("type", None)
    body.pop("careful", None)
    return body


def _blow_keys(body: Message, kind: str) -> Message:
    if kind == "damage":
        _refuse_keys(body, _ATTACK_ROLL_KEYS, "a 'damage' event has no attack roll")
    elif body.get("attacker") is None:
        raise InvalidError("attacker: this key is required")
    if "line" in body:
        return _with_line(body, kind)
    if kind == "attack" and body.get("bonus") is None and not body.get("coup_de_grace"):
        raise InvalidError("bonus: an attack needs a 'bonus' and its 'damage', or a 'line'")
    return body


def _with_source(body: Message, kind: str, *, is_stated: bool) -> Message:
    """Autofire is a weapon's, and what has a caster level is a spell unless a weapon carries it."""
    if is_stated or body.get("source") == "weapon":
        return body
    if body.get("mode"):
        return body | {"source": "weapon"}
    is_cast = kind == "damage" or body.get("against") == "touch"
    return body | {"source": "spell"} if is_cast and body.get("caster_level") is not None else body


def _with_bleed_lifted(body: Message) -> Message:
    """`"bleed": true` may stand beside `ongoing`, or in one of its parts."""
    marked = [part for part in body["ongoing"] if isinstance(part, dict) and "bleed" in part]
    if not marked:
        return body
    parts = [
        {key: value for key, value in part.items() if key != "bleed"} if part in marked else part
        for part in body["ongoing"]
    ]
    return {"bleed": marked[0]["bleed"]} | body | {"ongoing": parts}


def _with_line(body: Message, kind: str) -> Message:
    """The keys that `line` stands for, under those that the event gives itself."""
    _refuse_keys(body, _LINE_KEYS, "'line' gives this already; send one or the other")
    line = read(body.pop("line"), LongText, "line")
    attack = _only_attack(parse_line(line, "heal" if kind == "heal" else ""))
    if (attack.type == "heal") != (kind == "heal"):
        raise InvalidError(
            f"line: this heals, so it is for a 'heal' event, not {kind!r}",
            text="this line heals, so it can't be used to hurt",
        )
    keys: dict[str, Any] = attack.keys | body
    for key in ("properties", "riders", "inflicts"):
        if isinstance(body.get(key), list):
            keys[key] = body[key] + attack.keys.get(key, [])
    if isinstance(body.get("overrides"), dict):
        keys["overrides"] = attack.keys.get("overrides", {}) | body["overrides"]
    if body.get("saving_throw") and "allows" not in body:  # the DC that the line lacked
        keys.pop("allows", None)
    if kind == "attack" and attack.bonuses:
        keys["bonus"] = attack.bonuses[0]
    return keys


def _only_attack(attacks: list[Printed]) -> Printed:
    if len(attacks) > 1:
        raise InvalidError(
            f"line: a second attack begins at {quoted(attacks[1].text)}; an event is one roll,"
            " so send each by itself",
            text=f"a second attack begins at {quoted(attacks[1].text)}; give one at a time",
        )
    return attacks[0]


def _refuse_keys(body: Message, keys: tuple[str, ...], why: str) -> None:
    for key in keys:
        if key in body:
            raise InvalidError(f"{key}: {why}")
