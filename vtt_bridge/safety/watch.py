"""Notices when the file under an open journal is taken away, which SQLite does not."""

import os
from pathlib import Path
from typing import Literal

Mishap = Literal["deleted", "emptied", "damaged"]


class FileWatch:
    """It never opens a file: on POSIX, closing one would drop SQLite's locks on it."""

    def __init__(self, journal: Path):
        self._files = [str(journal), f"{journal}-wal"]
        self._inodes = [os.stat(file).st_ino for file in self._files]  # noqa: PTH116

    def mishap(self) -> Mishap | None:
        try:
            now = [os.stat(file) for file in self._files]  # noqa: PTH116 - each roll waits for it
        except OSError:
            return "deleted"
        if [each.st_ino for each in now] != self._inodes:
            return "deleted"
        return None if now[0].st_size else "emptied"
