"""Starts workers as they are needed, and keeps one warm."""

import asyncio
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import orjson

from vtt_bridge.errors import InvalidError
from vtt_bridge.protocol.frames import Message

MOST_WORKERS = 3

_LONGEST_REPLY = 256 * 1024 * 1024
_PROGRESS = b'{"type":"progress",'  # to parse a page of history would hold up every table


class Workers:
    def __init__(self, journal: Path):
        self._command = (sys.executable, "-m", "vtt_bridge.server.worker", str(journal))
        self._places = asyncio.Semaphore(MOST_WORKERS)
        self._idle: Process | None = None

    async def ask(
        self, table_id: int, query: Message, send: Callable[[bytes], Awaitable[None]]
    ) -> None:
        """Sends on each reply's JSON as it comes. If the asker leaves, the work stops."""
        try:
            job = orjson.dumps([table_id, query])
        except TypeError as error:
            raise InvalidError(f"attack: this cannot be an event ({error})") from None
        async with self._places:
            worker, self._idle = self._idle, None
            if worker is None or worker.returncode is not None:
                worker = await asyncio.create_subprocess_exec(
                    *self._command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, limit=_LONGEST_REPLY
                )
            try:
                await _relay(worker, job, send)
                worker, self._idle = self._idle, worker
            finally:
                await _stop(worker)

    async def close(self) -> None:
        await _stop(self._idle)


def is_progress(json: bytes) -> bool:
    return json.startswith(_PROGRESS)


async def _relay(worker: Process, job: bytes, send: Callable[[bytes], Awaitable[None]]) -> None:
    assert worker.stdin
    assert worker.stdout
    worker.stdin.write(job + b"\n")
    async for line in worker.stdout:
        await send(line.rstrip())
        if not is_progress(line):
            return
    raise ChildProcessError("its worker stopped")


async def _stop(worker: Process | None) -> None:
    if worker:
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.communicate()
