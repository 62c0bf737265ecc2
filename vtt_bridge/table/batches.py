"""A `batch`: events that were sent together, such as a full attack."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from attrs import define, field

from vtt_bridge.engine.creature import Creature, Vitals
from vtt_bridge.engine.states import is_felled
from vtt_bridge.errors import BridgeError, InvalidError, quoted
from vtt_bridge.protocol.commands import Batch
from vtt_bridge.protocol.events import PLAYABLE, Playable
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.reading import read_id, read_message
from vtt_bridge.protocol.targets import Several, on_each_target
from vtt_bridge.schema.values import copy_with


class Preceded(Message):
    """A reply, with the outcomes of the events that its message set off, which are sent first."""

    def __init__(self, reply: Message, outcomes: list[Message]):
        super().__init__(reply)
        self.outcomes = outcomes


@define
class Played:
    outcomes: list[Message] = field(factory=list)
    unplayed: list[str] = field(factory=list)
    question: Message | None = None  # for a player's die, at which it stopped


def as_sent(reply: Message) -> list[Message]:
    """What a reply comes to, in the order in which it is sent."""
    return [*reply.outcomes, reply] if isinstance(reply, Preceded) else [reply]


def events_of(batch: Batch, seq: int) -> list[Playable | Several]:
    """`seq` is the table's, before any of them."""
    events = []
    for index, message in enumerate(batch.events):
        with naming_the_event(batch, index):
            events.append(_read_event(message, seq))
    [(commonest, times)] = Counter([batch.id, *(event.id for event in events)]).most_common(1)
    if times > 1:  # one would pass for the other's repeat, and be lost
        raise InvalidError(f"events: the id {quoted(commonest)} is used twice; each needs its own")
    return events


def comes_after_a_fall(event: Playable | Several, earlier: list[Message]) -> bool:
    """Read from the outcomes, so that a batch that is sent again stops at the same place."""
    fallen = {
        update["creature"]
        for outcome in earlier
        for update in outcome["updates"]
        if is_felled(Vitals(**update["before"]), Vitals(**update["after"]))
    }
    # Or the next blow would land first, and be fatal whatever the GM made of this one.
    fallen |= {
        hold.get("part", outcome["event"]["target"])
        for outcome in earlier
        if outcome["event"]
        for hold in outcome["event"]["holds"]
        if hold["kind"] == "pc_death"
    }
    each = on_each_target(event)
    attacker = each[0].attacker
    return fallen >= {one.target.id for one in each} or bool(attacker and attacker.id in fallen)


@contextmanager
def naming_the_event(batch: Batch, index: int) -> Iterator[None]:
    """Says which one a refusal is about, and keeps the rest of it."""
    try:
        yield
    except BridgeError as refusal:
        if (count := len(batch.events)) > 1:
            refusal.args = (
                f"Roll {index + 1} of {count} is refused, so none is played: {refusal}",
            )
        raise


def _read_event(message: Message, seq: int) -> Playable | Several:
    read_id(message)
    if (kind := message.get("type")) not in tuple(PLAYABLE):
        raise InvalidError(f"type: a batch takes events such as 'attack', not {quoted(kind)}")
    event = read_message(message)
    if isinstance(event, Several):
        return Several(event.id, tuple(_as_read_at(each, seq) for each in event.events))
    assert isinstance(event, Playable)
    return _as_read_at(event, seq)


def _as_read_at(event: Playable, seq: int) -> Playable:
    attacker = event.attacker and _read_at(event.attacker, seq)
    return copy_with(event, target=_read_at(event.target, seq), attacker=attacker)


def _read_at(creature: Creature, seq: int) -> Creature:
    """The second roll's hit points were read before the first landed, and must not wipe it out."""
    if creature.hp is None or (creature.seq is not None and creature.seq <= seq):
        return creature
    return copy_with(creature, seq=seq)
