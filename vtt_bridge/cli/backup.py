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
from vtt_bridge.files import check_is_new
from vtt_bridge.journal import backup as backups
from vtt_bridge.journal.database import FILE_NAME, open_journal
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.tables import check_new_name, table_named
from vtt_bridge.safety.repair import reading_around_damage
from vtt_bridge.settings.pack_choices import restored_pack_notice


def backup(table: str, file: Path, data: Data = DEFAULT_DATA) -> None:
    """Copy a table's whole campaign to one new file. The server may be running."""
    check_is_new(file, "a backup")
    with reading_around_damage(data / FILE_NAME) as db, progress_bar() as progress:
        backups.back_up(db, table_named(db, table), file, progress)
    print(f"Wrote {file}. It holds no key, but it does hold the GM's secrets.")


def restore(
    file: Path,
    name: Annotated[str | None, typer.Option("--as", help="Another name for the table.")] = None,
    data: Data = DEFAULT_DATA,
) -> None:
    """Add a backup as a new table, and print its name and new key. Nothing is overwritten."""
    name = name or backups.name_in(file)
    with closing(open_journal(data)) as db, progress_bar() as progress:
        try:
            check_new_name(db, name)
        except InvalidError as error:
            raise InvalidError(f"{error}. Choose another name with --as.") from None
        announce_key(name, backups.restore(db, file, name, progress), data)
        if notice := restored_pack_notice(Log(db, table_named(db, name).id)):
            print(f"  {notice}", file=sys.stderr)
