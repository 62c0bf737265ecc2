"""`vtt-bridge backup` and `vtt-bridge restore`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from vtt_bridge.cli.display import progress_bar
from vtt_bridge.cli.options import DEFAULT_DATA, Data
from vtt_bridge.cli.table import announce_key
from vtt_bridge.errors import InvalidError
from vtt_bridge.journal import backup as backups
from vtt_bridge.journal.database import FILE_NAME, catalogue_for_a_reader, open_journal, reading
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.packs import kept_pack
from vtt_bridge.journal.tables import table_named
from vtt_bridge.settings.pack_choices import chosen_pack, missing_file_notice
from vtt_bridge.settings.state import TableState


def backup(table: str, file: Path, data: Data = DEFAULT_DATA) -> None:
    """Copy a table's whole campaign to one new file. The server may be running."""
    catalogue_for_a_reader(data / FILE_NAME)
    with reading(data / FILE_NAME) as db, progress_bar() as progress:
        backups.back_up(db, table_named(db, table), file, progress)
    print(f"Wrote {file}. It holds no key, but it does hold the GM's secrets.")


def restore(
    file: Path,
    name: Annotated[str | None, typer.Option("--as", help="Another name for the table.")] = None,
    data: Data = DEFAULT_DATA,
) -> None:
    """Add a backup as a new table, and print its name and new key. Nothing is overwritten."""
    with closing(open_journal(data)) as db, progress_bar() as progress:
        name, key = backups.restore(db, file, name, progress)
        announce_key(name, key, data)
        if notice := _about_its_pack(Log(db, table_named(db, name).id)):
            print(f"  {notice}", file=sys.stderr)


def _about_its_pack(log: Log) -> str | None:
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
