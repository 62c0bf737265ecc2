"""`vtt-bridge check`."""

from pathlib import Path
from typing import Annotated

import typer

from vtt_bridge.cli.display import progress_bar
from vtt_bridge.cli.options import DEFAULT_DATA, Data
from vtt_bridge.journal.database import FILE_NAME, reading
from vtt_bridge.journal.incidents import recent_incidents
from vtt_bridge.journal.transactions import sole_use
from vtt_bridge.safety import repair as repairs
from vtt_bridge.safety.automatic_backups import automatic_backups
from vtt_bridge.safety.damage import find_damage
from vtt_bridge.safety.setbacks import setbacks

_WHAT_NOW = (
    "Nothing was changed. To save all that is sound, start the bridge, which repairs the journal"
    " and keeps the damaged file. With the bridge stopped, `vtt-bridge check --repair` does too."
)


def check(
    data: Data = DEFAULT_DATA,
    repair: Annotated[
        bool, typer.Option("--repair", help="Save all that is sound. Stop the bridge first.")
    ] = False,
) -> None:
    """Look for damage in the journal, and say what is hurt. It exits with 1 if anything is."""
    journal = data / FILE_NAME
    if not (journal.is_file() and journal.stat().st_size):
        print(f"{journal} is missing, or empty.")
        raise _with_the_latest_backup(data)
    with progress_bar() as progress:
        damage = find_damage(journal, thorough=True, progress=progress)
    if not damage:
        with reading(journal) as db:
            if behind := setbacks(db, data):
                print(*behind, sep="\n")
                raise _with_the_latest_backup(data)
        print(
            f"{journal} is sound.",
            *(each.warning["text"] for each in recent_incidents(data)),
            sep="\n",
        )
        return None
    print(f"{journal} is damaged: {damage}.")
    if repair:
        with sole_use(data):
            return repairs.repair(data)
    with repairs.what_is_sound(journal) as (copy, found), reading(copy) as db:
        for losses in found:
            print(f"  Table {losses.table.name}: {losses}")
        for setback in setbacks(db, data):
            print(f"  {setback}")
    print(_WHAT_NOW if found else "No table can be read from it.")
    raise _with_the_latest_backup(data)


def _with_the_latest_backup(data: Path) -> typer.Exit:
    for backup in automatic_backups(data)[:1]:
        print(f"The latest automatic backup is from {backup.when}: {backup.file}")
    return typer.Exit(1)
