"""`vtt-bridge odds`."""

import re
import sys
from itertools import accumulate
from typing import Annotated

import typer
from rich import box
from rich.table import Column, Table

from vtt_bridge.cli.display import console, progress_bar
from vtt_bridge.cli.message_file import message_on, text_of
from vtt_bridge.cli.options import DEFAULT_DATA, Book, Data
from vtt_bridge.cli.rules import warn_of_hidden_packs
from vtt_bridge.engine.creature import MissingStatisticError
from vtt_bridge.engine.words import CREATURE_TYPES, ROLES, SIZES, folded
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.journal.folder import PACKS
from vtt_bridge.odds.forecast import forecasts, read_blow
from vtt_bridge.odds.left_out import left_out
from vtt_bridge.packs.loading import load_pack
from vtt_bridge.protocol.codec import to_json
from vtt_bridge.protocol.frames import Message
from vtt_bridge.schema.printable import printable
from vtt_bridge.shipped import DEFAULT_PACK

# Each figure's name for one roll, for several targets, for a full attack, and over a column.
_FIGURES = {
    "hit": ("Hit", "Anyone hit", "Any hit", "Hit"),
    "critical": ("Critical", "Any critical", "Any critical", "Critical"),
    "fumble": ("Fumble", "Any fumble", "Any fumble", "Fumble"),
    "resisted": ("Spell resisted", "Anyone resists", "Any spell resisted", "Resists"),
    "saved": ("Saving throw made", "Anyone saves", "Any saving throw made", "Saves"),
    "massive": ("Massive damage save", *["Any massive damage save"] * 2, "Massive"),
    "down": ("Down or dead", "Anyone falls", "Down or dead", "Down"),
    "dead": ("Dead", "Anyone dies", "Dead", "Dead"),
    "mean_damage": ("Mean damage", "Mean damage to all", "Mean damage in all", "Damage"),
    "mean_healed": ("Mean healing", "Mean healing to all", "Mean healing in all", "Healing"),
}
_ONLY_IF_ANY = ("resisted", "saved", "mean_healed")
_KINDS = {
    word: key
    for key, words in {"role": ROLES, "size": SIZES, "type": CREATURE_TYPES}.items()
    for word in words
}
_TARGET = "The target, with --line"
_UNNAMED: Message = {"id": "t", "name": "the target"}
_Number = Annotated[int | None, typer.Option(rich_help_panel=_TARGET)]
_Word = Annotated[str | None, typer.Option(rich_help_panel=_TARGET)]


def odds(
    file: Annotated[
        str | None, typer.Argument(help="One event as JSON; - for standard input.")
    ] = None,
    line: Annotated[str | None, typer.Option(help="A printed line, in place of a file.")] = None,
    choice: Annotated[
        int | None, typer.Option(min=1, help='Which of a line\'s "or" alternatives, from 1.')
    ] = None,
    attacker: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WORD",
            help="With --line: the attacker's role, size or type, or a number such as hp=12."
            " Once for each.",
        ),
    ] = None,
    caster_level: Annotated[int | None, typer.Option(help="With --line and --sr.")] = None,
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
    ref: _Number = None,
    will: _Number = None,
    sr: Annotated[
        int | None, typer.Option(help="Spell resistance.", rich_help_panel=_TARGET)
    ] = None,
    hit_dice: _Number = None,
    fortification: _Number = None,
    size: _Word = None,
    role: _Word = None,
    type: _Word = None,
    dr: _Word = None,
    evasion: Annotated[
        str | None, typer.Option(help="evasion or improved.", rich_help_panel=_TARGET)
    ] = None,
) -> None:
    """The exact odds of an attack, a full attack, a spell or healing, with packs side by side."""
    flags = {"ac": ac, "touch_ac": ac, "hp": hp, "max_hp": max_hp or hp, "con": con, "fort": fort}
    flags |= {"ref": ref, "will": will, "spell_resistance": sr}
    flags |= {"hit_dice": hit_dice, "fortification": fortification}
    words = {"size": size, "role": role, "type": type, "dr": dr and [dr], "evasion": evasion}
    target = {key: value for key, value in (flags | words).items() if value is not None}
    caster: Message = {} if caster_level is None else {"caster_level": caster_level}
    if attacker:
        caster |= {"attacker": _attacker(attacker)}
    if (file is None) == (line is None) or (file and (target or caster)):
        raise InvalidError('Give a FILE, or else --line "Bite +5 (1d6+3)" with --ac and --hp.')
    warn_of_hidden_packs(data)
    names, keys = rules or [DEFAULT_PACK], {"line": line, "target": _UNNAMED | target, **caster}
    try:
        keys = message_on(text_of(file)) if file else keys
        blow = read_blow(keys | {"choice": choice - 1} if choice else keys)
        packs = [load_pack(name, book, data / PACKS) for name in names]
        with progress_bar() as progress:
            found = forecasts(blow, packs, _range(across), progress)
    except InvalidError as error:
        raise InvalidError(str(error) if file else _as_flags(error)) from None
    results = [{"rules": name, **result} for name, result in zip(names, found, strict=True)]
    if as_json:
        print("\n".join(map(to_json, results)))
    else:
        _show(results)
    others = [f"--choice {at + 1}: {text}" for at, text in enumerate(blow.choices)]
    for remark in filter(None, [left_out(blow, packs), *others]):
        print(printable(remark), file=sys.stderr if as_json else sys.stdout)


def _attacker(words: list[str]) -> Message:
    sheet: Message = {"id": "attacker", "name": "the attacker"}
    for word in words:
        if number := re.fullmatch(r"([a-z_-]+)\s*=\s*([-+]?[0-9]{1,7})", word):
            sheet[number[1].replace("-", "_")] = int(number[2])
        elif key := _KINDS.get(folded(word)):
            sheet[key] = folded(word)
        else:
            what = "role, size or type, nor a number such as hp=12"
            raise InvalidError(f"--attacker: {quoted(word)} is no {what}{suggestion(word, _KINDS)}")
    if hit_points := sheet.keys() & {"hp", "max_hp"}:  # either alone means that it is unhurt
        return dict.fromkeys(("hp", "max_hp"), sheet[hit_points.pop()]) | sheet
    return sheet


def _as_flags(error: InvalidError) -> str:
    complaint = re.sub(r"^attacker\.", "--attacker ", str(error))
    if isinstance(error, MissingStatisticError):
        if error.missing["creature"] == "attacker":
            return f"--attacker {error.missing['key']}=…: {error.missing['text']}"
        complaint = f"target.{error.missing['key']}: {error.missing['text']}"
    elif complaint.startswith("choice:"):
        complaint = f"--choice: {error.text}"
    keys = r"(?:target\.|^(?=caster_level))(\w+)"
    flagged = re.sub(keys, lambda key: f"--{key[1].replace('_', '-')}", complaint)
    return flagged.replace("this key", "this").replace("--spell-resistance", "--sr")


def _range(text: str | None) -> range:
    if text is None:
        return range(0)
    ends = re.fullmatch(r"\s*(\d{1,2})\s*[-–]\s*(\d{1,2})\s*", text)
    if not ends or int(ends[1]) > int(ends[2]):
        raise InvalidError("--across: expected the lowest and the highest armour class: 15-25")
    return range(int(ends[1]), int(ends[2]) + 1)


def _show(results: list[Message]) -> None:
    are_several = len(results[0]["parts"]) > 1
    kind = 2 if results[0]["attacks"] else int(are_several)
    keys = [key for key in _FIGURES if _is_worth_showing(key, results, are_several=are_several)]
    packs = (Column(result["rules"], justify="right", overflow="fold") for result in results)
    summary = Table("", *packs, box=box.SIMPLE_HEAD)
    for key in keys:
        summary.add_row(_FIGURES[key][kind], *(_figure(key, each) for each in results))
    spread = "Least, median, most" if kind else "A hit's least, median, most"
    summary.add_row(spread, *(_spread(result["damage"]) for result in results))
    console.print(summary)
    for result in results:
        if are_several:
            _show_rows(result["rules"], "Target", "name", result["parts"], keys)
        if result["attacks"]:
            _show_rows(result["rules"], "Attack", "name", result["attacks"], ["made", *keys])
        if result["by_ac"]:
            _show_rows(result["rules"], "AC", "ac", result["by_ac"], keys)


def _is_worth_showing(key: str, results: list[Message], *, are_several: bool) -> bool:
    if key == "fumble":
        return len({result["exact"].get(key) for result in results}) > 1
    if are_several and key in ("hit", "critical"):
        return any(0 < part[key] < 1 for result in results for part in result["parts"])
    return key not in _ONLY_IF_ANY or any(result[key] for result in results)


def _show_rows(title: str, heading: str, label: str, rows: list[Message], keys: list[str]) -> None:
    titles = (_FIGURES[key][-1] if key in _FIGURES else key.title() for key in keys)
    columns = (Column(each, justify="right", no_wrap=True) for each in titles)
    first = Column(heading, overflow="fold")
    table = Table(first, *columns, title=title, box=box.SIMPLE_HEAD, collapse_padding=True)
    for row in rows:
        table.add_row(printable(str(row[label])), *(_figure(key, row) for key in keys))
    console.print(table)


def _figure(key: str, figures: Message) -> str:
    value = figures[key]
    if key.startswith("mean"):
        return f"{value:.3f}"
    return "<0.01%" if 0 < value < 0.0001 else ">99.99%" if 0.9999 < value < 1 else f"{value:.2%}"


def _spread(damage: list[tuple[int, float]]) -> str:
    """Of the hits that hurt."""
    hurts = [(amount, chance) for amount, chance in damage if amount]
    if not hurts:
        return "-"
    running = list(accumulate(chance for _, chance in hurts))
    median = next(a for (a, _), upto in zip(hurts, running, strict=True) if upto >= running[-1] / 2)
    return f"{hurts[0][0]}, {median}, {hurts[-1][0]}"
