"""An outcome's updates go to their tokens. What a token doesn't take is retracted."""

import logging

from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.link import Link, RefusedError
from vtt_bridge.planarally.parts import has_several, lots, parts_of
from vtt_bridge.planarally.sheet import SheetError
from vtt_bridge.planarally.tokens import Token, uuid_of
from vtt_bridge.planarally.writing import (
    NotWrittenError,
    check_unedited,
    write_numbers,
    write_state,
)
from vtt_bridge.protocol.frames import Message

_log = logging.getLogger(__name__)


async def write_updates(outcome: Message, board: Board, link: Link) -> dict[str, str]:
    """Gives the reason, by creature, for each token that doesn't have its update."""
    faults: dict[str, str] = {}
    for lot in lots(outcome):
        faults |= await _write_together(lot, outcome, board)
    for keys in _retractions(outcome, faults):
        try:
            await link.ask({"type": "retract", "of": outcome["event"]["id"], **keys})
        except RefusedError as refusal:
            if refusal.code != "settled":
                _log.warning("Don't undo that roll, which the table still counts: %s", refusal)
    return faults


async def _write_together(lot: list[Message], outcome: Message, board: Board) -> dict[str, str]:
    due: list[tuple[Token, Message]] = []
    for update in lot:
        if (uuid := uuid_of(update["creature"])) and (found := await board.find(uuid)):
            due.append((found, update))
    unwritten = [token.creature_id for token, _ in due]
    try:
        for token, update in due:  # all first, or a hit that is moved could land twice
            check_unedited(token, update)
        for token, update in due:
            old, new = update["before"]["state"], update["after"]["state"]
            await write_numbers(board, token.uuid, update)
            unwritten.remove(token.creature_id)
            if old != new:
                await write_state(board, token, old, new)
    except (NotWrittenError, SheetError) as error:
        sequel = _sequel(outcome, token)
        _log.warning("%s was not changed, as %s. %s.", token.label, error, sequel)
        name = "A token" if token.is_hidden else token.label
        return dict.fromkeys(unwritten, f"{name} was not changed, as {error}. {sequel}.")
    finally:
        board.touched |= {token.uuid for token, _ in due}
    return {}


def _sequel(outcome: Message, token: Token) -> str:
    undone = [part["target"] for part in parts_of(outcome) if part["status"] == "undone"]
    if token.creature_id in undone or outcome["answers"] in ("amend", "save"):
        return "The GM has to correct it by hand"
    return "That roll is void for it" if has_several(outcome) else "That roll is void"


def _retractions(outcome: Message, faults: dict[str, str]) -> list[Message]:
    """Left standing at the table, a later undo would give back what was never lost."""
    own_id = f"planarally:retract:{outcome['seq']}"
    if not has_several(outcome):
        return [{"id": own_id}] if faults else []
    targets = enumerate(outcome["event"]["targets"])
    return [{"id": f"{own_id}:{at}", "part": target} for at, target in targets if target in faults]
