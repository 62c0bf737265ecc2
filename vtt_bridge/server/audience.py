"""The clients of each table, and who gets which reply."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from websockets.frames import CloseCode

from vtt_bridge.journal.tables import all_tables
from vtt_bridge.protocol.events import SEAT_TAKEN
from vtt_bridge.protocol.frames import Message
from vtt_bridge.server.admission import TurnedAwayError, address_of
from vtt_bridge.server.client import Client

MOST_AT_A_TABLE = 256

_SECONDS_BETWEEN_CHECKS = 0.1

_log = logging.getLogger(__name__)


class Audience:
    def __init__(self, db: sqlite3.Connection):
        self._db = db
        self._seats: dict[int, dict[object, Client]] = defaultdict(dict)

    @contextmanager
    def joined_by(self, client: Client, seat: str | None) -> Iterator[None]:
        seats, place = self._seats[client.table.id], seat or client
        if place in seats:
            raise TurnedAwayError(SEAT_TAKEN, "another client has this seat")
        if len(seats) >= MOST_AT_A_TABLE:
            raise TurnedAwayError(CloseCode.TRY_AGAIN_LATER, "too many clients at this table")
        seats[place] = client
        if seat:
            self._announce_seats(client.table.id)
        watching = asyncio.create_task(client.watch())
        _log.info("A client at %s joined %s", address_of(client.socket), client.table.name)
        try:
            yield
        finally:
            watching.cancel()
            del seats[place]
            if seat:
                self._announce_seats(client.table.id)

    def follow_seats(self, client: Client) -> None:
        """Tells it which seats are taken, now and at each change."""
        client.follows_seats = True
        client.post(self._taken_seats(client.table.id))

    def deliver(self, sender: Client, reply: Message) -> None:
        if reply["type"] != "outcome" or "repeat" in reply:
            return sender.post(reply)
        self.announce(sender.table.id, reply)

    def announce(self, table_id: int, outcome: Message) -> None:
        for client in self._seats[table_id].values():
            if client.is_caught_up:
                client.post(outcome)

    async def drop_old_keys(self) -> None:
        """Disconnects those whose key has been replaced, or whose table has been removed."""
        version = None
        async with asyncio.TaskGroup() as closings:
            while True:
                await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)
                with suppress(sqlite3.Error):  # the writer reports a journal that has failed
                    if version != (now := self._db.execute("PRAGMA data_version").fetchone()):
                        for client in self._with_old_keys():
                            client.is_dismissed, client.is_caught_up = True, False
                            closings.create_task(_disconnect(client))
                        version = now

    def _announce_seats(self, table_id: int) -> None:
        for client in self._seats[table_id].values():
            if client.follows_seats and not client.is_dismissed:
                client.post(self._taken_seats(table_id))

    def _taken_seats(self, table_id: int) -> Message:
        names = [place for place in self._seats[table_id] if isinstance(place, str)]
        return {"type": "seats", "seats": names}

    def _with_old_keys(self) -> list[Client]:
        keys = {table.id: table.key_hash for table in all_tables(self._db)}
        return [
            client
            for table_id, seats in self._seats.items()
            for client in seats.values()
            if client.table.key_hash != keys.get(table_id) and not client.is_dismissed
        ]


async def _disconnect(client: Client) -> None:
    _log.info("Disconnected a client of %s, whose key was replaced", client.table.name)
    await client.socket.close(CloseCode.POLICY_VIOLATION, "the key was replaced")
