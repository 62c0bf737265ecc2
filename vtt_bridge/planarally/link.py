"""One connection to the bridge's table."""

import asyncio
import json
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any
from uuid import uuid4

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from vtt_bridge.errors import InvalidError
from vtt_bridge.planarally.addresses import TableAddress
from vtt_bridge.protocol.events import PROTOCOL, SEAT_TAKEN
from vtt_bridge.protocol.frames import Message


class TableLostError(Exception):
    """The bridge has stopped answering, and may come back."""


class SeatTakenError(TableLostError):
    pass


class KeyRefusedError(InvalidError):
    pass


class RefusedError(Exception):
    def __init__(self, error: Message):
        super().__init__(error.get("text") or error["message"])
        self.code: str = error["code"]
        self.missing: Message | None = error.get("missing")


class Link:
    def __init__(self, socket: ClientConnection, welcome: Message, wake: Callable[[], None]):
        self.welcome = welcome
        self.outcomes: deque[Message] = deque()
        self._socket, self._wake = socket, wake
        self._replies: dict[str, asyncio.Future[Message]] = {}
        self._listening = asyncio.create_task(self._listen())

    def check(self) -> None:
        if self._listening.done():
            raise TableLostError

    async def ask(self, message: Message) -> Message:
        """A new outcome also joins `outcomes`, in order."""
        reply: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        self._replies[message["id"]] = reply
        with suppress(ConnectionClosed):
            await self._socket.send(json.dumps(message))
        either: list[asyncio.Future[Any]] = [reply, self._listening]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        if not reply.done():
            raise TableLostError
        if reply.result()["type"] == "error":
            raise RefusedError(reply.result())
        return reply.result()

    async def query(self, about: str, **keys: object) -> Message:
        return await self.ask({"type": "query", "id": str(uuid4()), "about": about, **keys})

    async def _listen(self) -> None:
        with suppress(ConnectionClosed):
            async for frame in self._socket:
                message = json.loads(frame)
                if message["type"] == "outcome" and not message.get("repeat"):
                    self.outcomes.append(message)
                    self._wake()
                if reply := self._replies.pop(message["id"], None):
                    reply.set_result(message)
        self._wake()


@asynccontextmanager
async def linked(
    table: TableAddress, seat: str, since: int | None, wake: Callable[[], None]
) -> AsyncIterator[Link]:
    """An `InvalidError` is a refusal that trying again won't cure."""
    tls = (table.tls or True) if table.url.startswith("wss") else None
    try:
        socket = await connect(table.url, ssl=tls, proxy=None, max_size=None, close_timeout=1)
    except (OSError, WebSocketException) as error:
        raise TableLostError from error
    async with socket:
        hello = {"type": "hello", "protocol": PROTOCOL, "key": table.key}
        try:
            await socket.send(json.dumps(hello | {"seat": seat, "since": since}))
            welcome = json.loads(await socket.recv())
        except ConnectionClosed:
            if socket.close_code == CloseCode.POLICY_VIOLATION:
                raise KeyRefusedError(
                    "The bridge refused the console's link; `vtt-bridge link NAME` prints the"
                    " table's present one."
                ) from None
            raise (SeatTakenError if socket.close_code == SEAT_TAKEN else TableLostError) from None
        if welcome["type"] == "error":
            raise InvalidError(f"The bridge refused the console's link: {welcome['message']}.")
        yield Link(socket, welcome, wake)
