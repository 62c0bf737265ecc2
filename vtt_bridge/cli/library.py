"""`vtt-bridge library`. These work while the server runs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from vtt_bridge.cli.display import progress_bar
from vtt_bridge.cli.options import DEFAULT_DATA, Data
from vtt_bridge.errors import InvalidError, NotFoundError, quoted, suggestion
from vtt_bridge.journal.database import FILE_NAME, open_journal, reading
from vtt_bridge.journal.library import Library, folded, row_of
from vtt_bridge.journal.tables import campaigns, table_named
from vtt_bridge.journal.transactions import transaction
from vtt_bridge.protocol.codec import to_json
from vtt_bridge.protocol.library import LARGEST_FILE, MOST_CREATURES, Block, listed
from vtt_bridge.protocol.stat_blocks import File, read_file
from vtt_bridge.schema.bounds import Text
from vtt_bridge.schema.printable import printable
from vtt_bridge.schema.reader import read

app = typer.Typer(help="Import, list and remove a table's own creatures.", no_args_is_help=True)

_EMPTY = "The library is empty. `vtt-bridge library import FILE` fills it."
_NO_TABLES = "There are no tables{} yet. `vtt-bridge serve` makes the first."

Table = Annotated[
    str | None, typer.Option(metavar="NAME", help="Whose library, if there are several tables.")
]


@app.command("import")
def import_files(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    table: Table = None,
    data: Data = DEFAULT_DATA,
) -> None:
    """Add the creatures in files of stat blocks, or in CSV files. Nothing is replaced."""
    with _to_change(data, table) as library:
        contents = [_read(file) for file in files]
        rows = [[row_of(block) for block in each.blocks] for each in contents]
        with transaction(library.db):  # only now, as a running bridge waits for it
            counts = [library.take_in(each) for each in rows]
    for file, (blocks, unread), count in zip(files, contents, counts, strict=True):
        for sentence in unread:
            print(printable(f"{file}: {sentence}"))
        known = f", and passed over {count['known']:,} as known" * bool(count["known"])
        did = f"Added {_creatures(count['added'])}{known}" if blocks else "No creature was found"
        print(printable(f"{file}: {did}."))
    print(f"The library has {_creatures(counts[-1]['count'])}.")
    raise typer.Exit(int(not all(each.blocks for each in contents)))


@app.command("list")
def list_creatures(
    name: Annotated[str, typer.Argument(help="Any part of a name.")] = "",
    as_json: Annotated[bool, typer.Option("--json", help="Print every key, as JSON.")] = False,
    table: Table = None,
    data: Data = DEFAULT_DATA,
) -> None:
    """List the creatures, each with what was left unread in its stat block."""
    with reading(data / FILE_NAME) as db:
        blocks = list(_library(db, table).search(read(name, Text, "NAME"), MOST_CREATURES))
    if as_json:
        return print(to_json(listed(blocks)))
    if not blocks:
        print(f"No name in the library has {quoted(name)} in it." if name else _EMPTY)
    for block in blocks:
        print(printable(_summary(block)))
        for sentence in block.unread:
            print(printable(f"  {sentence}"))


@app.command()
def remove(
    names: Annotated[list[str], typer.Argument(metavar="NAME...")],
    table: Table = None,
    data: Data = DEFAULT_DATA,
) -> None:
    """Remove creatures by their whole names. Those that are in a fight stay in it."""
    with _to_change(data, table) as library:
        known = library.names()
        for name in names:
            if folded(name) not in known:
                hint = suggestion(name, known.values(), most=3)
                raise NotFoundError(
                    printable(f"Nothing was removed, as the library has no {quoted(name)}{hint}")
                )
        with transaction(library.db):
            left = library.change((), names)["count"]
    print(f"Removed {_creatures(len(set(map(folded, names))))}. The library has {left:,}.")


@contextmanager
def _to_change(data: Path, table: str | None) -> Iterator[Library]:
    if not (data / FILE_NAME).is_file():
        raise NotFoundError(_NO_TABLES.format(f" in {data}"))
    with closing(open_journal(data)) as db:
        yield _library(db, table)


def _library(db: sqlite3.Connection, table: str | None) -> Library:
    if table is not None:
        return Library(db, table_named(db, table).id)
    if not (tables := campaigns(db)):
        raise NotFoundError(_NO_TABLES.format(""))
    if len(tables) > 1:
        raise InvalidError(
            f"Each table has its own library, so choose one, as in --table {tables[0].name}."
            " `vtt-bridge table list` names them."
        )
    return Library(db, tables[0].id)


def _read(file: Path) -> File:
    with file.open("rb") as source, progress_bar() as progress:
        try:
            return read_file(source.read(LARGEST_FILE + 1), progress)
        except InvalidError as refusal:
            raise InvalidError(f"{file}: {refusal}") from None


def _summary(block: Block) -> str:
    keys = block.keys
    facts = [
        f"{label} {keys[key]}" for key, label in (("max_hp", "hp"), ("ac", "AC")) if key in keys
    ]
    kind = f"{keys.get('size', 'medium').capitalize()} {keys.get('type', 'humanoid')}"
    return f"{keys['name']}: {', '.join([kind, *facts])}"


def _creatures(count: int) -> str:
    return f"{count:,} creature{'s' * (count != 1)}"
