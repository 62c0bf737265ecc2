"""What has lately befallen the journal, kept beside it so that the GM is sure to hear of it."""

import json
import logging
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vtt_bridge.errors import StorageError
from vtt_bridge.files import write_private
from vtt_bridge.journal.folder import INCIDENTS
from vtt_bridge.journal.times import to_the_minute

DAYS_TOLD = 8  # so that a table which meets each week is told

_log = logging.getLogger(__name__)


class Incident(NamedTuple):
    id: str
    at: float
    text: str
    table: str | None  # the uid of the one that it concerns. Without one, every table may read it

    @property
    def warning(self) -> dict[str, str]:
        return {"id": self.id, "text": f"{to_the_minute(self.at)}: {self.text}"}


def note_incident(data: Path, text: str, table: str | None = None) -> None:
    _log.warning("%s", text)
    new = Incident(secrets.token_hex(8), time.time(), text, table)
    with suppress(StorageError):
        write_private(data / INCIDENTS, json.dumps([*recent_incidents(data), new]))


def recent_incidents(data: Path) -> list[Incident]:
    try:
        noted = [Incident(*each) for each in json.loads((data / INCIDENTS).read_bytes())]
    except (OSError, ValueError, TypeError):
        return []
    return [each for each in noted if time.time() - each.at < DAYS_TOLD * 24 * 60 * 60]
