"""One client, from its hello to its last message."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path

from attrs import define, frozen
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from vtt_bridge.errors import BridgeError, StorageError
from vtt_bridge.journal.folder import TEMPORARY
from vtt_bridge.journal.incidents import recent_incidents
from vtt_bridge.protocol import library, replies
from vtt_bridge.protocol.frames import Message, decode
from vtt_bridge.protocol.library import Import, read_keys
from vtt_bridge.protocol.reading import read_query
from vtt_bridge.safety.damage import refusal_for
from vtt_bridge.schema.bounds import Id
from vtt_bridge.server.admission import Admission, TurnedAwayError, address_of
from vtt_bridge.server.audience import Audience
from vtt_bridge.server.client import Client
from vtt_bridge.server.libraries import Libraries
from vtt_bridge.server.safeguard import Safeguard
from vtt_bridge.server.uploads import Uploads, discard
from vtt_bridge.server.workers import Workers, is_progress, may_be_from_damage
from vtt_bridge.server.writer import Writer
from vtt_bridge.table.queries import answer, welcome
from vtt_bridge.table.table import Table

MOST_SLOW_QUERIES = 8  # console/link.js keeps within this, so that its pings are always read

_CATCH_UP_PAGE = 25
_WITHOUT_OUTCOME = ("query", "library", "upload", "import", "stop")

_log = logging.getLogger(__name__)

_Slow = dict["asyncio.Task[None]", Message | None]  # each with its query, until that is answered


class StoppedError(BridgeError):
    code = "stopped"


@frozen(kw_only=True)
class Stop:
    id: Id
    of: Id


@define
class Connections:
    admission: Admission
    audience: Audience
    writer: Writer
    workers: Workers
    libraries: Libraries
    safeguard: Safeguard
    data: Path
    open: int = 0

    async def handle(
        self, socket: ServerConnection, serve: Callable[[ServerConnection], Awaitable[None]]
    ) -> None:
        self.open += 1
        address = address_of(socket)
        try:
            await serve(socket)
        except TurnedAwayError as refusal:
            # Not the table that it asked for, which may be a key in the wrong box.
            _log.info("Turned away a client at %s: %s", address, refusal.reason)
            await socket.close(refusal.code, refusal.reason)
        except ConnectionClosed:
            pass
        except Exception as fault:
            _log.error("A connection met a fault: %r", fault)
            self.safeguard.suspect()
            if not isinstance(refusal_for(fault), StorageError):
                raise
            await socket.close(CloseCode.TRY_AGAIN_LATER, "the journal could not be read")
        finally:
            self.open -= 1

    async def serve_a_table(self, socket: ServerConnection) -> None:
        client, hello = await self.admission.admitted(socket)
        with self.audience.joined_by(client, hello.seat):
            await self._catch_up(client, hello.since)
            if hello.seats:
                self.audience.follow_seats(client)
            await self._converse(client)

    async def _catch_up(self, client: Client, since: int | None) -> None:
        """From the journal, a page at a time, until nothing new has come meanwhile."""
        consult = partial(self.writer.consult, client.table.id)
        greeting = consult(welcome)
        uid, incidents = client.table.uid, recent_incidents(self.data)
        warnings = [each.warning for each in incidents if each.table in (None, uid)]
        client.post(greeting | {"table": uid} | ({"warnings": warnings} if warnings else {}))
        sent = greeting["seq"] if since is None else min(since, greeting["seq"])
        while page := consult(partial(_page_after, sent)):
            for outcome in page:
                await client.send(outcome)
            sent = page[-1]["seq"]
            await asyncio.sleep(0)
        client.is_caught_up = True

    async def _converse(self, client: Client) -> None:
        """One message at a time, so a fast sender is slowed and takes no more than its turn."""
        socket, deliver = client.socket, partial(self.audience.deliver, client)
        slow: _Slow = {}
        uploads = Uploads(self.data / TEMPORARY, library.LARGEST_FILE, library.too_large)
        try:
            async for frame in socket:
                if client.is_dismissed:
                    return
                message = None
                try:
                    message = decode(frame)
                    if message.get("type") == "ping":  # a page can't send the WebSocket's own
                        client.post({"type": "pong"})
                        await asyncio.sleep(0)
                    elif message.get("type") in _WITHOUT_OUTCOME:
                        await self._attend(client, message, uploads, slow)
                    else:
                        await self.writer.submit(client.table.id, message, deliver)
                except BridgeError as refusal:
                    client.post(replies.error(refusal, message))
                    await asyncio.sleep(0)
                await client.keep_up()
        finally:
            for task in slow:
                task.cancel()
            uploads.close()

    async def _attend(
        self, client: Client, message: Message, uploads: Uploads, slow: _Slow
    ) -> None:
        kind, table_id = message["type"], client.table.id
        if kind == "import":
            order = read_keys(message, Import)
            await _make_room(slow)
            file = uploads.take(order.file)
            work = partial(self.libraries.take_in, client, order.id, file)
            task = self._start(slow, client, message, work)
            return task.add_done_callback(lambda _: discard(file))
        with self._faults_refused(client):
            if kind == "upload":
                client.post(uploads.receive(message))
            elif kind == "stop":
                await _stop(client, read_keys(message, Stop), slow)
            elif kind == "library":
                client.post(self.libraries.change(table_id, message))
            elif (query := read_query(message)).is_quick:
                client.post(self.writer.consult(table_id, partial(answer, query=query)))
            else:
                await _make_room(slow)
                work = partial(self._look_up, client, message, slow, is_a_file=query.is_a_file)
                slow[self._start(slow, client, message, work)] = message
        await asyncio.sleep(0)

    async def _look_up(
        self, client: Client, query: Message, slow: _Slow, *, is_a_file: bool
    ) -> None:
        async def relay(json: bytes) -> None:
            if not is_progress(json) and (task := asyncio.current_task()):
                slow[task] = None  # too late to stop
            if may_be_from_damage(json):
                self.safeguard.suspect()
            await client.relay(json)

        async with client.one_file_at_a_time if is_a_file else nullcontext():
            self.writer.catch_up(client.table.id)
            await self.workers.ask(client.table.id, query, relay)

    def _start(
        self, slow: _Slow, client: Client, message: Message, work: Callable[[], Awaitable[None]]
    ) -> "asyncio.Task[None]":
        """Beside the conversation, so that the GM's commands don't wait for an export."""

        async def attempt() -> None:
            try:
                with self._faults_refused(client), suppress(ConnectionClosed):
                    await work()
            except BridgeError as refusal:
                client.post(replies.error(refusal, message))

        slow[task := asyncio.create_task(attempt())] = None
        task.add_done_callback(slow.pop)
        return task

    @contextmanager
    def _faults_refused(self, client: Client) -> Iterator[None]:
        try:
            yield
        except BridgeError:
            raise
        except Exception as fault:
            _log.error("A message to %s met a fault: %r", client.table.name, fault)
            self.safeguard.suspect()
            raise refusal_for(fault) from None


async def _stop(client: Client, order: Stop, slow: _Slow) -> None:
    """It is answered once the query's worker has ended."""
    stopped = False
    for task, query in [*slow.items()]:
        if query and query["id"] == order.of and slow.get(task) and task.cancel():
            await asyncio.wait([task])
            client.post(replies.error(StoppedError("this was stopped"), query))
            stopped = True
    client.post(replies.answer(order.id, {"stopped": stopped}))


async def _make_room(slow: _Slow) -> None:
    if len(slow) >= MOST_SLOW_QUERIES:
        await asyncio.wait(slow, return_when=asyncio.FIRST_COMPLETED)


def _page_after(seq: int, table: Table) -> list[Message]:
    return table.log.outcomes(seq, seq + _CATCH_UP_PAGE)
