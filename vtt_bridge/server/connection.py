"""One client, from its hello to its last message."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from attrs import define
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from vtt_bridge.errors import BridgeError, FaultError, StorageError
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.frames import Message, decode
from vtt_bridge.protocol.queries import LIVE, Query
from vtt_bridge.protocol.reading import read_query
from vtt_bridge.server.admission import Admission, TurnedAwayError, address_of
from vtt_bridge.server.audience import Audience
from vtt_bridge.server.client import Client
from vtt_bridge.server.workers import Workers
from vtt_bridge.server.writer import Writer, is_the_disks
from vtt_bridge.table.queries import answer, welcome
from vtt_bridge.table.table import Table

MOST_SLOW_QUERIES = 8

_CATCH_UP_PAGE = 25

_log = logging.getLogger(__name__)


@define
class Connections:
    admission: Admission
    audience: Audience
    writer: Writer
    workers: Workers
    open: int = 0

    async def handle(self, socket: ServerConnection) -> None:
        self.open += 1
        address = address_of(socket)
        try:
            client, hello = await self.admission.admitted(socket)
            with self.audience.joined_by(client, hello.seat):
                await self._catch_up(client, hello.since)
                if hello.seats:
                    self.audience.follow_seats(client)
                await self._converse(client)
        except TurnedAwayError as refusal:
            # Not the table that it asked for, which may be a key in the wrong box.
            _log.info("Turned away a client at %s: %s", address, refusal.reason)
            await socket.close(refusal.code, refusal.reason)
        except ConnectionClosed:
            pass
        except Exception as fault:
            _log.error("A connection met a fault: %r", fault)
            raise
        finally:
            self.open -= 1

    async def _catch_up(self, client: Client, since: int | None) -> None:
        """From the journal, a page at a time, until nothing new has come meanwhile."""
        consult = partial(self.writer.consult, client.table.id)
        greeting = consult(welcome)
        client.post(greeting | {"table": client.table.uid})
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
        slow_queries: set[asyncio.Task[None]] = set()
        try:
            async for frame in socket:
                if client.is_dismissed:
                    return
                message = None
                try:
                    message = decode(frame)
                    if message.get("type") == "query":
                        await self._query(client, message, slow_queries)
                    else:
                        await self.writer.submit(client.table.id, message, deliver)
                except BridgeError as refusal:
                    client.post(replies.error(refusal, message))
                    await asyncio.sleep(0)
                await client.keep_up()
        finally:
            for task in slow_queries:
                task.cancel()

    async def _query(
        self, client: Client, message: Message, slow: set["asyncio.Task[None]"]
    ) -> None:
        query = read_query(message)
        if query.about in LIVE:
            client.post(self._answer(client, query))
            return await asyncio.sleep(0)
        if len(slow) >= MOST_SLOW_QUERIES:
            await asyncio.wait(slow, return_when=asyncio.FIRST_COMPLETED)
        slow.add(task := asyncio.create_task(self._look_up(client, message)))
        task.add_done_callback(slow.discard)

    def _answer(self, client: Client, query: Query) -> Message:
        try:
            return self.writer.consult(client.table.id, partial(answer, query=query))
        except BridgeError:
            raise
        except Exception as fault:
            if is_the_disks(fault):
                raise StorageError(f"the journal could not be read: {fault}") from None
            _log.error("A query of %s met a fault: %r", client.table.name, fault)
            raise FaultError(fault) from None

    async def _look_up(self, client: Client, query: Message) -> None:
        """Beside the conversation, so that the GM's commands don't wait for an export."""
        with suppress(ConnectionClosed):
            try:
                self.writer.catch_up(client.table.id)
                await self.workers.ask(client.table.id, query, client.relay)
            except BridgeError as refusal:
                client.post(replies.error(refusal, query))
            except OSError as fault:
                client.post(replies.error(FaultError(fault), query))


def _page_after(seq: int, table: Table) -> list[Message]:
    return table.log.outcomes(seq, seq + _CATCH_UP_PAGE)
