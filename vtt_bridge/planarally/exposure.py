"""Takes monsters' numbers out of the players' sight, and warns of those that are still in it.

An element that vanished under the GM's hands would be lost, so they are moved only when a map is
first seen, or on command.
"""

import logging
import time

from attrs import define

from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.chat import Chat
from vtt_bridge.planarally.custom_data import exposed, is_in_use, references
from vtt_bridge.planarally.link import RefusedError
from vtt_bridge.planarally.memory import Memory
from vtt_bridge.planarally.sheet import SheetError, name_of
from vtt_bridge.planarally.stats import Stats
from vtt_bridge.planarally.tokens import Token

SECONDS_OF_TYPING = 10.0

_log = logging.getLogger(__name__)


@define
class Exposure:
    board: Board
    chat: Chat
    stats: Stats
    memory: Memory

    async def hide_on_every_map(self) -> None:
        """Ahead of the players, as a browser keeps the custom data that it has once loaded."""
        _log.info("Looking through each of the game's maps, this once.")
        for place in sorted(self.board.maps):
            await self.board.go_to(place)
            await self.hide_on_this_map()
        await self.board.follow(self.board.game.address.creator)

    async def hide_on_this_map(self) -> list[str]:
        """Says what it did, to the GM's log and to its caller."""
        hidden, returned = set(), set()
        for token in await self.board.with_custom_data():
            if exposed(token) or references(token):
                now = await self._put_in_place(token)
                if set(exposed(token)) - set(exposed(now)):
                    hidden.add(token.label)
                if references(token) and not references(now):
                    returned.add(token.label)
        self.memory.maps_seen.add(self.board.people.here)
        lines = [
            f"{heading}: the numbers of {', '.join(sorted(labels))}."
            for heading, labels in [
                ("Moved to the bridge, out of the players' sight", hidden),
                ("Put back in custom data, where players can see them", returned),
            ]
            if labels
        ]
        for line in lines:
            _log.info("%s", line)
        if hidden and not self.chat.is_private:
            _log.warning("A player who is connected may see them until they reload the page.")
        return lines

    def notice(self, token: Token) -> None:
        """The GM's log hears at once, and chat when the typing has stopped."""
        keys = exposed(token)
        if keys and keys != self.memory.exposed.get(token.uuid):
            for line in warnings_of(token):
                _log.warning("%s", line)
            if token.uuid in self.board.data_edited_at:
                self.memory.unwarned.add(token.uuid)
        self.memory.exposed[token.uuid] = keys

    async def warn_in_chat(self) -> None:
        unwarned = self.memory.unwarned
        if unwarned and not any(map(self._is_being_typed, unwarned)):
            tokens = [each for each in await self.board.with_custom_data() if each.uuid in unwarned]
            unwarned.clear()
            lines = [line for token in tokens for line in warnings_of(token)]
            if lines and self.chat.is_private:
                await self.chat.say(*dict.fromkeys(lines))

    def _is_being_typed(self, uuid: str) -> bool:
        edited_at = self.board.data_edited_at.get(uuid)
        return edited_at is not None and time.monotonic() - edited_at < SECONDS_OF_TYPING

    async def _put_in_place(self, token: Token) -> Token:
        if self._is_being_typed(token.uuid) and not self.chat.is_private:  # a player may have asked
            _log.warning("%s has only just been edited: type !check again shortly.", token.label)
            return token
        try:
            return await self.stats.put(token, await self.stats.texts(token))
        except (SheetError, RefusedError) as error:
            _log.warning("The numbers of %s stay where they are: %s.", token.label, error)
            return token


def warnings_of(token: Token) -> list[str]:
    keys = exposed(token)
    in_use = [key for key in keys if is_in_use(token, key)]
    return [
        f"Players can see {token.label}'s {', '.join(map(name_of, some))} in their dice tray{cure}."
        for some, cure in [
            ([key for key in keys if key not in in_use], ". Type !check to hide that"),
            (in_use, ", as a dice macro or a mod needs it on the token"),
        ]
        if some
    ]
