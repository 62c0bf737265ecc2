"""Starts workers as they are needed, and keeps one warm."""

import asyncio
import subprocess
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, suppress
from pathlib import Path

import orjson

from vtt_bridge.errors import InvalidError, StorageError, WorkerError
from vtt_bridge.journal.folder import TEMPORARY
from vtt_bridge.protocol.frames import Message
from vtt_bridge.server.spool import Spool

MOST_WORKERS = 3

_LONGEST_REPLY = 256 * 1024 * 1024
_PROGRESS = b'{"type":"progress",'  # to parse a page of history would hold up every table
_ERROR = b'{"type":"error",'
_GIVES_WAY = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # elsewhere, it does so itself

Send = Callable[[bytes], Awaitable[None]]


class Workers:
    def __init__(self, journal: Path):
        self._command = (sys.executable, "-m", "vtt_bridge.server.worker", str(journal))
        self._folder = journal.with_name(TEMPORARY)
        self._places = asyncio.Semaphore(MOST_WORKERS)
        self._idle: Process | None = None

    async def ask(self, table_id: int, job: Message, send: Send) -> None:
        """Sends on each reply's JSON. If the asker leaves, the work stops.

        The worker never waits for the asker, who would then keep it from everyone else.
        """
        with Spool(self._folder) as spool:
            working = asyncio.create_task(self._work(_line(table_id, job), spool))
            working.add_done_callback(lambda _: spool.end())
            try:
                async for reply in spool:
                    await send(reply)
                await working
            finally:
                working.cancel()
                await asyncio.gather(working, return_exceptions=True)

    async def answer(self, table_id: int, job: Message, send_progress: Send) -> Message:
        """The last reply, which may be an error."""
        reply: Message = {}

        async def relay(json: bytes) -> None:
            if is_progress(json):
                await send_progress(json)
            else:
                reply.update(orjson.loads(json))

        await self.ask(table_id, job, relay)
        return reply

    async def in_the_background(self, kind: str, **keys: object) -> Message:
        """A job of the bridge's own, in a worker that no query waits for."""
        worker = await self._start(_GIVES_WAY)
        try:
            async for json in _replies(worker, _line(0, {"type": kind, "id": kind, **keys})):
                reply: Message = orjson.loads(json)
        finally:
            await _stop(worker)
        return raised_if_an_error(reply)

    async def close(self) -> None:
        await _stop(self._idle)

    async def _work(self, job: bytes, spool: Spool) -> None:
        async with self._places:
            worker, self._idle = self._idle, None
            if worker is None or worker.returncode is not None:
                worker = await self._start()
            try:
                async with aclosing(_replies(worker, job)) as replies:
                    async for reply in replies:
                        spool.add(reply)
                worker, self._idle = self._idle, worker
            finally:
                await _stop(worker)

    async def _start(self, flags: int = 0) -> Process:
        try:
            return await asyncio.create_subprocess_exec(
                *self._command,
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
                limit=_LONGEST_REPLY,
                creationflags=flags,
            )
        except OSError as error:
            raise WorkerError(f"the bridge could not start a worker: {error.strerror}") from None


def is_progress(json: bytes) -> bool:
    return json.startswith(_PROGRESS)


def raised_if_an_error(reply: Message) -> Message:
    if reply["type"] == "error":
        raise (StorageError if reply["code"] == StorageError.code else InvalidError)(
            reply["message"]
        )
    return reply


def may_be_from_damage(json: bytes) -> bool:
    if not json.startswith(_ERROR):
        return False
    error = orjson.loads(json)
    return bool(error["code"] == StorageError.code or error.get("fault"))


def _line(table_id: int, job: Message) -> bytes:
    try:
        return orjson.dumps([table_id, job]) + b"\n"
    except TypeError as error:
        raise InvalidError(f"attack: this cannot be an event ({error})") from None


async def _replies(worker: Process, job: bytes) -> AsyncGenerator[bytes, None]:
    assert worker.stdin
    assert worker.stdout
    worker.stdin.write(job)
    async for line in worker.stdout:
        if not line.endswith(b"\n"):  # it died in the middle of this one
            break
        yield line.rstrip()
        if not is_progress(line):
            return
    raise WorkerError("the part of the bridge that was working on this stopped. Try it again")


async def _stop(worker: Process | None) -> None:
    if worker:
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.communicate()
