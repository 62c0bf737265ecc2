"""`vtt-bridge link`."""

import sqlite3
import sys
from pathlib import Path
from typing import Annotated

import typer

from vtt_bridge.cli.options import DEFAULT_DATA, Data
from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.database import FILE_NAME, reading_as_it_is
from vtt_bridge.journal.owner_key import OwnerKey
from vtt_bridge.journal.tables import IS_SHOWN, IS_THE_SAMPLE, TableRow, campaigns, table_named
from vtt_bridge.server.address import Address

_LAST_PLAYED = f"""
    SELECT name FROM tables WHERE {IS_SHOWN} ORDER BY {IS_THE_SAMPLE},
        (SELECT at FROM facts WHERE table_id = tables.id ORDER BY seq DESC LIMIT 1) DESC, id LIMIT 1
"""


def link(
    table: Annotated[str | None, typer.Argument(help="Its name, if there are several.")] = None,
    owner: Annotated[
        bool, typer.Option("--owner", help="A link that can add, restore and remove tables too.")
    ] = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Print a link that signs in to a table's console. The links that are in use go on working."""
    address = Address.last_used(data)
    with reading_as_it_is(data / FILE_NAME) as db:
        if owner:
            print(owners_link(db, data, table))
        else:
            row = table_named(db, table) if table else _the_only_table(db)
            print(address.console(row.name, OwnerKey.of(data).key_for(row)))
    if address.for_others:
        print(address.advice_for_others, file=sys.stderr)


def owners_link(db: sqlite3.Connection, data: Path, name: str | None = None) -> str:
    """It opens the table of that name, or else the one that was played last."""
    address, key = Address.last_used(data), OwnerKey.of(data)
    if not (name := name or next((found for (found,) in db.execute(_LAST_PLAYED)), None)):
        return f"{address.origin}/#owner={key.text}"
    table = table_named(db, name)
    return f"{address.console(table.name, key.key_for(table))}&owner={key.text}"


def _the_only_table(db: sqlite3.Connection) -> TableRow:
    match campaigns(db):
        case [table]:
            return table
        case []:
            raise InvalidError("There are no tables. `vtt-bridge link --owner` leads to a new one.")
    raise InvalidError("There are several tables: name one. `vtt-bridge table list` lists them.")
