"""`vtt-bridge odds`."""

import re
import sys
from itertools import accumulate
from typing import Annotated

import typer
from rich import box
from rich.table import Column, Table

from vtt_bridge.cli.display import console
from vtt_bridge.cli.message_file import message_on, text_of
from vtt_bridge.cli.options import DEFAULT_DATA, Book, Data
from vtt_bridge.cli.rules import warn_of_hidden_packs
from vtt_bridge.engine.creature import MissingStatisticError
from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.database import PACKS
from vtt_bridge.odds.forecast import forecast, left_out, read_blow
from vtt_bridge.packs.files import DEFAULT_PACK
from vtt_bridge.packs.loading import load_pack
from vtt_bridge.protocol.codec import to_json
from vtt_bridge.protocol.frames import Message

_CHANCES = {
    "hit": "Hit",
    "critical": "Critical",
    "massive": "Massive damage save",
    "down": "Down or dead",
    "dead": "Dead",
}
_TARGET = "The target, with --line"
_UNNAMED: Message = {"id": "t", "name": "the target"}
_Number = Annotated[int | None, typer.Option(rich_help_panel=_TARGET)]
_Word = Annotated[str | None, typer.Option(rich_help_panel=_TARGET)]


def odds(
    file: Annotated[
        str | None, typer.Argument(help="One attack as JSON; - for standard input.")
    ] = None,
    line: Annotated[str | None, typer.Option(help="A printed attack, in place of a file.")] = None,
    rules: Annotated[
        list[str] | None, typer.Option(metavar="PACK", help="Once for each pack.")
    ] = None,
    book: Book = None,
    across: Annotated[str | None, typer.Option(help="Armour classes to compare: 15-25.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line for each pack.")] = False,
    data: Data = DEFAULT_DATA,
    ac: _Number = None,
    hp: _Number = None,
    max_hp: _Number = None,
    con: _Number = None,
    fort: _Number = None,
    hit_dice: _Number = None,
    fortification: _Number = None,
    size: _Word = None,
    role: _Word = None,
    type: _Word = None,
    dr: _Word = None,
) -> None:
    """The exact odds of an attack, with packs side by side."""
    flags = {"ac": ac, "touch_ac": ac, "hp": hp, "max_hp": max_hp or hp, "con": con, "fort": fort}
    flags |= {"hit_dice": hit_dice, "fortification": fortification}
    words = {"size": size, "role": role, "type": type, "dr": dr and [dr]}
    target = {key: value for key, value in (flags | words).items() if value is not None}
    if (file is None) == (line is None) or (file and target):
        raise InvalidError('Give a FILE, or else --line "Bite +5 (1d6+3)" with --ac and --hp.')
    warn_of_hidden_packs(data)
    keys: Message
    try:
        keys = message_on(text_of(file)) if file else {"line": line, "target": _UNNAMED | target}
        blow, armour_classes = read_blow(keys), _range(across)
        results = [
            {"rules": name, **forecast(blow, load_pack(name, book, data / PACKS), armour_classes)}
            for name in rules or [DEFAULT_PACK]
        ]
    except InvalidError as error:
        raise InvalidError(str(error) if file else _as_flags(error)) from None
    if as_json:
        print("\n".join(map(to_json, results)))
    else:
        _show(results)
    if remark := left_out(blow, keys.get("line")):
        print(remark, file=sys.stderr if as_json else sys.stdout)


def _as_flags(error: InvalidError) -> str:
    complaint = str(error)
    if isinstance(error, MissingStatisticError):
        complaint = f"target.{error.missing['key']}: {error.missing['text']}"
    flagged = re.sub(r"target\.(\w+)", lambda key: f"--{key[1].replace('_', '-')}", complaint)
    return flagged.replace("this key", "this")


def _range(text: str | None) -> range:
    if text is None:
        return range(0)
    ends = re.fullmatch(r"\s*(\d{1,2})\s*[-–]\s*(\d{1,2})\s*", text)
    if not ends or int(ends[1]) > int(ends[2]):
        raise InvalidError("--across: expected the lowest and the highest armour class: 15-25")
    return range(int(ends[1]), int(ends[2]) + 1)


def _show(results: list[Message]) -> None:
    packs = (Column(result["rules"], justify="right", overflow="fold") for result in results)
    summary = Table("", *packs, box=box.SIMPLE_HEAD)
    for key, label in _CHANCES.items():
        summary.add_row(label, *(_percent(result[key]) for result in results))
    summary.add_row("Mean damage", *(f"{result['mean_damage']:.3f}" for result in results))
    summary.add_row(
        "A hit's least, median, most", *(_spread(result["damage"]) for result in results)
    )
    console.print(summary)
    for result in results if results[0]["by_ac"] else ():
        headings = ("AC", "Hit", "Critical", "Save", "Down", "Dead", "Damage")
        columns = (Column(heading, justify="right") for heading in headings)
        across = Table(*columns, title=result["rules"], box=box.SIMPLE_HEAD)
        for row in result["by_ac"]:
            chances = (_percent(row[key]) for key in _CHANCES)
            across.add_row(str(row["ac"]), *chances, f"{row['mean_damage']:.2f}")
        console.print(across)


def _percent(chance: float) -> str:
    return "<0.01%" if 0 < chance < 0.0001 else f"{chance:.2%}"


def _spread(damage: list[tuple[int, float]]) -> str:
    """Of the hits that hurt."""
    hurts = [(amount, chance) for amount, chance in damage if amount]
    if not hurts:
        return "-"
    running = list(accumulate(chance for _, chance in hurts))
    median = next(a for (a, _), upto in zip(hurts, running, strict=True) if upto >= running[-1] / 2)
    return f"{hurts[0][0]}, {median}, {hurts[-1][0]}"
