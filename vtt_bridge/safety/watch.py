"""Notices when the file under an open journal is taken away, which SQLite does not."""

from pathlib import Path
from typing import Literal

Mishap = Literal["deleted", "emptied", "damaged"]


class FileWatch:
    """It never opens a file: on POSIX, closing one would drop SQLite's locks on it."""

    def __init__(self, journal: Path):
        self._journal, self._wal = journal, Path(f"{journal}-wal")
        self._inodes: dict[Path, int] = {}
        self.mishap()

    def mishap(self) -> Mishap | None:
        for file in (self._journal, self._wal):
            try:
                now = file.stat()
            except FileNotFoundError:
                return "deleted"
            if not now.st_size and file is self._wal:  # on FAT, an empty file has no inode yet
                return None
            if self._inodes.setdefault(file, now.st_ino) != now.st_ino:
                return "deleted"
            if not now.st_size:
                return "emptied"
        return None
