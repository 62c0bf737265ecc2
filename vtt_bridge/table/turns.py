"""What only the table knows of an event: its place in the fight, and whose effects it counts."""

from collections.abc import Iterator
from typing import Any, TypeVar

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.lasting import counted_down
from vtt_bridge.journal.order import Order
from vtt_bridge.protocol.events import Attack, Event, Turn
from vtt_bridge.schema.values import copy_with
from vtt_bridge.table.draft import Draft

E = TypeVar("E", bound=Event)


def in_the_order(event: E, order: Order | None) -> E:
    """An event that names no fight of its own belongs to the one that the table is running."""
    if not order or event.encounter not in (None, order.name):
        return event
    keys: dict[str, Any] = {"encounter": order.name, "round": event.round or order.round}
    if isinstance(event, Attack) and order.is_unready(event.target.id):
        keys["is_unready"] = True
    return copy_with(event, **keys)


def with_its_countdown(turn: Turn, draft: Draft) -> Turn:
    rounds, own = None, turn.target.id
    if turn.round is not None:
        seen = draft.timelines.log.latest_round(draft.timelines.seq, turn.encounter)
        rounds = min(turn.round if seen is None else seen, turn.round), turn.round
    others = tuple(
        sheet.id
        for sheet in bearers(draft)
        if sheet.id != own and counted_down(sheet.effects, own, rounds) != list(sheet.effects)
    )
    return copy_with(turn, rounds=rounds, others=others)  # type: ignore[call-arg]


def bearers(draft: Draft) -> Iterator[Creature]:
    """Those with an effect that is counted in rounds."""
    for sheet in map(draft.timelines.sheet, draft.timelines.log.lately_timed(draft.timelines.seq)):
        if sheet and not sheet.removed and any(effect.rounds for effect in sheet.effects):
            yield sheet
