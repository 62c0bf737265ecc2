"""Watches over the journal while the server runs. A worker does all that takes time."""

import asyncio
import logging
import sqlite3
from contextlib import suppress

from vtt_bridge.errors import BridgeError, StorageError
from vtt_bridge.journal.database import file_of
from vtt_bridge.journal.incidents import note_incident
from vtt_bridge.safety.setbacks import keep_seqs, seqs_by_uid
from vtt_bridge.safety.watch import FileWatch, Mishap
from vtt_bridge.server.workers import Workers

SECONDS_BETWEEN_LOOKS = 0.25
SECONDS_BETWEEN_NOTES = 5
SECONDS_BEFORE_A_CHECK = 3
SECONDS_BETWEEN_BACKUPS = 60

_RESTS = 30  # after a long job, it rests this many times as long

_log = logging.getLogger(__name__)


class Safeguard:
    def __init__(self, db: sqlite3.Connection, workers: Workers, watch: FileWatch):
        self._db, self._workers, self._watch = db, workers, watch
        self._loop, self._data = asyncio.get_running_loop(), file_of(db).parent
        self._is_suspect = self._has_anything()
        self._backed_up: object = None if self._is_suspect else self._version()
        self._has_warned = False

    def check_the_file(self) -> None:
        if mishap := self._watch.mishap():
            raise StorageError(f"the journal has just been {mishap}; try again in a moment")

    def suspect(self) -> None:
        """Something has failed that damage would explain."""
        self._is_suspect = True

    async def until_the_file_is_gone(self) -> Mishap:
        while not (mishap := self._watch.mishap()):  # noqa: ASYNC110
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
        return mishap

    async def until_damage_is_found(self) -> Mishap:
        """Meanwhile it makes the backups, so that none is made of a journal that is in doubt."""
        next_check = next_backup = 0.0
        while True:
            await asyncio.sleep(SECONDS_BEFORE_A_CHECK)
            start = self._loop.time()
            if self._is_suspect and start >= next_check:
                if await self._finds_damage():
                    return "damaged"
                next_check = start + _RESTS * (self._loop.time() - start)
            if start >= next_backup and self._backed_up != (version := self._version()):
                try:
                    await self._workers.in_the_background("back_up", is_first=not next_backup)
                    self._backed_up = version
                except BridgeError as error:
                    if await self._finds_damage():
                        return "damaged"
                    self._warn_of_no_backup(error)
                rest = _RESTS * (self._loop.time() - start)
                next_backup = start + max(rest, SECONDS_BETWEEN_BACKUPS)

    async def keep_note_of_the_seqs(self) -> None:
        noted = self._version()
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_NOTES)
            if noted != (noted := self._version()) and not self._watch.mishap():
                with suppress(sqlite3.Error):
                    await asyncio.to_thread(keep_seqs, self._data, seqs_by_uid(self._db))

    async def _finds_damage(self) -> bool:
        self._is_suspect = False
        with suppress(BridgeError):
            return bool((await self._workers.in_the_background("check"))["damage"])
        return False

    def _warn_of_no_backup(self, error: BridgeError) -> None:
        _log.info("No automatic backup was made: %s", error)
        if not (self._has_warned or self._watch.mishap()):
            note_incident(self._data, "An automatic backup failed. Check that the disk has room.")
            self._has_warned = True

    def _has_anything(self) -> bool:
        query = "SELECT EXISTS (SELECT 1 FROM entries) OR EXISTS (SELECT 1 FROM library)"
        with suppress(sqlite3.Error):
            return bool(self._db.execute(query).fetchone()[0])
        return True

    def _version(self) -> object:
        """It changes with any write, by this process or another, once there is anything to keep."""
        with suppress(sqlite3.Error):
            others = self._db.execute("PRAGMA data_version").fetchone()
            return self._has_anything() and (self._db.total_changes, others)
        return None
