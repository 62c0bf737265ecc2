"""The initiative order, which is the sum of the moves that stand. Each is kept in its outcome."""

from collections.abc import Iterator
from functools import reduce

import orjson
from attrs import evolve, frozen

from vtt_bridge.journal.log import Log
from vtt_bridge.protocol.codec import as_keys, structured, to_bytes
from vtt_bridge.protocol.frames import Message


@frozen(kw_only=True)
class Place:
    creature: str
    initiative: int
    modifier: int = 0
    roll_off: int = 0
    secret: bool = False

    @property
    def rank(self) -> tuple[int, int, int]:
        return self.initiative, self.modifier, self.roll_off


@frozen(kw_only=True)
class Move:
    """What a message did, said so that it still holds if an earlier one is undone."""

    fight: int  # the seq of its beginning
    begins: str | None = None  # the fight's name
    leave: tuple[str, ...] = ()
    join: tuple[Place, ...] = ()  # each behind those that it does not outrank
    turn: tuple[str | None, int] | None = None  # whose it now is, and in which round
    ends: bool = False
    event: str | None = None  # the id of the turn or the breather that it played
    undoes: str | None = None  # the id of a move


@frozen(kw_only=True)
class Order:
    fight: int
    name: str
    places: tuple[Place, ...] = ()
    round: int = 1
    current: str | None = None  # None before the first turn
    ready: frozenset[str] = frozenset()  # those who have had a turn

    def place_of(self, creature_id: str | None) -> Place | None:
        return next((place for place in self.places if place.creature == creature_id), None)

    def is_unready(self, creature_id: str) -> bool:
        return creature_id not in self.ready and bool(self.place_of(creature_id))


def stored_move(move: Move) -> Message:
    keys: Message = orjson.loads(to_bytes(as_keys(move)))  # as a repeat will read it back
    return keys


def move_of(outcome: Message) -> Move:
    return structured(outcome["move"], Move)


def after_move(order: Order | None, move: Move) -> Order | None:
    if move.begins:
        order = Order(fight=move.fight, name=move.begins)
    if not order or order.fight != move.fight:
        return order
    if move.ends:
        return None
    gone = {*move.leave, *(place.creature for place in move.join)}
    places = [*(place for place in order.places if place.creature not in gone), *move.join]
    order = evolve(order, places=tuple(sorted(places, key=lambda place: place.rank, reverse=True)))
    if move.turn and (move.turn[0] is None or order.place_of(move.turn[0])):
        current, number = move.turn
        order = evolve(order, current=current, round=number, ready=order.ready | {current or ""})
    return order if order.place_of(order.current) else evolve(order, current=None)


def standing_order(log: Log, undone: str | None = None) -> Order | None:
    """As it is, or would be with one more move `undone`."""
    return reduce(after_move, reversed([*_standing_moves(log, {undone})]), None)


def _standing_moves(log: Log, undone: set[str | None]) -> Iterator[Move]:
    """The latest first, as far back as the beginning of their fight."""
    for outcome in log.moves():
        move = move_of(outcome)
        undone.add(move.undoes)
        if not move.undoes and outcome["id"] not in undone:
            yield move
            if move.begins:
                return
