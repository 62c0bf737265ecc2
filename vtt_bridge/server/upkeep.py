"""The journal's upkeep, done in the lulls between rolls so that none waits for it."""

import asyncio
import sqlite3
from contextlib import suppress

from vtt_bridge.errors import StorageError
from vtt_bridge.journal.catalogue import catalogue, is_behind
from vtt_bridge.journal.transactions import checkpoint, unsynced

_LULL = 0.005  # seconds without a message
_MOST_UNCATALOGUED = 2500  # for when no lull comes
_ENTRIES_A_CHECKPOINT = 20  # few, so that a roll that comes meanwhile is hardly held up


class Upkeep:
    """A disk that has failed is left for the next roll to report."""

    def __init__(self, db: sqlite3.Connection):
        self._db = db
        self._loop = asyncio.get_running_loop()
        self._uncatalogued = self._since_checkpoint = 0
        self._next = self._loop.call_soon(self.catalogue)

    def note_written(self, entries: int) -> None:
        self._uncatalogued += entries
        self._since_checkpoint += entries
        self._next.cancel()
        self._next = self._loop.call_later(_LULL, self._do_one)
        if self._uncatalogued >= _MOST_UNCATALOGUED:
            self.catalogue()

    def catalogue(self) -> None:
        self._uncatalogued = 0
        with suppress(StorageError, sqlite3.Error):
            if is_behind(self._db):
                with unsynced(self._db):
                    catalogue(self._db)

    def _do_one(self) -> None:
        if self._since_checkpoint < _ENTRIES_A_CHECKPOINT:
            return self.catalogue()
        self._since_checkpoint = 0
        self._next = self._loop.call_later(_LULL, self.catalogue)
        with suppress(sqlite3.Error):
            checkpoint(self._db)
