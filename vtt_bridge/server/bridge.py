"""Starts and stops the server."""

import asyncio
import errno
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from ssl import SSLContext

from websockets.asyncio.server import Server, serve

from vtt_bridge.errors import InvalidError, StorageError
from vtt_bridge.journal.catalogue import catalogue
from vtt_bridge.journal.database import file_of
from vtt_bridge.protocol.frames import LARGEST_FRAME
from vtt_bridge.server import uploads
from vtt_bridge.server.admission import Admission
from vtt_bridge.server.audience import Audience
from vtt_bridge.server.client import MOST_UNSENT
from vtt_bridge.server.connection import Connections
from vtt_bridge.server.libraries import Libraries
from vtt_bridge.server.routes import Routes
from vtt_bridge.server.workers import Workers
from vtt_bridge.server.writer import Writer


@asynccontextmanager
async def running_bridge(
    db: sqlite3.Connection, host: str, port: int, tls: SSLContext | None = None
) -> AsyncIterator[int]:
    """Serves every table of a journal, and gives the port that it listens on."""
    _finish_the_catalogue(db)
    audience, writer, workers = Audience(db), Writer(db), Workers(file_of(db))
    libraries, folder = Libraries(db, workers), file_of(db).with_name(uploads.FOLDER)
    uploads.clear_away(folder)
    connections = Connections(Admission(db), audience, writer, workers, libraries, folder)
    server = await _listen(connections, host, port, tls)
    dropping = asyncio.create_task(audience.drop_old_keys())
    try:
        async with server:
            yield next(iter(server.sockets)).getsockname()[1]
    finally:
        dropping.cancel()
        _finish_the_catalogue(db)
        await workers.close()


def _finish_the_catalogue(db: sqlite3.Connection) -> None:
    with suppress(StorageError, sqlite3.Error):  # whoever next reads a table will try again
        catalogue(db)


async def _listen(connections: Connections, host: str, port: int, tls: SSLContext | None) -> Server:
    try:
        return await serve(
            connections.handle,
            host,
            port,
            ssl=tls,
            process_request=Routes(lambda: connections.open).answer,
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
        if error.errno == errno.EADDRINUSE:
            raise InvalidError(
                f"Port {port} is in use: stop the bridge or other program that has it, or choose"
                " another with --port."
            ) from None
        raise InvalidError(f"Cannot listen on {host}, port {port}: {error.strerror}") from None
