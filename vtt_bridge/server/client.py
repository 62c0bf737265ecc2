"""A client that has been let in. One that doesn't read delays nobody else."""

import asyncio
import logging
from contextlib import suppress

import orjson
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from vtt_bridge.journal.tables import TableRow
from vtt_bridge.protocol.frames import Message, encode

MOST_UNSENT = 8 * 1024 * 1024
SECONDS_BETWEEN_PINGS = 20
SECONDS_WITHOUT_READING = 20

_LOOKS = 20
_UNDER_WAY = 64 * 1024  # Windows counts a write as unsent until the next turn of the loop

_log = logging.getLogger(__name__)


class Client:
    def __init__(self, socket: ServerConnection, table: TableRow, *, binary: bool):
        self.socket, self.table = socket, table
        self.is_caught_up = self.is_dismissed = self.follows_seats = False
        self.one_file_at_a_time = asyncio.Lock()
        self._binary = binary
        self._allowance = MOST_UNSENT

    def post(self, message: Message) -> None:
        """Sends without waiting."""
        transport = self.socket.transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > self._allowance:
            self._drop()
        else:
            broadcast([self.socket], encode(message, binary=self._binary))

    async def send(self, message: Message) -> None:
        await self._send(encode(message, binary=self._binary))

    async def relay(self, json: bytes) -> None:
        await (self.send(orjson.loads(json)) if self._binary else self._send(json.decode()))

    async def _send(self, frame: str | bytes) -> None:
        """Sends at the pace at which the client reads. A long export is not held against it."""
        self._allowance += len(frame)
        try:
            await self.socket.send(frame)
        finally:
            self._allowance -= len(frame)

    async def keep_up(self) -> None:
        """Waits while it is far behind with its own replies."""
        while self._unsent() > MOST_UNSENT // 2:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    async def watch(self) -> None:
        """Drops it once it neither answers a ping nor makes headway.

        Not the library's keepalive, which also drops one whose pong is behind a long queue.
        """
        while not self.socket.transport.is_closing():
            await asyncio.sleep(SECONDS_BETWEEN_PINGS)
            ping, idle_looks = asyncio.create_task(self._ping()), 0
            while not ping.done() and idle_looks < _LOOKS:
                unsent = self._unsent()
                await asyncio.wait([ping], timeout=SECONDS_WITHOUT_READING / _LOOKS)
                idle_looks = 0 if self._unsent() < unsent or self._waits_on_us() else idle_looks + 1
            if not ping.done():
                self._drop()

    async def _ping(self) -> None:
        with suppress(ConnectionClosed):
            pong = await self.socket.ping()
            await pong

    def _unsent(self) -> int:
        transport = self.socket.transport  # with TLS, a closed one has no buffer to ask about
        return 0 if transport.is_closing() else transport.get_write_buffer_size()

    def _waits_on_us(self) -> bool:
        transport, is_behind = self.socket.transport, self._unsent() > _UNDER_WAY
        return not (transport.is_closing() or transport.is_reading() or is_behind)

    def _drop(self) -> None:
        """It can come back, and catch up from the journal."""
        _log.info("Dropped a client of %s that had stopped reading", self.table.name)
        self.is_caught_up = False
        self.socket.transport.abort()
