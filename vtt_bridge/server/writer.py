"""The one writer of the journal. Tables that are waiting share a commit, a message each.

It works on the event loop. Every roll waits for the disk anyway, a thread would add a third to
that wait, and this way nothing else can ever see a transaction that is half done.
"""

import asyncio
import logging
import sqlite3
from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple, TypeVar

from vtt_bridge.errors import BridgeError, StorageError
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.transactions import transaction, unsynced
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.frames import Message
from vtt_bridge.safety.damage import is_the_disks, refusal_for
from vtt_bridge.server.upkeep import Upkeep
from vtt_bridge.table.batches import as_sent
from vtt_bridge.table.table import Stages, Table

T = TypeVar("T")

_LARGEST_BATCH = 128

_log = logging.getLogger(__name__)


class _Job(NamedTuple):
    table_id: int
    message: Message
    deliver: Callable[[Message], None]
    done: "asyncio.Future[None]"


class _SpoiledError(Exception):
    """One job met a fault, and may have left half of its rows in the transaction."""

    def __init__(self, job: _Job, fault: Exception):
        self.job, self.fault = job, fault


class Writer:
    def __init__(
        self,
        db: sqlite3.Connection,
        before_a_commit: Callable[[], None] = lambda: None,
        after_a_fault: Callable[[], None] = lambda: None,
    ):
        self.db, self._upkeep = db, Upkeep(db, self.catch_up)
        self._before_a_commit, self._after_a_fault = before_a_commit, after_a_fault
        self._tables: dict[int, Table] = {}
        self._queues: dict[int, deque[_Job]] = {}  # by table, in the order of their turns
        self._loop = asyncio.get_running_loop()
        self._last_sender: object = None
        self._is_failing = False

    def close(self) -> None:
        self._upkeep.stop()

    def catch_up(self, table_id: int) -> None:
        """Brings a table's catalogue up to date."""
        with unsynced(self.db):
            self._table(table_id).log.catch_up()

    def consult(self, table_id: int, read: Callable[[Table], T]) -> T:
        """Reads a table, even while the disk refuses to keep the catalogue that this needs."""
        try:
            self.catch_up(table_id)
        except (StorageError, sqlite3.Error):
            return self._consult_unkept(table_id, read)
        return read(self._table(table_id))

    def _consult_unkept(self, table_id: int, read: Callable[[Table], T]) -> T:
        found = []
        try:
            with transaction(self.db):
                table = self._table(table_id)
                table.log.catch_up()
                found.append(read(table))
        except BaseException as fault:
            self._tables.pop(table_id, None)
            if not (found and isinstance(fault, StorageError)):
                raise
        return found[0]

    async def submit(
        self, table_id: int, message: Message, deliver: Callable[[Message], None]
    ) -> None:
        """Hands the reply to `deliver` once it is on the disk. Replies come in order of seq."""
        job = _Job(table_id, message, deliver, self._loop.create_future())
        is_alone, self._last_sender = deliver is self._last_sender and not self._queues, deliver
        if is_alone:  # nobody is likely to come and share its commit
            self._answer([job])
            return await asyncio.sleep(0)
        if not self._queues:
            self._loop.call_soon(self._gather, 0, 0)
        self._queues.setdefault(table_id, deque()).append(job)
        await job.done

    def _gather(self, earlier: int, last: int) -> None:
        """Waits while more tables keep coming. A frame takes two turns of the loop to get here."""
        if earlier < len(self._queues) < _LARGEST_BATCH:
            self._loop.call_soon(self._gather, last, len(self._queues))
        else:
            self._work()

    def _work(self) -> None:
        batch = [self._take(table_id) for table_id in list(islice(self._queues, _LARGEST_BATCH))]
        if self._queues:
            self._loop.call_soon(self._work)
        self._answer(batch)

    def _answer(self, batch: list[_Job]) -> None:
        for job, reply in self._committed(batch):
            try:
                for each in as_sent(reply):
                    job.deliver(each)
            except Exception as fault:  # the rest of the batch must still be answered
                _log.error("A reply met a fault: %r", fault)
            if not job.done.cancelled():
                job.done.set_result(None)
        self._upkeep.note_written([job.table_id for job in batch])

    def _take(self, table_id: int) -> _Job:
        queue = self._queues.pop(table_id)
        job = queue.popleft()
        if queue:
            self._queues[table_id] = queue
        return job

    def _committed(self, batch: list[_Job]) -> list[tuple[_Job, Message]]:
        try:
            self._before_a_commit()
            with transaction(self.db):
                answered = self._replies(batch)
        except _SpoiledError as spoiled:
            _log.error("A message met a fault: %r", spoiled.fault)
            self._forget(batch)
            apology = replies.error(refusal_for(spoiled.fault), spoiled.job.message)
            rest = [job for job in batch if job is not spoiled.job]
            return [(spoiled.job, apology), *self._committed(rest)]
        except StorageError as error:
            if not self._is_failing:
                _log.error("Rolls are refused until this is put right: %s", error)
            self._is_failing = True
            self._forget(batch)
            return [(job, replies.error(error, job.message)) for job in batch]
        if self._is_failing and any(reply["type"] != "error" for _, reply in answered):
            _log.warning("The journal can be written again.")
            self._is_failing = False
        return answered

    def _replies(self, batch: list[_Job]) -> list[tuple[_Job, Message]]:
        """One stage of every job, and then the next: see `Table.in_stages`."""
        answered = []
        working: deque[tuple[_Job, Stages | None]] = deque((job, None) for job in batch)
        while working:
            job, stages = working.popleft()
            try:
                stages = stages or self._table(job.table_id).in_stages(job.message)
                reply = next(stages)
            except BridgeError as refusal:
                reply = replies.error(refusal, job.message)
            except Exception as fault:
                if is_the_disks(fault):
                    raise
                raise _SpoiledError(job, fault) from fault
            if reply:
                answered.append((job, reply))
            else:
                working.append((job, stages))
        return answered

    def _table(self, table_id: int) -> Table:
        if table_id not in self._tables:
            self._tables[table_id] = Table(Log(self.db, table_id))
        return self._tables[table_id]

    def _forget(self, batch: list[_Job]) -> None:
        """Their tables have run ahead of the disk, and will be read from it again."""
        for job in batch:
            self._tables.pop(job.table_id, None)
        self._after_a_fault()
