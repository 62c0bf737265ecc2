"""The spell template that `area` means, and whom it catches."""

import logging
import re
import time
from typing import Any

from attrs import frozen

from vtt_bridge.errors import InvalidError
from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.geometry import is_an_area, is_caught
from vtt_bridge.planarally.sheet import has_hit_points
from vtt_bridge.planarally.tokens import Shape, Token

SECONDS_OF_A_TEMPLATE = 120

# The mod adds the start of the uuid of the shape that was clicked.
_AREA = re.compile(r"(?i)(?:the )?(?:area|template)(?: #([0-9a-f]{8}))?")
_A_DM = ""  # PlanarAlly gives a DM's shapes no owner

_log = logging.getLogger(__name__)


@frozen
class _Placed:
    uuid: str
    at: float


def is_the_area(name: str) -> bool:
    return bool(_AREA.fullmatch(name))


class Areas:
    """Only the Spell tool sends a shape as temporary, and then again to stay."""

    def __init__(self, board: Board):
        self._board = board
        self._aimed: set[str] = set()
        self._latest: dict[str, _Placed] = {}  # by owner
        board.game.listeners.append(self._hear)

    async def caught_by(self, name: str, author: str) -> list[Token]:
        """Those in sight come first. One who is not in the fight may be behind a wall."""
        board = self._board
        await board.refresh(force=True)  # nothing else needs to know where tokens stand
        area = self._shape_called(name, author)
        inside = [
            token
            for token in await board.tokens()
            if has_hit_points(token)
            and not token.shape["is_defeated"]
            and board.floor_of(token.uuid) == board.floor_of(area["uuid"])
            and is_caught(token.shape, area)
        ]
        if not board.initiative.order.entries:
            raise InvalidError("An area needs the initiative list. Fill it, or name the targets.")
        caught = [token for token in inside if token.has_a_player or board.is_listed(token)]
        if all(token.is_hidden for token in caught):
            _tell("In the area, but not played; roll for them in the console", inside)
            raise InvalidError(
                "Nothing was played: the area has nobody in it who is in sight and in the"
                " initiative list."
            )
        _tell("In the area, and caught in secret", [each for each in caught if each.is_hidden])
        left_out = [token for token in inside if token not in caught]
        _tell("In the area, but left out, as they are not in the initiative list", left_out)
        self._latest = {k: v for k, v in self._latest.items() if v.uuid != area["uuid"]}
        return sorted(caught, key=lambda token: (token.is_hidden, token.label))

    def _shape_called(self, name: str, author: str) -> Shape:
        start = (_AREA.fullmatch(name) or ["", ""])[1]
        placed = self._latest.get(_A_DM if self._board.people.is_dm(author) else author)
        if not start and placed and time.monotonic() - placed.at < SECONDS_OF_A_TEMPLATE:
            start = placed.uuid
        found = [
            shape for shape in self._board.drawings() if start and shape["uuid"].startswith(start)
        ]
        if len(found) != 1 or not is_an_area(found[0]):
            raise InvalidError(
                "Which area? Place a public template with the Spell tool, and send it again within"
                " two minutes. Or name the targets, with commas between them."
            )
        return found[0]

    def _hear(self, event: str, data: Any) -> None:
        if event != "Shape.Add" or not is_an_area(shape := data["shape"]):
            return
        if data.get("temporary"):
            self._aimed.add(shape["uuid"])
            return
        players = (o["user"] for o in shape["owners"] if not self._board.people.is_dm(o["user"]))
        owner = next(players, _A_DM)
        self._latest.pop(owner, None)  # if they have drawn something since, they may mean that
        if shape["uuid"] in self._aimed:
            self._aimed.remove(shape["uuid"])
            self._latest[owner] = _Placed(shape["uuid"], time.monotonic())


def _tell(heading: str, tokens: list[Token]) -> None:
    if tokens:
        _log.warning("%s: %s.", heading, ", ".join(sorted(token.label for token in tokens)))
