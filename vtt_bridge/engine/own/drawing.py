"""Rolling on a rule's table."""

from collections.abc import Iterator

from vtt_bridge.engine.own.facts import Facts
from vtt_bridge.engine.own.form import Entry, Table, Then

MOST_DRAWS = 5


def drawn(table: Table, facts: Facts, die: str) -> Iterator[tuple[str, Then]]:
    """Each roll in words, and its entry. A roll past either end gets the entry at that end."""
    if not (entries := _entries(table, facts)):
        return
    scene, low, high = facts.scene, entries[0].low, entries[-1].high
    draws = facts.of(table.draws, f"{die}.draws") if table.draws else 1
    if scene.is_supposed and draws > 0 and table.is_only_words:
        yield "any entry", entries[0].then
        return
    for draw in range(min(draws, MOST_DRAWS)):
        name = f"table.{die}.{draw}"
        if not draw and scene.action.rolled.table:
            roll = scene.action.rolled.table
        elif table.dice:
            roll = facts.of(table.dice, name)
        else:
            roll = scene.dice.roll(f"{name}.d{high}", high)
        entry = next(each for each in entries if max(min(roll, high), low) <= each.high)
        yield f"{roll} on its table" if table.dice else f"{roll} on d{high}", entry.then


def _entries(table: Table, facts: Facts) -> tuple[Entry, ...]:
    """For the first type of the damage."""
    blow, by_type = facts.scene.blow, dict(table.by_type)
    kind = blow.damage[0].type if blow and blow.damage else "untyped"
    return by_type.get(kind) or by_type.get("any", ())
