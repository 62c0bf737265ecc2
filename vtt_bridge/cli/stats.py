"""`vtt-bridge stats`."""

from typing import Annotated

import typer
from rich.cells import cell_len, set_cell_size

from vtt_bridge.cli.campaign import Encounter, Fight, From, To, campaign
from vtt_bridge.cli.display import progress_bar
from vtt_bridge.cli.options import DEFAULT_DATA, Data
from vtt_bridge.history.statistics import statistics
from vtt_bridge.protocol.codec import to_json
from vtt_bridge.protocol.frames import Message
from vtt_bridge.schema.printable import printable

_HEADINGS = ("Creature", "Dealt", "Taken", "Hits", "Crits")
_COUNTS = {
    "Fumbles": "fumbles",
    "Saved": "saves_made",
    "Failed": "saves_failed",
    "Downed": "downed",
    "Kills": "kills",
}


def stats(
    table: str,
    data: Data = DEFAULT_DATA,
    from_date: From = None,
    to_date: To = None,
    encounter: Encounter = None,
    fight: Fight = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """The figures of a campaign or of one fight."""
    when = {"from_date": from_date, "to_date": to_date, "encounter": encounter, "fight": fight}
    with campaign(data, table, **when) as selection, progress_bar() as progress:
        figures = statistics(selection, progress)
    if as_json:
        print(to_json(figures))
    elif figures["events"]:
        _show(figures)
    else:
        print("Nothing in the history fits.")


def _show(figures: Message) -> None:
    creatures = sorted(figures["creatures"], key=lambda row: (row["role"] != "pc", -row["dealt"]))
    names = {row["id"]: printable(row["name"]) for row in creatures}
    table = [[*_HEADINGS, *_COUNTS]]
    for row in creatures:
        hits = f"{row['hits']}/{row['attacks']} {row['hit_rate']:.0%}" if row["attacks"] else "-"
        criticals = f"{row['criticals']} {row['critical_rate']:.0%}" if row["attacks"] else "-"
        counts = (row[key] for key in _COUNTS.values())
        table.append(
            [names[row["id"]], *map(str, (row["dealt"], row["taken"], hits, criticals, *counts))]
        )
    _print_in_columns(table)

    print(f"{figures['events']} events, and {figures['damage']} damage in all.")
    if watched := figures["watched"]:
        print(f"{watched} of them only watched, and so left out of downs and kills.")
    if hit := figures["biggest_hit"]:
        by = f" by {names[hit['attacker']]}" if hit["attacker"] else ""
        print(f"Biggest hit: {hit['damage']}, on {names[hit['target']]}{by}.")
    for rule, count in figures["house_rules"].items():
        title = printable(figures["rule_titles"][rule])
        print(f"★ {title} changed {count} result{'s' * (count > 1)}.")
    for row in creatures:
        if rolls := sum(faces := row["d20s"] or []):
            mean = sum(face * count for face, count in enumerate(faces, start=1)) / rolls
            spread = " ".join(map(str, faces))
            print(f"{names[row['id']]}'s {rolls} d20s average {mean:.1f}. From 1 to 20: {spread}")


def _print_in_columns(table: list[list[str]]) -> None:
    """Not rich's table, which takes ten seconds over a long campaign's creatures."""
    first, *widths = (max(map(cell_len, column)) for column in zip(*table, strict=True))
    for name, *cells in table:
        print(set_cell_size(name, first), *map(str.rjust, cells, widths), sep="  ")
    print()
