"""`vtt-bridge table`. These work while the server runs.

Only the commands that need the engine import it, so that the others start quickly.
"""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from vtt_bridge.cli.options import DEFAULT_DATA, Book, Data, Rules
from vtt_bridge.journal.database import open_journal
from vtt_bridge.journal.tables import all_tables, overview, replace_key, table_named
from vtt_bridge.journal.transactions import transaction
from vtt_bridge.server.address import Address
from vtt_bridge.shipped import DEFAULT_PACK

app = typer.Typer(help="Add, list and remove tables, and replace their keys.", no_args_is_help=True)


@app.command()
def add(
    names: Annotated[list[str], typer.Argument(metavar="NAME...")],
    data: Data = DEFAULT_DATA,
    rules: Rules = DEFAULT_PACK,
    book: Book = None,
) -> None:
    """Add tables, and print each one's name and key."""
    from vtt_bridge.cli.rules import warn_of_hidden_packs
    from vtt_bridge.settings.state import create_table

    warn_of_hidden_packs(data)
    with closing(open_journal(data)) as db, transaction(db):
        keys = {name: create_table(db, name, rules, book)[1] for name in names}
    for name, key in keys.items():
        announce_key(name, key, data)


@app.command("list")
def list_tables(data: Data = DEFAULT_DATA) -> None:
    """List the tables, with their rules and how many outcomes each has."""
    with closing(open_journal(data)) as db:
        tables = {row.name: overview(db, row) for row in all_tables(db)}
    if not tables:
        print(f"There are no tables in {data} yet. `vtt-bridge serve` makes the first.")
    for name, (pack, book, outcomes) in tables.items():
        title = pack if pack == book else f"{pack} on {book}"
        print(f"{name:{max(map(len, tables))}}  {title}, {outcomes} outcomes")


@app.command()
def key(name: str, data: Data = DEFAULT_DATA) -> None:
    """Give a table a new key, and print it. All its links so far stop working."""
    with closing(open_journal(data)) as db, transaction(db):
        new_key = replace_key(db, name)
    announce_key(name, new_key, data)


@app.command()
def remove(
    name: str,
    data: Data = DEFAULT_DATA,
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False,
) -> None:
    """Take a table and its history out of the journal. One last backup of it is kept."""
    from vtt_bridge.cli.display import progress_bar
    from vtt_bridge.safety.automatic_backups import remove_after_a_backup

    with closing(open_journal(data)) as db:
        table = table_named(db, name)
        if not yes:
            typer.confirm(f"Remove {table.name}, with its history and library?", abort=True)
        with progress_bar() as progress:
            backup = remove_after_a_backup(db, name, progress)
    print(f"Removed {table.name}. Its last backup is {backup}")


def announce_key(name: str, key: str, data: Path) -> None:
    """The link is for people, so it stays out of the output that a script reads."""
    print(name, key)
    address = Address.last_used(data)
    print(f"  Console: {address.console(name, key)}", file=sys.stderr)
    if address.for_others:
        print(f"  {address.advice_for_others}", file=sys.stderr)
