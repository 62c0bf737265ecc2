"""Writes to tokens. PlanarAlly acknowledges a write that it ignores, so each is read back."""

import logging
from uuid import uuid4

from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.conditions import CONDITIONS, requests
from vtt_bridge.planarally.sheet import TRACKERS, name_of, numbers, tracker
from vtt_bridge.planarally.tokens import Token
from vtt_bridge.protocol.frames import Message

_COLOURS = {"hp": "#c0392b", "temp_hp": "#2e86c1", "nonlethal": "#d4ac0d"}

_log = logging.getLogger(__name__)


class NotWrittenError(Exception):
    """Its text ends the sentence "The token was not changed, as …"."""


class EditedError(NotWrittenError):
    def __init__(self) -> None:
        super().__init__("its hit points had been edited by hand")


def check_unedited(token: Token, update: Message) -> None:
    """A number that is already as it should be was written before a connection was lost."""
    if not tracker(token, "hp"):
        raise NotWrittenError("it has no HP tracker")
    for key, value in numbers(token).items():
        if value not in (update["before"][key], update["after"][key]):
            raise EditedError


async def write_numbers(board: Board, uuid: str, update: Message) -> None:
    board.typed.clear()
    token = await _read(board, uuid)
    check_unedited(token, update)
    found, after = numbers(token), update["after"]
    due = [key for key in TRACKERS if found[key] != after[key]]
    for key in due:
        await set_tracker(board, token, key, value=after[key])

    token = await _read(board, uuid)
    # An edit that came between our read and our write has just been overwritten.
    typed = {key: board.typed.get(item["uuid"]) for key in due if (item := tracker(token, key))}
    edits = {key: value for key, value in typed.items() if value not in (None, found[key])}
    if edits or any(numbers(token)[key] != after[key] for key in due):
        for key in due:
            await set_tracker(board, token, key, value=edits.get(key, found[key]))
        raise EditedError if edits else NotWrittenError("PlanarAlly did not keep the change")


async def write_state(board: Board, token: Token, old: str, new: str) -> None:
    await _write_condition(board, token, old, new)
    is_dead = new == "dead"
    if "dead" in (old, new) and token.shape["is_defeated"] != is_dead:
        mark = {"shape": token.uuid, "value": is_dead}
        await board.game.attempt("Shape.Options.Defeated.Set", mark)
        if (marked := await board.read(token.uuid)) and marked.shape["is_defeated"] != is_dead:
            _log.warning("Mark %s as %s by hand.", token.label, new)


async def write_unshown_condition(board: Board, token: Token) -> None:
    """A token that joins the list brings its condition."""
    condition = board.unshown.get(token.uuid)
    if condition and board.initiative.has_own_entry(token.uuid):
        await _write_condition(board, token, condition, condition)


async def set_tracker(board: Board, token: Token, key: str, **values: int | None) -> None:
    """A new one is hidden from all but the token's owners."""
    if item := tracker(token, key):
        change = {"uuid": item["uuid"], "shape": token.uuid, **values}
        await board.game.attempt("Shape.Options.Tracker.Update", change)
        return
    new = {"uuid": str(uuid4()), "shape": token.uuid, "name": name_of(key), "maxvalue": 0}
    looks = {"visible": False, "draw": key == "hp", "primary_color": _COLOURS[key]}
    looks["secondary_color"] = "#888888"
    await board.game.attempt("Shape.Options.Tracker.Create", new | looks | values)


async def _write_condition(board: Board, token: Token, old: str, new: str) -> None:
    had = board.unshown.pop(token.uuid, None)
    if old not in CONDITIONS and new not in CONDITIONS:
        return
    await board.refresh()
    edits = requests(board.initiative, token, old, new, is_listed=board.is_listed(token))
    if edits is None:
        board.unshown[token.uuid] = new
        if new != had:
            _log.warning("%s is %s, but its group's entry can't show that.", token.label, new)
    elif edits:
        for event, data in edits:
            await board.game.attempt(event, data)
        await board.refresh(force=True)  # the only way to read a label back
        if requests(board.initiative, token, old, new, is_listed=board.is_listed(token)):
            _log.warning("Mark %s as %s by hand.", token.label, new)


async def _read(board: Board, uuid: str) -> Token:
    if token := await board.find(uuid):
        return token
    raise NotWrittenError("it has been deleted")
