"""Starts and stops the server."""

import asyncio
import errno
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from socket import IPPROTO_TCP, TCP_NODELAY
from ssl import SSLContext

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.frames import CloseCode

from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.catalogue import catalogue
from vtt_bridge.journal.database import file_of
from vtt_bridge.journal.folder import TEMPORARY
from vtt_bridge.journal.owner_key import OwnerKey
from vtt_bridge.protocol.frames import LARGEST_FRAME
from vtt_bridge.safety.watch import FileWatch
from vtt_bridge.server import uploads
from vtt_bridge.server.admission import Admission
from vtt_bridge.server.audience import Audience
from vtt_bridge.server.client import MOST_UNSENT
from vtt_bridge.server.connection import Connections
from vtt_bridge.server.libraries import Libraries
from vtt_bridge.server.routes import Routes, is_the_owners
from vtt_bridge.server.safeguard import Safeguard
from vtt_bridge.server.workers import Workers
from vtt_bridge.server.writer import Writer

_IN_USE = (errno.EADDRINUSE, errno.EACCES)  # Windows gives the second for a port that it reserves

OwnerHandler = Callable[["Bridge", ServerConnection], Awaitable[None]]


class _Undelayed(ServerConnection):
    """Asyncio sees to this, but not on Windows, where an outcome would wait up to 200 ms."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        with suppress(OSError):  # the client has gone already
            transport.get_extra_info("socket").setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)
        super().connection_made(transport)


class PortInUseError(InvalidError):
    pass


class Bridge:
    """Serves every table of a journal, at each address that it is told to listen on."""

    def __init__(
        self,
        db: sqlite3.Connection,
        owner_key: OwnerKey,
        tls: SSLContext | None,
        serve_the_owner: OwnerHandler | None,
    ):
        journal = file_of(db)
        self.db, self.data, self.tls = db, journal.parent, tls
        self.workers, self.admission = Workers(journal), Admission(db, owner_key)
        self.safeguard = Safeguard(db, self.workers, FileWatch(journal))
        self.writer = Writer(db, self.safeguard.check_the_file, self.safeguard.suspect)
        self.audience = Audience(db)
        self.close_code: int = CloseCode.GOING_AWAY
        self._connections = Connections(
            *(self.admission, self.audience, self.writer, self.workers),
            *(Libraries(db, self.workers), self.safeguard, self.data),
        )
        self._routes = Routes(lambda: self._connections.open)
        self._serve_the_owner = serve_the_owner
        self._servers: dict[str, Server] = {}

    async def listen(self, host: str, port: int) -> int:
        """Gives the port that it has."""
        try:
            server = self._servers[host] = await serve(
                self._handle,
                host,
                port,
                ssl=self.tls,
                process_request=self._routes.answer,
                create_connection=_Undelayed,
                backlog=1024,
                max_size=LARGEST_FRAME,
                max_queue=4,
                write_limit=MOST_UNSENT // 2,
                compression=None,  # frames are small, and it costs memory for every client
                ping_interval=None,  # see Client.watch
                close_timeout=2,
                server_header=None,
            )
        except OSError as error:
            if error.errno in _IN_USE and port >= 1024:
                raise PortInUseError(
                    f"Port {port} is in use: stop the bridge or other program that has it, or"
                    " choose another with --port."
                ) from None
            raise InvalidError(f"Cannot listen on {host}, port {port}: {error.strerror}") from None
        listening: int = next(iter(server.sockets)).getsockname()[1]
        return listening

    async def stop_listening(self, *hosts: str) -> None:
        """On these, or on all. Those who came in by them are disconnected."""
        servers = [self._servers.pop(host) for host in hosts or [*self._servers]]
        closings = [
            each.close(self.close_code) for server in servers for each in server.connections
        ]
        await asyncio.gather(*closings)
        for server in servers:
            server.close()
            await server.wait_closed()

    async def _handle(self, socket: ServerConnection) -> None:
        assert socket.request
        if self._serve_the_owner and is_the_owners(socket.request.path):
            await self._connections.handle(socket, partial(self._serve_the_owner, self))
        else:
            await self._connections.handle(socket, self._connections.serve_a_table)


@asynccontextmanager
async def running_bridge(
    db: sqlite3.Connection,
    owner_key: OwnerKey,
    tls: SSLContext | None = None,
    serve_the_owner: OwnerHandler | None = None,
) -> AsyncIterator[Bridge]:
    _finish_the_catalogue(db)
    uploads.clear_away(file_of(db).with_name(TEMPORARY))
    bridge = Bridge(db, owner_key, tls, serve_the_owner)
    dropping = asyncio.create_task(bridge.audience.drop_old_keys())
    try:
        yield bridge
    finally:
        await bridge.stop_listening()
        dropping.cancel()
        bridge.writer.close()
        _finish_the_catalogue(db)
        await bridge.workers.close()


def _finish_the_catalogue(db: sqlite3.Connection) -> None:
    with suppress(Exception):  # whoever next reads a table will try again, and report the fault
        catalogue(db)
