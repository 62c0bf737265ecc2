"""The key to a whole data folder, from which each table gets a key that can be shown again."""

import hmac
import re
import secrets
from contextlib import suppress
from pathlib import Path

from attrs import field, frozen

from vtt_bridge.files import write_private
from vtt_bridge.journal.folder import OWNER_KEY
from vtt_bridge.journal.tables import TableRow


@frozen
class OwnerKey:
    text: str = field(factory=lambda: secrets.token_hex(16), repr=False)

    @classmethod
    def of(cls, data: Path) -> "OwnerKey":
        """The folder's, which is made if it has none."""
        with suppress(FileNotFoundError):
            if found := re.fullmatch(rb"[0-9a-f]{32}", (data / OWNER_KEY).read_bytes().strip()):
                return cls(found[0].decode())
        key = cls()
        key.keep(data)
        return key

    def keep(self, data: Path) -> None:
        write_private(data / OWNER_KEY, self.text)

    def is_given(self, key: str) -> bool:
        return hmac.compare_digest(key.encode(), self.text.encode())

    def key_for(self, table: TableRow) -> str:
        """It gives what the table's first key does, no more, and is replaced along with that."""
        made = hmac.digest(self.text.encode(), f"{table.uid} {table.key_hash}".encode(), "sha256")
        return made.hex()[:32]
