"""Finds a pack's file, follows what it extends and borrows, and puts its book under it."""

import logging
import os
from pathlib import Path

from vtt_bridge import shipped
from vtt_bridge.engine.pack import Pack, Setting
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.packs.checks import check_pack
from vtt_bridge.packs.files import BOOKS, ENDINGS, SHIPPED, PackFile, content_of, name_of, parsed
from vtt_bridge.packs.keys import DEFAULTS

MOST_FILES = 50

_log = logging.getLogger(__name__)


def library(folder: Path | None) -> dict[str, Path]:
    """The packs that can be chosen by name: the shipped ones, and those in `folder`."""
    found = {name: shipped.RULES / f"{name}.toml" for name in SHIPPED}
    for file in _pack_files(folder):
        found.setdefault(name_of(file).casefold(), file)
    return {name_of(file): file for file in found.values()}


def hidden_packs(folder: Path | None) -> dict[Path, str]:
    """The files of `folder` whose name means another pack, each with what to tell the GM."""
    owners = {name.casefold(): file for name, file in library(folder).items()}
    hidden = {}
    for file in _pack_files(folder):
        name = name_of(file)
        if (owner := owners[name.casefold()]) != file:
            other = "the shipped pack" if owner.parent == shipped.RULES else owner.name
            hidden[file] = f"{file} is passed over, as {name!r} means {other}. Rename the file."
    return hidden


def _pack_files(folder: Path | None) -> list[Path]:
    files = sorted(folder.iterdir()) if folder and folder.is_dir() else []
    return [file for file in files if _is_pack_name(file.name)]


def _is_pack_name(name: str) -> bool:
    can_be_sent = name.encode(errors="replace").decode() == name
    return can_be_sent and name.lower().endswith(ENDINGS) and not name.startswith(".")


def locate(pack: str, folder: Path | None = None, start: Path = Path()) -> Path:
    """A shipped pack, a file at the path `pack` from `start`, or a pack of `folder`."""
    if pack.casefold() in SHIPPED:
        return shipped.RULES / f"{pack.casefold()}.toml"
    for path in (start / pack, start / f"{pack}.txt"):
        if "\0" not in pack and os.path.isfile(path):  # noqa: PTH113 - Path's raises on a long name
            return path.resolve()
    named = library(folder)
    for name, path in named.items():
        if name.casefold() == pack.casefold():
            return path.resolve()
    raise InvalidError(f"{quoted(pack)} is no pack or file{suggestion(pack, named)}")


def load_pack(pack: str, book: str | None = None, folder: Path | None = None) -> Pack:
    loaded = Loader().load(locate(pack, folder), book)
    if book and book != loaded.book_name:
        _log.warning("%s.", unused_book_notice(loaded.name, book))
    return loaded


def unused_book_notice(pack: str, book: str) -> str:
    return f"{pack} is a book itself, so {book} is not used. It goes only under a house pack"


def is_missing(path: Path) -> bool:
    return not os.path.exists(path)  # noqa: PTH110 - Path's raises on a long name


def description_of(path: Path) -> str:
    """A pack's line about itself or, if it has a fault, that."""
    if is_missing(path):
        return f"Its file is not on this computer: {path}"
    try:
        Loader().load(path, None)
    except InvalidError as error:
        return f"Faulty: {error}"
    return parsed(path, content_of(path)).header.description


def _check_book(name: str) -> None:
    if name not in BOOKS:
        raise InvalidError(f"{quoted(name)} is not a book{suggestion(name, BOOKS)}")


class Loader:
    """Loads one pack, and remembers what it read, even if that ends in an error."""

    def __init__(self) -> None:
        self._contents: dict[Path, bytes | None] = {}
        self._reads = 0

    def has_changed(self) -> bool:
        return any(content_of(path) != content for path, content in self._contents.items())

    def load(self, path: Path, book: str | None) -> Pack:
        """The pack on `book`, or on its own. A book is only ever itself."""
        if book is not None:
            _check_book(book)
        file = self._read(path)
        own_book, house = self._layers(file, ())
        book_name = own_book if file.is_book else book or own_book
        if book_name is None:
            raise InvalidError(
                f'{path}: extends: name what this pack builds on, as in extends = "koth"'
            )
        pack = Pack(name=name_of(path), book_name=book_name, book=self.book(book_name), house=house)
        check_pack(pack)
        return pack

    def _layers(
        self, file: PackFile, trail: tuple[Path, ...]
    ) -> tuple[str | None, tuple[Setting, ...]]:
        """A file's own book, and its house settings with all that it inherits."""
        if file.is_book:
            return file.path.stem, ()
        trail, header = (*trail, file.path), file.header
        book, settings = None, tuple[Setting, ...]()
        if header.extends:
            book, settings = self._layers(self._follow("extends", header.extends, trail), trail)
        for section, pack in file.borrowed.items():
            lender = self._follow(f"{section}.from", pack, trail)
            lent = self.book(lender.path.stem) if lender.is_book else self._layers(lender, trail)[1]
            kept = [s for s in settings if s.section != section]
            settings = (*kept, *(s for s in lent if s.section == section))
        return header.book or book, settings + file.settings

    def _follow(self, key: str, pack: str, trail: tuple[Path, ...]) -> PackFile:
        try:
            path = self._located(pack, trail[-1].parent)
        except InvalidError as error:
            raise InvalidError(f"{trail[-1]}: {key}: {error}") from None
        if path in trail:
            circle = " → ".join(each.name for each in (*trail, path))
            raise InvalidError(f"{trail[-1]}: {key}: the packs go round in a circle: {circle}")
        return self._read(path)

    def _located(self, pack: str, folder: Path) -> Path:
        try:
            return locate(pack, folder, folder)
        except InvalidError:
            for ending in ("", *ENDINGS):  # so that it is noticed when the file turns up
                self._contents.setdefault(folder / f"{pack}{ending}".replace("\0", ""), None)
            raise

    def book(self, name: str) -> tuple[Setting, ...]:
        _check_book(name)
        file = self._read(locate(name))
        lent = (
            setting
            for section, book in file.borrowed.items()
            for setting in self._read(locate(book)).settings
            if setting.section == section
        )
        return (*DEFAULTS, *lent, *file.settings)

    def _read(self, path: Path) -> PackFile:
        self._reads += 1
        if self._reads > MOST_FILES:
            raise InvalidError(f"{path.name}: a pack draws on at most {MOST_FILES} files")
        return parsed(path, self._content(path))

    def _content(self, path: Path) -> bytes | None:
        content = content_of(path)
        if path.parent != shipped.RULES:
            self._contents[path] = content
        return content
