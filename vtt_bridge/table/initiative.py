"""What an `initiative` command does to the order, and the event that it sets off."""

from collections.abc import Callable, Iterator
from itertools import count

from attrs import define, evolve, field

from vtt_bridge.cards.gm import notice
from vtt_bridge.engine.creature import Creature, MissingStatisticError
from vtt_bridge.engine.states import DOWN, vitals_of
from vtt_bridge.engine.working import Step, d20_sum
from vtt_bridge.engine.wounds import is_dying
from vtt_bridge.errors import InvalidError, NotFoundError, SettledError, quoted
from vtt_bridge.journal.order import Move, Order, Place, after_move, move_of, stored_move
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.commands import AboutEvent, Undo
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.initiative import Initiative
from vtt_bridge.schema.bounds import LONGEST_LIST
from vtt_bridge.table.choices import UNDO
from vtt_bridge.table.draft import Draft
from vtt_bridge.table.roster import those_who_need_a_breather

_ROLL_OFF = 1000  # the sides of the die that breaks a tie, less half: the one who was there has 0


@define
class Moved:
    move: Move
    title: str = ""  # of its card; a step through the order has none
    steps: list[Step] = field(factory=list)
    event: Message | None = None  # to play first

    @property
    def keys(self) -> Message:
        """Of its outcome."""
        cards = [notice(self.title, self.steps)] if self.title else []
        keys = {"steps": replies.steps(self.steps), "cards": cards, "move": stored_move(self.move)}
        is_offered = not (self.move.undoes or self.move.begins)  # one click would lose the order
        return keys | {"undoes": self.move.undoes, "choices": [UNDO] * is_offered}


def carried_out(command: Initiative, order: Order | None, draft: Draft) -> Moved:
    if command.do == "begin":
        if order:
            raise SettledError(f"do: the fight {quoted(order.name)} is still on; end it first")
        name, seq = (command.name or "").strip() or "A fight", draft.timelines.seq
        joined = _join(command, Order(fight=seq, name=name), draft)
        return evolve(joined, move=evolve(joined.move, begins=name), title=f"{name} begins")
    if not order:
        raise NotFoundError("do: no fight has begun")
    if command.during not in (None, order.current):  # two devices would skip a turn between them
        raise SettledError(f"during: it is no longer {_label(command.during or '', draft)}'s turn")
    if command.follows and not draft.timelines.log.outcome_of(command.follows):
        raise SettledError("follows: the change of turn before this one was not made")
    return _DOING[command.do](command, order, draft)


def undone(command: AboutEvent, draft: Draft) -> Moved:
    """The event that it played is undone with it."""
    if not isinstance(command, Undo):
        raise InvalidError(
            "of: this can only be undone; 'join' gives a creature a new place",
            text="this can only be undone; to move a creature, give it a new initiative",
        )
    log, of = draft.timelines.log, command.of
    move = move_of(outcome := log.outcome_of(of) or {})
    if any(move_of(later).undoes == of for later in log.moves(since=move.fight)):
        raise SettledError("of: this has been undone")
    title, _, _ = replies.card_text(outcome, "gm").partition("\n")
    moved = Moved(Move(fight=move.fight, undoes=of), f"Undone: {title or 'a change of turn'}")
    if move.event and log.record_of(move.event).remains:
        moved.event = {"type": "undo", "id": f"undo:{move.event}", "of": move.event}
    return moved


def in_view(order: Order | None, draft: Draft) -> Message | None:
    if not order:
        return None
    places = [
        {
            "creature": sheet.id,
            "initiative": place.initiative,
            "flat_footed": order.is_unready(sheet.id)
            and draft.pack.rules_for(sheet).initiative.flat_footed,
            "secret": place.secret,
        }
        for place in order.places
        if (sheet := _sheet(place.creature, draft)) and not sheet.removed
    ]
    return {"name": order.name, "round": order.round, "current": order.current, "places": places}


def _join(command: Initiative, order: Order, draft: Draft) -> Moved:
    """One who is in the order already gets a new place."""
    if len({*command.everyone, *(place.creature for place in order.places)}) > LONGEST_LIST:
        raise InvalidError(f"creatures: an order has up to {LONGEST_LIST}")
    places, told = list[Place](), {}
    for creature_id in command.everyone:
        place, told[creature_id] = _place(_known(creature_id, "creatures", draft), command, draft)
        if any(other.rank[:2] == place.rank[:2] for other in (*order.places, *places)):
            place = evolve(place, roll_off=draft.throw(_ROLL_OFF) - _ROLL_OFF // 2)
        old = order.place_of(creature_id)
        places.append(evolve(place, secret=place.secret or bool(old and old.secret)))
    move = Move(fight=order.fight, join=tuple(places))
    now = after_move(order, move) or order
    steps = [Step("initiative", told[p.creature]) for p in now.places if p.creature in told]
    return Moved(move, "Initiative", steps)


def _place(creature: Creature, command: Initiative, draft: Draft) -> tuple[Place, str]:
    modifier = command.modifier if creature.initiative is None else creature.initiative
    total = command.totals.get(creature.id)
    told = str(total)
    if total is None:
        if modifier is None:
            raise MissingStatisticError(creature, "initiative", "to roll; or type its total")
        natural = command.rolled.get(creature.id) or draft.throw(20)
        total, told = natural + modifier, d20_sum(natural, modifier)
    secret = creature.id in command.secret
    place = Place(creature=creature.id, initiative=total, modifier=modifier or 0, secret=secret)
    return place, f"{creature.label}: {told}"


def _leave(command: Initiative, order: Order, draft: Draft) -> Moved:
    names = [_label(_placed(each, "creatures", order).creature, draft) for each in command.everyone]
    move = Move(fight=order.fight, leave=tuple(command.everyone))
    moved = Moved(move, f"Out of the order: {', '.join(names)}")
    moved.steps += _no_longer_hidden(command.everyone, order, draft)
    stays = (turn for turn in _turns(order, draft, 1) if turn[0] not in command.everyone)
    if order.current in command.everyone and (turn := next(stays, None)):
        return _with_turn(moved, turn, order, draft)
    return moved


def _hide(command: Initiative, order: Order, draft: Draft) -> Moved:
    """Or reveals. Those who are tied with one join again too, and so keep their order."""
    secret, ids = command.do == "hide", command.everyone
    ranks = {_placed(each, "creatures", order).rank for each in ids}
    tied = (place for place in order.places if place.rank in ranks)
    places = tuple(evolve(p, secret=secret) if p.creature in ids else p for p in tied)
    title = "Hidden from the players" if secret else "No longer hidden"
    names = ", ".join(_label(each, draft) for each in ids)
    return Moved(Move(fight=order.fight, join=places), f"{title}: {names}")


def _next(_: Initiative, order: Order, draft: Draft) -> Moved:
    if not (turn := next(_turns(order, draft, 1), None)):
        raise SettledError("do: nobody in the order is left to take a turn; end the fight")
    return _with_turn(Moved(Move(fight=order.fight)), turn, order, draft)


def _back(_: Initiative, order: Order, draft: Draft) -> Moved:
    """It takes nothing back, so going forward again does nothing twice."""
    if order.current is None:
        raise SettledError("do: the first turn has not begun")
    turn = next((each for each in _turns(order, draft, -1) if each[1] > 0), (None, 1))
    return Moved(Move(fight=order.fight, turn=turn))


def _delay(command: Initiative, order: Order, draft: Draft) -> Moved:
    own = order.place_of(order.current)
    turn = next((each for each in _turns(order, draft, 1) if each[0] != order.current), None)
    if not (own and turn):
        raise SettledError("do: only one whose turn it is can delay, and only for another")
    other = _placed(command.after or turn[0], "after", order)
    if other is own:
        raise InvalidError("after: a creature can't wait for itself")
    place = evolve(other, creature=own.creature, secret=own.secret)
    title = f"{_label(own.creature, draft)} delays until after {_label(other.creature, draft)}"
    return _with_turn(Moved(Move(fight=order.fight, join=(place,)), title), turn, order, draft)


def _end(_: Initiative, order: Order, draft: Draft) -> Moved:
    moved = Moved(Move(fight=order.fight, ends=True), f"{order.name} is over")
    for creature in filter(None, (_sheet(place.creature, draft) for place in order.places)):
        if trouble := _trouble(creature, draft):
            moved.steps.append(Step("initiative", f"{creature.label} is {trouble}", "warning"))
    moved.steps += _no_longer_hidden([place.creature for place in order.places], order, draft)
    if targets := those_who_need_a_breather(draft):
        event_id = _unused(f"breather:{order.fight}", draft) or ""
        moved.event = {"type": "rest", "id": event_id, "kind": "breather", "targets": targets}
        moved.move = evolve(moved.move, event=event_id)
    return moved


_DOING: dict[str, Callable[[Initiative, Order, Draft], Moved]] = {
    "join": _join,
    "leave": _leave,
    "next": _next,
    "back": _back,
    "delay": _delay,
    "hide": _hide,
    "reveal": _hide,
    "end": _end,
}


def _turns(order: Order, draft: Draft, step: int) -> Iterator[tuple[str, int]]:
    """One round's worth from now, forward or back. The dead and the removed have none."""
    ids = [place.creature for place in order.places]
    start = ids.index(order.current) if order.current else -1
    for far in range(1, len(ids) + 1):
        rounds, at = divmod(start + far * step, len(ids))
        if (sheet := _sheet(ids[at], draft)) and not sheet.removed and sheet.state != "dead":
            yield ids[at], order.round + rounds


def _with_turn(moved: Moved, turn: tuple[str, int], order: Order, draft: Draft) -> Moved:
    creature_id, number = turn
    event_id = _unused(f"turn:{order.fight}:{number}:{creature_id[-200:]}", draft)
    moved.move = evolve(moved.move, turn=turn, event=event_id)
    if event_id:
        secret = _placed(creature_id, "creatures", order).secret
        moved.event = {"type": "turn", "id": event_id, "target": {"id": creature_id}}
        moved.event |= {"round": number, "secret": secret}
    return moved


def _unused(stem: str, draft: Draft) -> str | None:
    """None if that event has been played. One that was undone is played anew."""
    log = draft.timelines.log
    for again in count():
        if not log.body(event_id := f"{stem}:{again}" if again else stem):
            break
        if stem.startswith("turn:") and log.record_of(event_id).remains:
            return None
    return event_id


def _no_longer_hidden(leaving: list[str], order: Order, draft: Draft) -> Iterator[Step]:
    for place in order.places:
        if place.secret and place.creature in leaving:
            text = f"{_label(place.creature, draft)} is no longer hidden; use Secret for its rolls"
            yield Step("initiative", text, "warning")


def _trouble(creature: Creature, draft: Draft) -> str:
    """What the end of a fight does not settle."""
    if creature.hp is None or creature.state == "dead" or creature.removed:
        return ""
    rules = draft.pack.rules_for(creature)
    if is_dying(creature, vitals_of(creature, rules), rules):
        return "still dying"
    if any(effect.ongoing and not effect.rounds for effect in creature.effects):
        return "still losing hit points each turn"
    return "down, and regenerates" if creature.regeneration and creature.state in DOWN else ""


def _sheet(creature_id: str, draft: Draft) -> Creature | None:
    sheet = draft.timelines.sheet(creature_id)
    return sheet and draft.under_traits(sheet)[0]


def _label(creature_id: str, draft: Draft) -> str:
    return sheet.label if (sheet := _sheet(creature_id, draft)) else creature_id


def _known(creature_id: str, key: str, draft: Draft) -> Creature:
    if not (sheet := _sheet(creature_id, draft)) or sheet.removed:
        raise NotFoundError(f"{key}: this table has no creature {quoted(creature_id)}")
    return sheet


def _placed(creature_id: str, key: str, order: Order) -> Place:
    if not (place := order.place_of(creature_id)):
        raise NotFoundError(f"{key}: {quoted(creature_id)} is not in the order")
    return place
