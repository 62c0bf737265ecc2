"""The packs that a table may choose: the shipped ones, its own, and the data folder's files."""

from pathlib import Path

from attrs import evolve

from vtt_bridge.engine.pack import Pack
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.journal.database import packs_folder
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.own_packs import own_revisions, own_texts
from vtt_bridge.journal.packs import kept_pack
from vtt_bridge.journal.tables import IS_SHOWN, IS_THE_SAMPLE
from vtt_bridge.packs.files import SHIPPED, name_of
from vtt_bridge.packs.loading import Loader, is_missing, library
from vtt_bridge.packs.own import load_own
from vtt_bridge.settings.state import TableState

_ANOTHER_TABLE = f"SELECT 1 FROM tables WHERE id != ? AND {IS_SHOWN} AND NOT {IS_THE_SAMPLE}"
# Not while that name meant a pack of the table's own.
_EVER_CHOSEN = """
    SELECT DISTINCT json_extract(state, '$.settings.rules') AS rules FROM states AS s
    WHERE table_id = ?1 AND NOT EXISTS
        (SELECT 1 FROM own_packs WHERE table_id = ?1 AND name = rules AND seq > s.seq)
"""


def is_the_only_table(log: Log) -> bool:
    return log.db.execute(f"{_ANOTHER_TABLE} LIMIT 1", (log.table_id,)).fetchone() is None


def pack_files(log: Log, state: TableState) -> dict[str, Path]:
    """A message picks one of these by its name, and so never names a path."""
    folder = packs_folder(log.db)
    choices = library(folder)
    if state.file:
        file = Path(state.file)
        name = name_of(Path(state.file.replace("\\", "/")))  # a backup may come from Windows
        has_moved_here = is_missing(file) and name in choices and name not in SHIPPED
        if not has_moved_here:
            choices[name] = file
    if folder:  # the pack in force stays a choice without its file
        choices.setdefault(state.settings.rules, folder / f"{state.settings.rules}.toml")
    own = own_revisions(log)
    return {name: file for name, file in choices.items() if name not in own}


def listed_files(log: Log, state: TableState) -> dict[str, Path]:
    """Among several tables, a file is another GM's until this table has played under it."""
    files = pack_files(log, state)
    if files.keys() <= set(SHIPPED) or is_the_only_table(log):
        return files
    known = {*SHIPPED, *(name for (name,) in log.rows(_EVER_CHOSEN))}
    return {name: file for name, file in files.items() if name in known}


def chosen_pack(
    log: Log, state: TableState, name: str, book: str | None, key: str, loader: Loader | None = None
) -> Pack:
    """From its text, its file or, for the pack in force if that is missing, the journal's copy."""
    if name in (texts := own_texts(log)):
        return load_own(name, texts, book)
    files, loader = pack_files(log, state), loader or Loader()
    if name not in files:
        hint = suggestion(name, [*listed_files(log, state), *texts])
        raise InvalidError(f"{key}: {quoted(name)} is not a pack{hint}")
    try:
        return loader.load(files[name], book)
    except InvalidError:
        if name != state.settings.rules or not is_missing(files[name]):
            raise
    kept = kept_pack(log.db, state.pack).without_options
    if book == state.settings.book:
        return kept
    if book is None:
        raise InvalidError(f"{key}: only the file of {name} knows its own book; choose a book")
    return evolve(kept, book_name=book, book=loader.book(book))


def pack_of_next_roll(log: Log, state: TableState) -> Pack:
    """The one in force, with whatever has been saved in it since, unless that is faulty."""
    kept = kept_pack(log.db, state.pack)
    try:
        saved = chosen_pack(log, state, state.settings.rules, state.settings.book, "rules")
    except InvalidError:
        return kept
    return kept if saved == kept.without_options else evolve(saved, options=kept.options)


def restored_pack_notice(log: Log) -> str | None:
    """A table follows the pack of its name on this computer, which may not be the one it had."""
    state = log.state(TableState)
    name = state.settings.rules
    try:
        here = chosen_pack(log, state, name, state.settings.book, "rules")
    except InvalidError as fault:
        return f"The pack {name} has a fault here, so the backup's rules still run. {fault}"
    if here == kept_pack(log.db, state.pack).without_options:
        return missing_file_notice(log, state)
    return f"The pack {name} here differs from the backup's, and counts from the table's next roll."


def missing_file_notice(log: Log, state: TableState) -> str | None:
    name = state.settings.rules
    file = pack_files(log, state).get(name)
    if not file or not is_missing(file):
        return None
    home = file if name in SHIPPED else (packs_folder(log.db) or file.parent) / f"{name}.toml"
    return (
        f"The pack {name} has no file here, so the table plays on the journal's copy."
        f" To edit it, use the console's Rules tab, or put its file at {home}"
    )
