"""What chat and the GM's log are told of the bridge's own comings and goings."""

import logging
import time
from typing import Any

from vtt_bridge.planarally.chat import Chat, Typed
from vtt_bridge.planarally.memory import Memory
from vtt_bridge.planarally.order import Move
from vtt_bridge.planarally.unfinished import in_words, unread
from vtt_bridge.protocol.frames import Message

SECONDS_FOR_BROWSERS_TO_RETURN = 60

_GREETING = "The bridge is listening, and saw nothing that was typed before. Type !help to begin."
_MISSED = (
    "The bridge was cut off, and may have missed chat. If a command got no reply, ask the GM"
    " whether it was played before you send it again."
)
_OFFLINE = "The bridge is offline, and plays no command until it says that it is back."
_KEPT = "The last declaration is kept, and will be played then. Don't send it again."
_NOT_PLAYED = "was not played, as the bridge is offline."
_BACK = "The bridge is back."

_log = logging.getLogger(__name__)


class Notices:
    def __init__(self, memory: Memory):
        self._memory = memory
        self._due: str | None = _GREETING
        self._lost: str | None = None
        self._repeat_until = 0.0
        self._told: set[str] = set()
        self._dropped: list[Message] = []
        self.postscript: list[str] = []  # to the next notice

    def drop(self, commands: list[Message]) -> None:
        """They are named with the next notice."""
        for command in commands:
            _log.warning("%s", in_words(command, is_private=True))
        self._dropped += commands

    def lose_game(self) -> None:
        if self._lost != "game":
            _log.warning("Lost PlanarAlly, and may miss chat. Trying again until it is back.")
        self._lost, self._due = "game", _MISSED
        self.drop(unread(self._memory))
        self._memory.heard.clear()

    async def lose_table(self, chat: Chat) -> None:
        """A command is refused rather than kept: by then the GM may have done it by hand."""
        if self._lost != "table":
            _log.warning("Lost the bridge. Trying again until it is back.")
            await chat.say(_OFFLINE, *([_KEPT] if self._memory.unanswered else []))
            self._lost, self._due = "table", self._due or _BACK
        for heard in [each for each in chat.heard if not isinstance(each, Move)]:
            chat.heard.remove(heard)
            if isinstance(heard, Typed):
                await chat.say(f"{heard.caption} {_NOT_PLAYED}")
            elif heard.author in self._memory.unthrown:
                await chat.say(f"{heard.author}'s roll {_NOT_PLAYED}")

    def regain(self) -> None:
        if self._due == _MISSED:
            self._repeat_until = time.monotonic() + SECONDS_FOR_BROWSERS_TO_RETURN
        self._lost = None

    def hear(self, event: str, data: Any) -> None:
        """After a restart the bridge is back before the browsers, which clear chat as they load."""
        if event == "Client.Viewport.Set" and data["client"] not in self._told:
            self._told.add(data["client"])
            if time.monotonic() < self._repeat_until:
                self._due = _MISSED
        elif event == "Chat.Add" and not self._due:
            self._dropped.clear()  # they have been named, and may now have been sent again

    async def post_what_is_due(self, chat: Chat) -> None:
        if due := self._due:
            self._due = None
            named = (in_words(each, is_private=chat.is_private) for each in self._dropped)
            await chat.say(due, *dict.fromkeys(named), *self.postscript)
            self.postscript = []
