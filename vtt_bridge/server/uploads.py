"""The files that one connection has sent and not yet imported. They wait on the disk."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from shutil import rmtree
from uuid import uuid4

from attrs import define, field

from vtt_bridge.errors import BridgeError, InvalidError, NotFoundError, StorageError, quoted
from vtt_bridge.files import PRIVATE_FOLDER
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.library import Upload, read_keys
from vtt_bridge.schema.bounds import Id
from vtt_bridge.schema.reader import read

MOST_FILES = 100
MOST_PIECES = 10_000


@define
class _File:
    path: Path
    size: int = 0
    pieces: set[str] = field(factory=set)
    refusal: BridgeError | None = None  # a file that lacks a piece must never be imported


def clear_away(folder: Path) -> None:
    """What a bridge that was killed left behind."""
    rmtree(folder, ignore_errors=True)


@define
class Uploads:
    _folder: Path
    _largest: int  # bytes, of all its files together
    _too_large: Callable[[], BridgeError]
    _files: dict[str, _File] = field(factory=dict)

    def receive(self, message: Message) -> Message:
        name = read(message.get("file"), Id, "file")
        if name not in self._files:
            if len(self._files) >= MOST_FILES:
                raise InvalidError(f"file: {MOST_FILES} files wait already; import them first")
            self._files[name] = _File(self._folder / uuid4().hex)
        file = self._files[name]
        if not file.refusal:
            try:
                self._append(file, read_keys(message, Upload))
                return replies.answer(message["id"], {"bytes": file.size})
            except BridgeError as refusal:
                file.refusal, file.size, file.pieces = refusal, 0, set()
                discard(file.path)
        raise file.refusal.with_traceback(None)

    def take(self, name: str) -> Path:
        """The caller discards the file. Its name is free again."""
        if not (file := self._files.pop(name, None)):
            raise NotFoundError(f"file: this connection has no upload {quoted(name)} to import")
        if file.refusal:
            raise file.refusal
        return file.path

    def close(self) -> None:
        for file in self._files.values():
            discard(file.path)

    def _append(self, file: _File, piece: Upload) -> None:
        if piece.id in file.pieces:
            return
        data, files = piece.decoded(), self._files.values()
        if sum(each.size for each in files) + len(data) > self._largest:
            raise self._too_large()
        if sum(len(each.pieces) for each in files) >= MOST_PIECES:
            raise InvalidError(f"data: the limit is {MOST_PIECES:,} pieces; send larger ones")
        try:
            self._folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
            with file.path.open("ab") as stored:
                stored.write(data)
        except OSError as error:
            raise StorageError(f"the file could not be stored: {error.strerror}") from None
        file.size += len(data)
        file.pieces.add(piece.id)


def discard(path: Path) -> None:
    with suppress(OSError):  # the next start clears it away
        path.unlink()
