"""The journal's upkeep, in steps so short that a roll that comes meanwhile is hardly held up.

Not in a thread: before SQLite 3.51.3, a checkpoint beside another connection's write can lose it.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from vtt_bridge.journal.transactions import checkpoint

_LULL = 0.002  # seconds without a message, before each step
_QUIET = 0.05  # seconds without one, after which every table is catalogued
_PATIENCE = 15  # seconds for which a table's entries gather, while it is never quiet
_WRITES_A_CHECKPOINT = 20
_WRITES_A_CATALOGUING = 4  # it touches as many pages as this many entries do


class Upkeep:
    """A disk that has failed, or damage, is left for the next roll to report."""

    def __init__(self, db: sqlite3.Connection, catalogue: Callable[[int], None]):
        self._db, self._catalogue = db, catalogue
        self._loop = asyncio.get_running_loop()
        self._behind_since: dict[int, float] = {}  # by table, the oldest first
        self._writes = 0
        self._next: asyncio.Handle | None = None

    def note_written(self, table_ids: list[int]) -> None:
        now = self._loop.time()
        for table_id in table_ids:
            self._behind_since.setdefault(table_id, now)
        self._writes += len(table_ids)
        self._step_after(_LULL, _PATIENCE)

    def stop(self) -> None:
        if self._next:
            self._next.cancel()

    def _step_after(self, delay: float, patience: float) -> None:
        self.stop()
        self._next = self._loop.call_later(delay, self._step, patience)

    def _step(self, patience: float) -> None:
        oldest = next(iter(self._behind_since), None)
        if self._writes >= _WRITES_A_CHECKPOINT:
            self._writes = 0
            with suppress(sqlite3.Error):
                checkpoint(self._db)
        elif oldest is None:
            return None
        elif self._loop.time() - self._behind_since[oldest] < patience:
            return self._step_after(_QUIET, 0)
        else:
            del self._behind_since[oldest]
            self._writes += _WRITES_A_CATALOGUING
            with suppress(Exception):
                self._catalogue(oldest)
        self._step_after(_LULL, patience)
