"""`vtt-bridge replay`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from vtt_bridge.cli.campaign import Encounter, Fight, From, To, campaign
from vtt_bridge.cli.display import progress_bar
from vtt_bridge.cli.options import DEFAULT_DATA, Data
from vtt_bridge.cli.rules import warn_of_hidden_packs
from vtt_bridge.engine.pack import Pack
from vtt_bridge.history.replay import Replay
from vtt_bridge.journal.folder import PACKS
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.own_packs import own_texts
from vtt_bridge.packs.loading import load_pack
from vtt_bridge.schema.printable import printable
from vtt_bridge.settings.pack_choices import chosen_pack
from vtt_bridge.settings.state import TableState


def replay(
    table: str,
    rules: Annotated[
        str | None, typer.Option(metavar="PACK", help="Without it, the rules that were in force.")
    ] = None,
    book: Annotated[
        str | None,
        typer.Option("--book", metavar="BOOK", help="Without it, the book that was played on."),
    ] = None,
    data: Data = DEFAULT_DATA,
    from_date: From = None,
    to_date: To = None,
    encounter: Encounter = None,
    fight: Fight = None,
) -> None:
    """Run the recorded fights under other rules, and say what would have changed."""
    if book and not rules:
        raise typer.BadParameter("--book goes with --rules")
    if rules:
        warn_of_hidden_packs(data)
    when = {"from_date": from_date, "to_date": to_date, "encounter": encounter, "fight": fight}
    with campaign(data, table, **when) as selection, progress_bar() as progress:
        pack = _pack(selection.log, rules, book, data) if rules else None
        run = Replay(selection, pack, keeps_books=not book)
        for each in run.differences(progress):
            place = [f"{datetime.fromtimestamp(each['at']):%Y-%m-%d}", each["encounter"]]
            place += [each["round"] is not None and f"round {each['round']}"]
            where = ", ".join(filter(None, place))
            print(printable(f"{where}: {each['title']} — {'; '.join(each['changes'])}"))
    print(run.summary())


def _pack(log: Log, rules: str, book: str | None, data: Path) -> Pack:
    state = log.state(TableState)
    if rules == state.settings.rules or rules in own_texts(log):  # it needs no file here
        return chosen_pack(log, state, rules, book or state.settings.book, "--rules")
    return load_pack(rules, book, data / PACKS)
