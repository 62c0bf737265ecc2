"""The PlanarAlly games that the server is to be in, one for a table, and which it remembers."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from attrs import asdict

from vtt_bridge.errors import StorageError
from vtt_bridge.files import write_private
from vtt_bridge.journal.folder import GAMES
from vtt_bridge.owner.attendance import SECONDS_BETWEEN_TRIES, Attendance, Invitation
from vtt_bridge.planarally.addresses import TableAddress
from vtt_bridge.protocol.frames import Message

_Locate = Callable[[str], TableAddress | None]

_log = logging.getLogger(__name__)


class Games:
    """A table is known by its uid, so that a later one of its name inherits nothing."""

    def __init__(self, data: Path):
        self._file = data / GAMES
        self._games = {uid: Attendance(each) for uid, each in _remembered(self._file).items()}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._locate: _Locate | None = None

    @asynccontextmanager
    async def attended(self, locate: _Locate) -> AsyncIterator[None]:
        """For as long as a journal is being served."""
        self._locate = locate
        for uid in self._games:
            self._start(uid)
        try:
            yield
        finally:
            self._locate = None
            await asyncio.gather(*map(self._stop, [*self._tasks]))

    async def join(self, uid: str, invitation: Invitation) -> None:
        await self._stop(uid)
        self._keep(self._games | {uid: Attendance(invitation, is_new=True)})
        self._start(uid)

    async def leave(self, uid: str) -> None:
        self._forget(uid)
        await self._stop(uid)

    def report(self, uid: str) -> Message | None:
        return self._games[uid].report() if uid in self._games else None

    def _start(self, uid: str) -> None:
        if self._locate:
            self._tasks[uid] = asyncio.create_task(self._attend(uid, self._locate))

    async def _attend(self, uid: str, locate: _Locate) -> None:
        await self._games[uid].run(partial(locate, uid))
        while uid in self._games:
            try:
                self._forget(uid)
            except (StorageError, OSError):  # Windows refuses while another program has the file
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def _stop(self, uid: str) -> None:
        while task := self._tasks.pop(uid, None):  # another `join` may have come meanwhile
            task.cancel()
            await asyncio.wait([task])

    def _forget(self, uid: str) -> None:
        self._keep({other: game for other, game in self._games.items() if other != uid})

    def _keep(self, games: dict[str, Attendance]) -> None:
        invitations = {uid: game.invitation for uid, game in games.items()}
        if kept := {uid: asdict(each) for uid, each in invitations.items() if each.remember}:
            write_private(self._file, json.dumps(kept))
        else:
            self._file.unlink(missing_ok=True)
        self._games = games


def _remembered(file: Path) -> dict[str, Invitation]:
    try:
        return {uid: Invitation(**keys) for uid, keys in json.loads(file.read_bytes()).items()}
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, TypeError, AttributeError):
        _log.warning("%s cannot be read. Join PlanarAlly again in the console's Setup tab.", file)
        return {}
