"""Keeps both connections up."""

import asyncio
import logging
from contextlib import suppress
from hashlib import sha256

from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.planarally.addresses import GameAddress, TableAddress
from vtt_bridge.planarally.areas import Areas
from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.chat import Chat
from vtt_bridge.planarally.effects import removal_of
from vtt_bridge.planarally.game import Account, Game, GameLostError, joined
from vtt_bridge.planarally.link import Link, SeatTakenError, TableLostError, linked
from vtt_bridge.planarally.loop import Loop
from vtt_bridge.planarally.memory import Memory
from vtt_bridge.planarally.mod import Mod
from vtt_bridge.planarally.notices import Notices
from vtt_bridge.planarally.progress import Progress
from vtt_bridge.planarally.turns import skip_a_long_gap
from vtt_bridge.planarally.unfinished import unanswered, unplayed

SECONDS_BETWEEN_TRIES = 1.0

_log = logging.getLogger(__name__)


class SilenceError(InvalidError):
    """At the start, PlanarAlly or the bridge did not answer, or another adapter had the seat."""


class Adapter:
    def __init__(
        self, game: GameAddress, account: Account, table: TableAddress, *, mod: bool | None
    ):
        """`mod` is whether the GM wants the right-click menu, if they have said."""
        self._wants_the_mod = mod
        self._game, self._account, self._table = game, account, table
        self._seat = "planarally:" + sha256(ascii((game.creator, game.name)).encode()).hexdigest()
        self._news = asyncio.Event()
        self.memory = Memory()
        self._notices = Notices(self.memory)
        self._has_started = False
        self.is_connected = self.has_been_connected = False  # to both the game and the table

    async def run(self) -> None:
        """Until it is cancelled, or an `InvalidError` says what the GM has to put right."""
        while True:
            try:
                async with joined(self._game, self._account, self._news.set) as game:
                    await self._stay_in(game)
            except GameLostError:
                self._need_to_have_started(f"No PlanarAlly answers at {self._game.server}.")
                self._notices.lose_game()
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def _stay_in(self, game: Game) -> None:
        board = Board(game, self.memory.last_seen, self.memory.unshown)
        chat, progress = Chat(board, self.memory.heard), Progress(game)
        areas, mod = Areas(board), Mod(board, progress)
        board.initiative.on_move = self.memory.heard.append
        board.initiative.on_label_removed = lambda *it: self.memory.removed.extend(removal_of(*it))
        game.listeners.append(self._notices.hear)
        await board.follow(game.address.creator)
        if not board.people.is_dm(game.user):
            raise InvalidError(f"{game.user} is not a DM of this game: make it one in DM Settings.")
        await progress.load()
        while True:
            try:
                since = progress.seq if progress.table else None
                async with linked(self._table, self._seat, since, self._news.set) as link:
                    await self._take_up(link, progress)
                    loop = Loop(board, chat, link, areas, progress, self.memory)
                    if not self._has_started:
                        self._has_started = True
                        self._notices.drop(unplayed(progress.unfinished, link.outcomes))
                        self._notices.postscript = await mod.set_up(is_wanted=self._wants_the_mod)
                        await loop.look_over_the_game()
                    await self._play(loop, chat)
            except TableLostError as loss:
                self._need_to_have_started(
                    "The bridge is in this game already, from another window."
                    if isinstance(loss, SeatTakenError)
                    else f"No bridge answers at {self._table.url}: start `vtt-bridge serve` first."
                )
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)
                await self._notices.lose_table(chat)
                game.check()

    async def _take_up(self, link: Link, progress: Progress) -> None:
        if not progress.is_of(link.welcome):
            self._notices.drop(unanswered(self.memory))
            self.memory.unanswered = None
            self.memory.reported.clear()
            progress.fights.clear()
            await progress.advance_to(link.welcome["table"], link.welcome["seq"])
        await link.query("outcomes", limit=1)  # its answer comes behind those that we missed
        _log.info("Connected to %s and to the bridge.", quoted(self._game.name))

    async def _play(self, loop: Loop, chat: Chat) -> None:
        skip_a_long_gap(chat.heard)
        self._notices.regain()
        self.is_connected = self.has_been_connected = True
        try:
            while True:
                self._news.clear()
                if not await loop.do_the_next_thing():
                    await self._notices.post_what_is_due(chat)
                    with suppress(TimeoutError):
                        async with asyncio.timeout(SECONDS_BETWEEN_TRIES):
                            await self._news.wait()
        finally:
            self.is_connected = False

    def _need_to_have_started(self, complaint: str) -> None:
        """At the start, silence is more likely a wrong address than an outage."""
        if not self._has_started:
            raise SilenceError(complaint) from None
