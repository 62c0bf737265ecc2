"""What the commands that read a campaign share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from vtt_bridge.history.selection import Selection, select
from vtt_bridge.journal.database import FILE_NAME
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.tables import table_named
from vtt_bridge.protocol.queries import Filter
from vtt_bridge.safety.repair import reading_around_damage
from vtt_bridge.schema.reader import read

From = Annotated[str | None, typer.Option("--from", metavar="DATE", help="As 2026-03-14.")]
To = Annotated[str | None, typer.Option("--to", metavar="DATE", help="Up to and with this day.")]
Encounter = Annotated[str | None, typer.Option(help="The VTT's name for it.")]
Fight = Annotated[int | None, typer.Option(help="Its number, as `fights` lists it.")]


@contextmanager
def campaign(data: Path, table: str, **wanted: object) -> Iterator[Selection]:
    with reading_around_damage(data / FILE_NAME) as db:
        selection = select(Log(db, table_named(db, table).id), read(wanted, Filter))
        if warning := selection.warning():
            print(f"Warning: {warning}", file=sys.stderr)
        yield selection
