"""`vtt-bridge history` and `vtt-bridge fights`."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from vtt_bridge.cli.campaign import Encounter, Fight, From, To, campaign
from vtt_bridge.cli.display import console, progress_bar, show_card
from vtt_bridge.cli.options import DEFAULT_DATA, Data
from vtt_bridge.errors import InvalidError
from vtt_bridge.files import check_is_new, drafted
from vtt_bridge.history import lookup
from vtt_bridge.history.entries import in_order, rules_in_words
from vtt_bridge.history.exports import export
from vtt_bridge.history.names import name_of
from vtt_bridge.history.selection import Selection
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.times import to_the_minute
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.queries import Format
from vtt_bridge.schema.printable import printable
from vtt_bridge.schema.reader import read


def history(
    table: str,
    data: Data = DEFAULT_DATA,
    form: Annotated[str | None, typer.Option("--format", help="jsonl, csv or md.")] = None,
    short: Annotated[
        bool, typer.Option("--short", help="A recap of kills, falls, criticals and house rules.")
    ] = False,
    players: Annotated[
        bool | None,
        typer.Option(
            "--players/--gm",
            help="Only what players saw, or your secrets too. Only --short begins as the players'.",
        ),
    ] = None,
    output: Annotated[Path | None, typer.Option(help="Write the export to this new file.")] = None,
    from_date: From = None,
    to_date: To = None,
    encounter: Encounter = None,
    fight: Fight = None,
    round: Annotated[int | None, typer.Option()] = None,
    creature: Annotated[str | None, typer.Option(help="Its name or its id.")] = None,
    kind: Annotated[
        str | None, typer.Option(help="critical, massive, death, override, house or change.")
    ] = None,
) -> None:
    """Show what happened, with its working, or export it."""
    form = form or (output.suffix.removeprefix(".") if output else "md" if short else None)
    if short and form != "md":
        raise InvalidError("--short: this is a recap, so its format is md")
    players = short if players is None else players
    when = {"from_date": from_date, "to_date": to_date, "encounter": encounter, "fight": fight}
    with campaign(data, table, **when, round=round, creature=creature, kind=kind) as selection:
        if form is None:
            return _show(selection, "all" if players else "gm")
        form = read(form, Format, "--format")
        destination = _new_file(output) if output else nullcontext(sys.stdout.buffer)
        with destination as file, progress_bar(quiet=file.isatty()) as progress:
            pieces = export(selection, form, progress, players=players, short=short)
            file.writelines(piece.encode() for piece in pieces)


def fights(table: str, data: Data = DEFAULT_DATA) -> None:
    """List a table's encounters, and its other stretches of play."""
    with campaign(data, table) as selection:
        found = lookup.fights(selection.log, None, selection.last)["fights"]
    print("Fight   Began             Outcomes  Encounter" if found else "Nothing has been played.")
    for each in reversed(found):
        name = printable(each["encounter"] or "")
        print(f"{each['fight']:<7} {to_the_minute(each['at'])}  {each['outcomes']:>8}  {name}")


@contextmanager
def _new_file(output: Path) -> Iterator[BinaryIO]:
    check_is_new(output, "an export")
    with drafted(output, 0o666) as draft, draft.open("wb") as file:
        yield file


def _show(selection: Selection, audience: str) -> None:
    shown = 0
    for row in in_order(selection, lambda *_: None):
        known, edit = lookup.context(row, selection.log), None
        facts: list[str | None] = [to_the_minute(row.at)]
        if audience == "gm":
            facts += [row.encounter, None if row.round is None else f"round {row.round}"]
            facts += [rules_in_words(selection.log, row.pack)]
            facts += _later(known, selection.log)
            edit = known["edit_text"]
        if not edit and not any(card["audience"] == audience for card in row.outcome["cards"]):
            continue
        shown += 1
        console.print(printable(" · ".join(filter(None, facts))), style="dim")
        if edit:
            console.print(printable(edit))
        show_card(row.outcome, audience)
        if audience == "gm" and known["now"]:
            console.print(printable(known["now"]))
        console.print()
    if not shown:
        print("Nothing in the history fits.")


def _later(known: Message, log: Log) -> list[str]:
    """Of an event with several targets, it says whose part, unless all were undone."""
    if known["later"] == "undone" or not known["later_parts"]:
        return [f"later {known['later']}"] if known["later"] else []
    whose = defaultdict(list)
    for target, word in known["later_parts"].items():
        whose[word].append(name_of(log, target) or target)
    return [f"later {word} for {', '.join(names)}" for word, names in whose.items()]
