"""Files that are written whole or not at all, and that only their owner can read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import disk_usage, rmtree
from tempfile import TemporaryDirectory

from vtt_bridge.errors import InvalidError, StorageError

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700

_DRAFT = ".vtt-bridge-draft-"


@contextmanager
def drafted(file: Path, mode: int = PRIVATE_FILE) -> Iterator[Path]:
    """An empty draft, which takes the file's place once it is written."""
    try:
        with TemporaryDirectory(prefix=_DRAFT, dir=file.parent) as folder:
            draft = Path(folder, file.name)
            draft.touch(mode)
            yield draft
            draft.replace(file)
    except OSError as error:
        raise not_written(file, error.strerror or str(error)) from None


def write_private(file: Path, text: str) -> None:
    with drafted(file) as draft:
        draft.write_text(text, encoding="utf-8")


def not_written(file: Path, reason: object) -> StorageError:
    return StorageError(f"{file} could not be written, and no part of it was kept: {reason}")


def is_full(folder: Path) -> bool:
    """SQLite may call that only an I/O error."""
    return folder.is_dir() and disk_usage(folder).free < 1024 * 1024


def check_is_new(file: Path, what: str) -> None:
    if file.exists():
        raise InvalidError(f"{file} exists already, and {what} never overwrites")


def clear_drafts(folder: Path) -> None:
    """Those of a process that was killed."""
    for draft in folder.glob(f"{_DRAFT}*"):
        rmtree(draft, ignore_errors=True)
