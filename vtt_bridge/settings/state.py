"""What a table plays under."""

import logging
import sqlite3
from pathlib import Path
from typing import Annotated, Any, Literal

from attrs import evolve, field, frozen

from vtt_bridge.engine.words import HoldKind
from vtt_bridge.journal.database import packs_folder
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.packs import keep_pack
from vtt_bridge.journal.tables import add_table
from vtt_bridge.packs.files import BOOKS, Book, name_of
from vtt_bridge.packs.loading import Loader, library, locate, unused_book_notice
from vtt_bridge.schema.bounds import Called, Text

Approval = Annotated[Literal["never", "pc_death", "always"], Called("a kind of approval")]

_log = logging.getLogger(__name__)


@frozen(kw_only=True, slots=False)
class Settings:
    rules: Text
    book: Book | None = None
    approval: Approval = "pc_death"
    never_ask: tuple[HoldKind, ...] = ()
    saves: Annotated[Literal["auto", "ask_pcs"], Called("a way to roll saves")] = "auto"
    apply: bool = True


@frozen(kw_only=True, slots=False)
class Carried:
    """Armed calls that an attack has used, and that may cover the rest of its full attack."""

    group: str
    target: str
    calls: dict[str, Any]


@frozen(kw_only=True, slots=False)
class TableState:
    settings: Settings
    pack: str  # the digest of the rules in force, options included
    file: str | None = None  # the pack file that the table was made with
    options: dict[str, Any] = field(factory=dict)
    next: dict[str, Any] | None = None
    carried: Carried | None = None
    traits: dict[str, dict[str, Any]] = field(factory=dict)
    # Chosen while the pack is itself a book, as when a VTT joins. The next house pack gets it.
    unused_book: Book | None = None

    def __attrs_post_init__(self) -> None:
        """Clients show the settings, so those never name a book that is not in force."""
        rules, book = self.settings.rules, self.settings.book
        is_a_book = rules in BOOKS and not (self.file and name_of(Path(self.file)) == rules)
        if is_a_book and book not in (None, rules):
            object.__setattr__(self, "settings", evolve(self.settings, book=None))
            object.__setattr__(self, "unused_book", book)


def create_table(
    db: sqlite3.Connection,
    name: str,
    rules: str,
    book: str | None,
    approval: Approval = "pc_death",
) -> tuple[Log, str]:
    """A new table's log, and its key."""
    path = locate(rules, packs_folder(db))
    pack = Loader().load(path, book)
    row, key = add_table(db, name)
    state = TableState(
        settings=Settings(rules=pack.name, book=book, approval=approval),  # type: ignore[arg-type]
        pack=keep_pack(db, pack),
        file=None if library(packs_folder(db)).get(pack.name) == path else str(path),
    )
    if state.unused_book:
        _log.warning("Table %s: %s.", name, unused_book_notice(pack.name, state.unused_book))
    log = Log(db, row.id)
    log.keep_state(0, state)
    return log, key
