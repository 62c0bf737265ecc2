"""Who gets in: a hello in time, with the table's key or the owner's."""

import asyncio
import sqlite3
import time
from collections import Counter

from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode

from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.owner_key import OwnerKey
from vtt_bridge.journal.tables import TableRow, admit
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.events import Hello
from vtt_bridge.protocol.frames import decode, encode
from vtt_bridge.protocol.reading import read_hello
from vtt_bridge.server.client import Client
from vtt_bridge.server.routes import table_name

SECONDS_TO_SAY_HELLO = 10
WRONG_KEYS_A_MINUTE = 20
MOST_KEPT_WAITING = 16

_NO_TABLE = TableRow(0, "the owner's page", "", "")


class TurnedAwayError(Exception):
    def __init__(self, code: int, reason: str):
        self.code, self.reason = code, reason


class Admission:
    def __init__(self, db: sqlite3.Connection, owner_key: OwnerKey):
        self._db, self._owner_key = db, owner_key
        self._wrong_keys: Counter[str] = Counter()
        self._counted_from = time.monotonic()
        self._kept_waiting: Counter[str] = Counter()

    async def admitted(self, socket: ServerConnection) -> tuple[Client, Hello]:
        hello, binary = await _hello(socket)
        assert socket.request
        name = table_name(socket.request.path) or ""
        table = admit(self._db, name, hello.key, self._owner_key.key_for)
        if table is None:
            await self._slow_a_guesser(address_of(socket))
            raise TurnedAwayError(CloseCode.POLICY_VIOLATION, "wrong table or key")
        return Client(socket, table, binary=binary), hello

    async def admitted_owner(self, socket: ServerConnection) -> Client:
        hello, binary = await _hello(socket)
        if not self._owner_key.is_given(hello.key):
            await self._slow_a_guesser(address_of(socket))
            raise TurnedAwayError(CloseCode.POLICY_VIOLATION, "wrong key")
        return Client(socket, _NO_TABLE, binary=binary)

    async def _slow_a_guesser(self, address: str) -> None:
        """The right key never waits: behind a proxy, the guesser has the same address as the GM."""
        if time.monotonic() - self._counted_from > 60:
            self._wrong_keys, self._counted_from = Counter(), time.monotonic()
        self._wrong_keys[address] += 1
        if self._wrong_keys[address] <= WRONG_KEYS_A_MINUTE:
            return
        if self._kept_waiting[address] >= MOST_KEPT_WAITING:
            raise TurnedAwayError(CloseCode.TRY_AGAIN_LATER, "too many wrong keys from here")
        self._kept_waiting += Counter([address])
        try:
            await asyncio.sleep(1)
        finally:
            self._kept_waiting -= Counter([address])


def address_of(socket: ServerConnection) -> str:
    return str(socket.remote_address[0]) if socket.remote_address else "an unknown address"


async def _hello(socket: ServerConnection) -> tuple[Hello, bool]:
    try:
        async with asyncio.timeout(SECONDS_TO_SAY_HELLO):
            frame = await socket.recv()
    except TimeoutError:
        raise TurnedAwayError(CloseCode.POLICY_VIOLATION, "no hello in time") from None
    binary = isinstance(frame, bytes)
    try:
        return read_hello(decode(frame)), binary
    except InvalidError as refusal:
        await socket.send(encode(replies.error(refusal), binary=binary))
        raise TurnedAwayError(CloseCode.POLICY_VIOLATION, "bad hello") from None
