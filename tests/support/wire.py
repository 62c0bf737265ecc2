"""A TCP proxy, to put between a page and a bridge."""

import asyncio
from contextlib import suppress


class Wire:
    """While `flowing` is clear, the bridge seems hung: nothing passes, and nothing closes."""

    def __init__(self, bridge):
        self.flowing, self._port, self._ends = asyncio.Event(), bridge.port, []

    async def __aenter__(self):
        self.flowing.set()
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.flowing.set()
        self._cut()

    def url(self, path):
        return f"http://127.0.0.1:{self.port}{path}"

    def lead_to(self, bridge):
        """As if the bridge had been stopped, and this one started on its port."""
        self._port = bridge.port
        self._cut()

    def _cut(self):
        while self._ends:
            self._ends.pop().close()

    async def _carry(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._ends += writer, far_writer
        await asyncio.gather(self._pump(reader, far_writer), self._pump(far_reader, writer))

    async def _pump(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                await self.flowing.wait()
                writer.write(data)
        writer.close()
