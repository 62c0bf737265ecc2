"""A worker's replies on their way to a client. Past a few, they wait on the disk."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import Self

from vtt_bridge.errors import StorageError
from vtt_bridge.files import PRIVATE_FOLDER

_IN_MEMORY = 1024 * 1024


class Spool:
    def __init__(self, folder: Path):
        self._folder = folder
        self._file = SpooledTemporaryFile(_IN_MEMORY, dir=str(folder))  # noqa: SIM115
        self._waiting: asyncio.Queue[tuple[int, int] | None] = asyncio.Queue()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):  # it flushes, which a full disk refuses
            self._file.close()

    def add(self, reply: bytes) -> None:
        try:
            if self._waiting.empty():  # so a client that keeps up never needs the disk
                self._file.seek(0)
                self._file.truncate()
            start = self._file.seek(0, os.SEEK_END)
            if start + len(reply) > _IN_MEMORY:
                self._folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
            self._file.write(reply)
            self._file.flush()
        except OSError as error:
            raise StorageError(f"the answer found no room on the disk: {error.strerror}") from None
        self._waiting.put_nowait((start, len(reply)))

    def end(self) -> None:
        self._waiting.put_nowait(None)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while place := await self._waiting.get():
            self._file.seek(place[0])
            yield self._file.read(place[1])
            await asyncio.sleep(0)  # a long backlog must not hold up the rolls
