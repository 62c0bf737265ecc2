"""A table's own packs. They are texts, and build only on each other and on the shipped packs."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from vtt_bridge.engine.pack import Pack
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.packs.files import SHIPPED, name_of, parsed
from vtt_bridge.packs.loading import Loader, locate

MOST_PACKS = 20
LARGEST_TEXT = 64 * 1024  # bytes, so that it fits in a frame even as UTF-16 in Base64

_NAME = re.compile(r"\w[\w '’&()-]{0,63}(?<! )")


def is_a_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def load_own(name: str, texts: Mapping[str, str], book: str | None) -> Pack:
    """`texts` are all of the table's packs. A fault begins with one's name, as `ours.toml: `."""
    _check_size(texts[name])
    return _OwnLoader(texts).load(_path(name), book)


def own_description(name: str, text: str) -> str:
    return parsed(_path(name), text.encode()).header.description


def text_of(content: bytes) -> str:
    """Of a file, however its editor saved it."""
    if len(content) > 2 * LARGEST_TEXT + 2:
        raise _too_large()
    if content.startswith(rb"{\rtf"):
        raise InvalidError("this is rich text; in TextEdit, choose Format, Make Plain Text")
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:  # Notepad's "ANSI". A wrong guess shows in the editor
        text = content.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InvalidError("this is not a text file; a pack's name ends in .toml")
    _check_size(text := with_plain_line_ends(text))
    return text


def with_plain_line_ends(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


def _check_size(text: str) -> None:
    if len(text.encode()) > LARGEST_TEXT:
        raise _too_large()


def _too_large() -> InvalidError:
    return InvalidError(f"a pack in the console is at most {LARGEST_TEXT // 1024} KiB of text")


def _path(name: str) -> Path:
    """It is never opened."""
    return Path(f"{name}.toml")


class _OwnLoader(Loader):
    def __init__(self, texts: Mapping[str, str]):
        super().__init__()
        self._texts = texts

    def _located(self, pack: str, folder: Path) -> Path:
        if pack.casefold() in SHIPPED:
            return locate(pack)
        for name in self._texts:
            if name.casefold() == pack.casefold():
                return _path(name)
        hint = suggestion(pack, [*SHIPPED, *self._texts])
        raise InvalidError(f"{quoted(pack)} is no shipped pack, nor one of this table's{hint}")

    def _content(self, path: Path) -> bytes | None:
        return super()._content(path) if path.is_absolute() else self._texts[name_of(path)].encode()
