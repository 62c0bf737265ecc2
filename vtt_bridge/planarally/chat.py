"""The game's chat, which is public, and which shows Markdown."""

import re
from collections import deque
from typing import Any
from uuid import NAMESPACE_URL, uuid4, uuid5

from attrs import field, frozen

from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.commands import is_a_command
from vtt_bridge.planarally.order import Move, Order
from vtt_bridge.schema.printable import printable

AUTHOR = "Bridge"
MOST_WAITING = 50

_LONGEST_NAME = 256
_LONGEST_CAPTION = 80
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


@frozen
class Typed:
    id: str
    author: str  # as the sender claims
    text: str
    among_dms: bool
    order: Order = field(eq=False)  # as it stood then

    @property
    def event_id(self) -> str:
        """From the chat message, so that the table knows it if it comes again."""
        return str(uuid5(NAMESPACE_URL, ascii(self.id)))

    @property
    def caption(self) -> str:
        """Enough to know it by, without its numbers."""
        start = re.split(r"[:\n]", self.text.strip()[:_LONGEST_CAPTION])[0]
        return f"{self.author}'s {start}"

    def roll_id(self, number: int) -> str:
        return f"{self.event_id}:{number}"


@frozen
class Thrown:
    author: str  # as the sender claims
    roll: str
    is_secret: bool


Heard = Typed | Thrown | Move  # one queue, as an attack may come just before or after a turn


class Chat:
    def __init__(self, board: Board, heard: deque[Heard]):
        self.heard = heard
        self.has_overflowed = False
        self._board = board
        board.game.listeners.append(self._hear)

    @property
    def is_private(self) -> bool:
        return self._board.people.only_dms_are_connected

    async def say(self, *lines: str, forms: tuple[str, ...] = ()) -> None:
        """`forms` are our own examples, shown as code."""
        await self._post([*map(escaped, lines), *(f"`{form}`" for form in forms)])

    async def show_card(self, text: str, *notes: str) -> None:
        head, *lines = text.split("\n")
        await self._post([f"**{escaped(head)}**", *map(escaped, (*lines, *notes))])

    async def _post(self, lines: list[str]) -> None:
        # The server would fetch a part that begins with "http", hence the space.
        message = {"id": str(uuid4()), "author": AUTHOR, "data": [" " + "  \n".join(lines)]}
        await self._board.game.attempt("Chat.Add", message)

    def _hear(self, event: str, data: Any) -> None:
        if event == "Chat.Add" and is_a_command(text := "".join(data["data"])):
            author, order = data["author"][:_LONGEST_NAME], self._board.initiative.order
            self._queue(Typed(data["id"], author, text, self.is_private, order))
        elif event == "Dice.Roll.Result":
            is_secret = data["shareWith"] != "all"
            self._queue(Thrown(data["player"][:_LONGEST_NAME], data["roll"], is_secret))

    def _queue(self, heard: Typed | Thrown) -> None:
        if sum(not isinstance(each, Move) for each in self.heard) < MOST_WAITING:
            self.heard.append(heard)
        else:
            self.has_overflowed = True


def who_on_whom(event: dict[str, Any]) -> str:
    return " → ".join(filter(None, (event["attacker_name"], event["target_name"])))


def escaped(text: str) -> str:
    return _PUNCTUATION.sub(r"\\\g<0>", printable(text).strip())
