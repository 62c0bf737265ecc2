"""`vtt-bridge bab`."""

import re
from typing import Annotated

import typer

from vtt_bridge.cli.options import DEFAULT_DATA, Data, Rules
from vtt_bridge.cli.rules import warn_of_hidden_packs
from vtt_bridge.engine.base_attack import book_base_attack, pooled_base_attack, printed
from vtt_bridge.engine.creature import Creature, Levels
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.journal.folder import PACKS
from vtt_bridge.packs.loading import load_pack

_CLASSES = {
    "good": "barbarian cavalier fighter gunslinger paladin ranger strong warrior",
    "average": "alchemist aristocrat bard cleric dedicated druid expert fast inquisitor magus monk"
    " oracle rogue summoner tough",
    "poor": "adept charismatic commoner smart sorcerer witch wizard",
}
_PROGRESSIONS = {
    name: progression
    for progression, names in _CLASSES.items()
    for name in (progression, *names.split())
}
_CLASS_AND_LEVEL = re.compile(r"([a-z]+)(?: hero)?[ :=]*([1-9][0-9]?)\b[ ,/]*")


def bab(
    classes: Annotated[
        list[str],
        typer.Argument(
            metavar="CLASS LEVEL...",
            help="Such as: fast 1 tough 2. For any other class, give its progression: good,"
            " average or poor.",
        ),
    ],
    noncombatant: Annotated[
        bool, typer.Option("--noncombatant", help="Poor levels stay poor.")
    ] = False,
    rules: Rules = "alternity",
    data: Data = DEFAULT_DATA,
) -> None:
    """Base attack and extra attacks for a mix of class levels, house rule beside book."""
    warn_of_hidden_packs(data)
    taken = _class_levels(" ".join(classes))
    pooled = Levels(**{kind: sum(n for of, n in taken if of == kind) for kind in _CLASSES})
    rule = load_pack(rules, None, data / PACKS).rules_for(Creature(id="", role="pc")).base_attack
    house = pooled_base_attack(pooled, rule, noncombatant)
    book = book_base_attack(Levels(**{kind: levels}) for kind, levels in taken)
    past_the_table = f"the table ends at level {rule.last_level}, so the sheet's figure stands"

    print(f"Character level {pooled.total}: {', '.join(f'{kind} {n}' for kind, n in taken)}")
    print(f"  House rule   {past_the_table if house is None else printed(house)}")
    print(f"  By the book  {printed(book)}")


def _class_levels(text: str) -> list[tuple[str, int]]:
    """Each class's progression and levels."""
    taken, rest = [], text.strip().casefold()
    while rest:
        match = _CLASS_AND_LEVEL.match(rest)
        if not match:
            raise InvalidError(
                f"Cannot read {quoted(rest)}: expected a class and its level: rogue 3"
            )
        if match[1] not in _PROGRESSIONS:
            hint = suggestion(match[1], _PROGRESSIONS) or "; say good, average or poor instead"
            raise InvalidError(f"{quoted(match[1])} is not a class that the bridge knows{hint}")
        taken.append((_PROGRESSIONS[match[1]], int(match[2])))
        rest = rest[match.end() :]
    return taken
