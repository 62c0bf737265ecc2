"""What the owner's messages act on. An `Owner` outlasts a repair, and a `Bridge` does not."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from attrs import Factory, define, field

from vtt_bridge.journal.database import file_of, reopen_journal
from vtt_bridge.journal.owner_key import OwnerKey
from vtt_bridge.journal.tables import table_named
from vtt_bridge.journal.transactions import transaction
from vtt_bridge.owner.games import Games
from vtt_bridge.protocol.frames import Message
from vtt_bridge.server.address import Address
from vtt_bridge.server.bridge import Bridge
from vtt_bridge.server.client import Client
from vtt_bridge.server.uploads import Uploads


@define
class Owner:
    data: Path
    key: OwnerKey
    host: str
    port: int = 0
    address: Address = field(factory=Address)
    phone_host: str | None = None  # where it listens as well, for a phone
    games: Games = field(default=Factory(lambda self: Games(self.data), takes_self=True))
    has_quit: asyncio.Event = field(factory=asyncio.Event)


class Request(NamedTuple):
    owner: Owner
    bridge: Bridge
    client: Client
    uploads: Uploads
    message: Message

    def name_and_key(self, name: str) -> Message:
        table = table_named(self.bridge.db, name)
        return {"name": table.name, "key": self.owner.key.key_for(table)}

    @contextmanager
    def changing_tables(self) -> Iterator[sqlite3.Connection]:
        """By a connection of its own, as a command does, so that the server notices the change."""
        with closing(reopen_journal(file_of(self.bridge.db))) as db, transaction(db):
            yield db
