"""Changes to the tables' libraries. A worker reads an import, and this process stores it."""

import asyncio
import sqlite3
from pathlib import Path

from vtt_bridge.journal.library import Library, Row
from vtt_bridge.journal.transactions import transaction
from vtt_bridge.protocol.frames import Message
from vtt_bridge.server.client import Client
from vtt_bridge.server.workers import Workers
from vtt_bridge.table.queries import change_library


class Libraries:
    def __init__(self, db: sqlite3.Connection, workers: Workers):
        self._db, self._workers = db, workers
        self._importing = asyncio.Lock()  # one at a time, so that odds and history have workers

    def change(self, table_id: int, message: Message) -> Message:
        with transaction(self._db):
            return change_library(Library(self._db, table_id), message)

    async def take_in(self, client: Client, message_id: str, file: Path) -> None:
        job = {"type": "import", "id": message_id, "path": str(file)}
        async with self._importing:
            reply = await self._workers.answer(client.table.id, job, client.relay)
        if client.is_dismissed:
            return
        if reply["type"] == "answer":
            rows = [Row(*row) for row in reply.pop("rows")]
            with transaction(self._db):
                reply |= Library(self._db, client.table.id).take_in(rows)
        client.post(reply)
