"""The log of the one who writes it, which knows its newest entries before the catalogue does."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import field, frozen

from vtt_bridge.journal.catalogue import catalogue, catalogue_entries
from vtt_bridge.journal.entry import Body, Entry, compress, lines_of
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.moment import Moment, Sent
from vtt_bridge.protocol.codec import to_json

_MOST_BEHIND = 128
_MOST_CREATURES = 48

_APPEND = f"INSERT INTO entries VALUES (NULL{', ?' * 13})"


@frozen
class LiveLog(Log):
    """It must be dropped if a transaction fails, as it is then ahead of the disk.

    What every roll asks is answered from memory or, if that has nothing newer, from the catalogue
    as it stands. Any other question brings the catalogue up to date first.
    """

    catalogued: Log = field(init=False)
    _behind: dict[str, int] = field(factory=dict, init=False)  # uncatalogued entries, by id
    _sent: dict[str, list[tuple[int, Sent]]] = field(factory=dict, init=False)  # and in those
    _latest: dict[str, Moment | None] = field(factory=dict, init=False)

    @catalogued.default
    def _with_all_that_came_before(self) -> Log:
        catalogue(self.db, self.table_id)
        return Log(self.db, self.table_id)

    def append(self, entry: Entry, body: bytes) -> int:
        """Gives the entry's number in the journal."""
        message_id = entry.message["id"]
        facts = (message_id, entry.at, entry.about, entry.did, entry.pending, entry.fight)
        rest = (entry.marks, to_json(entry.parties), entry.pack, body)
        row = (self.table_id, entry.seq, *facts, entry.round, *rest)
        number = self._behind[message_id] = self.db.execute(_APPEND, row).lastrowid or 0
        for moment in entry.moments:
            if moment.seq == entry.seq:
                self._latest[moment.creature] = moment
                self._sent.setdefault(moment.creature, []).append((moment.seq, moment.sent))
        if len(self._behind) > _MOST_BEHIND:
            self.catch_up()
        return number

    def catch_up(self) -> None:
        """Brings this table's catalogue up to date."""
        if self._behind:
            catalogue_entries(self.db, list(self._behind.values()), self.table_id)
            self._behind.clear()
            self._sent.clear()
            if len(self._latest) > _MOST_CREATURES:
                self._latest.clear()

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Takes back what was written inside, if that fails. No other table may write meanwhile."""
        self.db.execute("SAVEPOINT all_or_nothing")
        try:
            yield
        except BaseException:
            if self.db.in_transaction:  # a disk that fails may have ended it
                self.db.execute("ROLLBACK TO all_or_nothing")
                self.db.execute("RELEASE all_or_nothing")
                for remembered in (self._behind, self._sent, self._latest):
                    remembered.clear()
                catalogue(self.db, self.table_id)
            raise
        self.db.execute("RELEASE all_or_nothing")

    def complete(self, number: int, entry: Entry) -> None:
        """Stores the outcome of an entry again, before its transaction has ended."""
        body = compress(lines_of(entry))
        self.db.execute("UPDATE entries SET body = ? WHERE entry = ?", (body, number))

    def rows(self, query: str, *values: object) -> sqlite3.Cursor:
        self.catch_up()
        return self.catalogued.rows(query, *values)

    def body(self, message_id: str) -> Body | None:
        if message_id in self._behind:
            return super().body(message_id)
        return self.catalogued.body(message_id)

    def latest_moment(self, creature_id: str) -> Moment | None:
        if creature_id not in self._latest:
            if len(self._latest) > 2 * _MOST_CREATURES:  # they are being listed, not played
                return self.catalogued.latest_moment(creature_id)
            self._latest[creature_id] = self.catalogued.latest_moment(creature_id)
        return self._latest[creature_id]

    def sent_by(self, creature_id: str, seq: int) -> Sent:
        for at, sent in reversed(self._sent.get(creature_id, ())):
            if at <= seq:
                return sent
        return self.catalogued.sent_by(creature_id, seq)
