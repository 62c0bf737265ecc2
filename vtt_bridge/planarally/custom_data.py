"""A token's custom data, all of which every player's dice tray can list and roll."""

import re

from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.sheet import (
    DATA,
    EXTRAS,
    MACRO,
    Item,
    elements,
    free_name,
    has_hit_points,
    name_of,
)
from vtt_bridge.planarally.tokens import Token

# The tray lists only names that begin with a letter or a digit, and rolls none with a slash.
REFERENCE = "#Bridge/numbers"

_OURS, _TYPED = "vtt-bridge", "planarally"
_EXPLANATION = "The bridge keeps this token's numbers. See and change them in its console."
_VARIABLE = re.compile(r"\{(?:\[\d+\])?(?:[\w /]*/)?([\w ]+)\}")
_OF_ANY_SHAPE = {"size", "type", "subtypes", "role", *EXTRAS}  # a door may have a Type or a Str


def references(token: Token) -> list[Item]:
    return [element for element in token.shape["custom_data"] if element["source"] == _OURS]


def reference_of(token: Token) -> str | None:
    return next((str(element["value"]) for element in references(token)), None)


def filled(token: Token, key: str) -> list[Item]:
    return [element for element in elements(token, key) if str(element["value"]).strip()]


def exposed(token: Token) -> list[str]:
    """The keys of a monster that players can see."""
    keys = [key for key in DATA if filled(token, key)]
    is_a_creature = has_hit_points(token) or references(token) or set(keys) - _OF_ANY_SHAPE
    return keys if is_a_creature and not is_a_players(token) else []


def is_a_players(token: Token) -> bool:
    roles = (str(element["value"]).strip().casefold() for element in filled(token, "role"))
    return token.has_a_player or "pc" in roles


def is_in_use(token: Token, key: str) -> bool:
    """By a mod, or by a dice macro, which would roll without it and not say so."""
    own = elements(token, key)
    if any(element["source"] != _TYPED or element["kind"] == MACRO for element in own):
        return True
    macros = (each["value"] for each in token.shape["custom_data"] if each["kind"] == MACRO)
    wanted = _VARIABLE.findall(" ".join(macros).lower())
    names = [element["reference"] or element["name"] for element in own] or [name_of(key)]
    return any(re.sub(r"[^\w /]", "", name.lower()) in wanted for name in names)


async def set_data(board: Board, token: Token, key: str, text: str) -> None:
    new = {"source": _TYPED, "name": free_name(token, key), "description": None}
    value = int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else text
    await _set(board, token, elements(token, key), new, value)


async def set_reference(board: Board, token: Token, reference: str) -> None:
    new = {"source": _OURS, "name": REFERENCE, "description": _EXPLANATION}
    await _set(board, token, references(token), new, reference)


async def remove(board: Board, element: Item) -> None:
    place = {key: element[key] for key in ("shapeId", "source", "prefix", "name")}
    await board.game.attempt("Shape.CustomData.Remove", place)


async def _set(board: Board, token: Token, old: list[Item], new: Item, value: int | str) -> None:
    content = {"kind": "number" if isinstance(value, int) else "text", "value": value}
    for element in old:
        await board.game.attempt("Shape.CustomData.Update", element | content)
    if not old:
        place = {"shapeId": token.uuid, "prefix": "/", "reference": None}
        await board.game.attempt("Shape.CustomData.Add", place | new | content)
