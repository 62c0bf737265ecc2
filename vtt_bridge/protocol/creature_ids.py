"""Where a message names creatures. It has not been read yet, so anything may stand there."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.protocol.frames import Message
from vtt_bridge.schema.bounds import LONGEST_LIST, Id
from vtt_bridge.schema.reader import read

Spell = Callable[[str], str]
_Respell = Callable[[Any, Spell], Any]


def respelled(message: Message, spell: Spell) -> Message:
    """With `spell` applied to each creature's id that is not ASCII."""
    return _in_places(_OF_A_MESSAGE, message, spell)  # type: ignore[no-any-return]


def _in_places(places: dict[str, _Respell], keys: Any, spell: Spell) -> Any:
    if type(keys) is not dict:
        return keys
    return keys | {key: respell(keys[key], spell) for key, respell in places.items() if key in keys}


def _id(value: Any, spell: Spell) -> Any:
    if type(value) is not str or value.isascii():
        return value
    try:
        read(value, Id)
    except InvalidError:  # reading the whole message will say where it is
        return value
    return spell(value)


def _creature(value: Any, spell: Spell) -> Any:
    """A sheet, or an id."""
    if type(value) is dict and "id" in value:
        return value | {"id": _id(value["id"], spell)}
    return _id(value, spell)


def _by_id(value: Any, spell: Spell) -> Any:
    if type(value) is not dict or len(value) > LONGEST_LIST:
        return value
    ids = [_id(key, spell) for key in value]
    if len(by_id := dict(zip(ids, value.values(), strict=True))) < len(ids):
        [(twice, _)] = Counter(ids).most_common(1)
        raise InvalidError(f"{quoted(twice)} is given twice, with its accents written in two ways")
    return by_id


def _list_of(respell: _Respell) -> _Respell:
    def each(value: Any, spell: Spell) -> Any:
        is_sound = type(value) is list and len(value) <= LONGEST_LIST
        return [respell(item, spell) for item in value] if is_sound else value

    return each


def _map_with(places: dict[str, _Respell]) -> _Respell:
    return lambda value, spell: _in_places(places, value, spell)


_OF_AN_EVENT = {
    "target": _creature,
    "targets": _list_of(_creature),
    "attacker": _creature,
    "each": _by_id,
}
_OF_A_MESSAGE = {
    **_OF_AN_EVENT,
    **dict.fromkeys(("creature", "part", "after", "during"), _id),
    **dict.fromkeys(("creatures", "secret"), _list_of(_id)),
    **dict.fromkeys(("totals", "rolled", "shown_hps"), _by_id),
    "event": _map_with(_OF_AN_EVENT),
    "events": _list_of(_map_with(_OF_AN_EVENT)),
    "stop_asking": _map_with({"creature": _id}),
}
