"""The initiative list's moves become turns, and its end a breather.

A token's turn is played as the list moves forward to it. The list can also land on a token in ways
that may be only tidying, as when it is sorted, reset or stepped back. That turn is played once the
token acts, or the list moves on. A turn's id is made from its fight, round and token, so the table
plays none twice.
"""

import logging
import time
from collections import deque

from attrs import define, evolve, field

from vtt_bridge.errors import quoted
from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.chat import Chat, Heard
from vtt_bridge.planarally.fight import Fight
from vtt_bridge.planarally.link import Link, RefusedError
from vtt_bridge.planarally.order import Move, Order, Turn
from vtt_bridge.planarally.progress import Progress
from vtt_bridge.planarally.sheet import SheetError, has_hit_points
from vtt_bridge.planarally.stats import Stats
from vtt_bridge.planarally.tokens import Token
from vtt_bridge.protocol.frames import Message

TURN = "planarally:turn:"
SECONDS_TO_SWITCH_ON_AGAIN = 10

_CAUGHT_UP = "The bridge has caught up on the turns that began while it was away."
_MISSED = (
    "The bridge missed more than a round, and has played only the present turn. Any regeneration,"
    " bleeding or roll to stabilise in the others is left to the GM."
)
_REWOUND = (
    "The list has gone back to turns that were played, and none is played twice. If this is a new"
    " fight, press the list's reset button."
)
_NOT_PLAYED = "A turn was not played. The GM's log says what to fill in before the list moves on."
_CONSOLES = (
    "The console is keeping an initiative order, so this list's turns are not played. To play"
    " them, end the fight in the console."
)

_log = logging.getLogger(__name__)


@define
class Turns:
    board: Board
    chat: Chat
    link: Link
    stats: Stats
    progress: Progress
    _played: set[str] = field(factory=set, init=False)  # only to spare the table the repeats
    _said: set[object] = field(factory=set, init=False)

    @property
    def waits_to_end_a_fight(self) -> bool:
        """A DM also presses INI twice just to open the list's window, which must end no spell."""
        match [*self.chat.heard]:
            case [Move(kind="switch off") as move] if not self._is_on_again(move):
                return time.monotonic() - move.at < SECONDS_TO_SWITCH_ON_AGAIN
        return False

    async def follow(self, move: Move) -> None:
        fight, order = self._fight_at(move.after), move.after
        is_under_way = fight and fight.is_under_way
        if move.kind in ("reset", "switch off", "wipe"):
            self._said.clear()
        match move.kind:
            case "next turn" | "next round" if is_under_way or move.kind == "next turn":
                await self._play(order, _turns_of(move, fight))
            case "removal" if is_under_way and order.turn:
                await self._play(order, [order.turn])
            case "gap":
                await self._resume(order)
            case "reset" if fight:
                fight.reset(order)
            case "switch off" if self._is_on_again(move):
                pass
            case "switch off" | "wipe" if fight:
                await self._end(fight, order)
            case "arrival" if fight:
                await self._catch_up(fight, order)
            case "arrival" if order.is_active and (order.index or order.round > 1):
                _log.warning(
                    "This map's initiative list is running. Its past turns are not played."
                )
        await self.progress.save()

    def is_over(self, order: Order) -> bool:
        fight = self._fight_at(order)
        return bool(fight and fight.state == "over" and not order.is_active)

    async def context_of(self, actor: Token | None, order: Order) -> Message:
        """The keys that place an event in the fight. Its actor's turn has to come first."""
        fight = self._fight_at(order)
        if not (order.is_active or (fight and fight.state == "on")):
            return {}
        if not order.entries or await self._is_left_to_the_console():
            return {"round": _counted(order.round)}
        if actor and order.turn and self.board.is_of(order.turn.entry, actor):
            await self._play_in_order(order, [order.turn])
        return {"encounter": (await self._fight_for(order)).name, "round": _counted(order.round)}

    async def _catch_up(self, fight: Fight, order: Order) -> None:
        if not order.entries or (fight.was_active and not order.is_active):
            await self._end(fight, order)
        elif not fight.is_that_of(order):
            fight.set_aside()
        elif fight.is_under_way and order.round < fight.round:
            await self._say_once(_REWOUND, fight.id, fight.round)
        elif fight.is_under_way and (missed := fight.missed_until(order)):
            if len(missed) > len(order.entries):
                await self._resume(order)
            elif await self._play(order, missed):
                await self.chat.say(_CAUGHT_UP)

    async def _resume(self, order: Order) -> None:
        """After so long, the GM may have played the turns by hand."""
        if order.turn and await self._play(order, [order.turn]):
            _log.warning("%s", _MISSED)
            await self.chat.say(_MISSED)

    async def _play(self, order: Order, turns: list[Turn]) -> bool:
        """Whether this list is the one that counts."""
        if await self._is_left_to_the_console():
            self.progress.fights.pop(str(order.place), None)
            await self._say_once(_CONSOLES)
            return False
        await self._play_in_order(order, turns)
        return True

    async def _play_in_order(self, order: Order, turns: list[Turn]) -> None:
        fight = await self._fight_for(order)
        if fight.is_under_way and order.round < fight.round - 1:
            await self._say_once(_REWOUND, fight.id, fight.round)
        for turn in turns:
            for token in await self.board.members(turn.entry):
                await self._play_one(fight, turn.round, token)
        fight.reach(order)

    async def _play_one(self, fight: Fight, round_: int, token: Token) -> None:
        turn_id = f"{TURN}{fight.id}:{round_}:{token.uuid}"
        if turn_id in self._played or not has_hit_points(token):
            return
        turn = {"type": "turn", "id": turn_id, "encounter": fight.name, "round": _counted(round_)}
        try:
            target = await self.stats.sheet(token) | {"seq": self.progress.seq}
            await self.link.ask(turn | {"target": target, "secret": token.is_hidden})
            self._played.add(turn_id)
        except (SheetError, RefusedError) as error:
            _log.warning("The turn of %s was not played: %s", token.label, error)
            if not token.is_hidden:
                await self._say_once(_NOT_PLAYED, fight.id, token.uuid)

    async def _end(self, fight: Fight, order: Order) -> None:
        """One that is only switched off is kept, as it may be switched on again."""
        if fight.entry and fight.state != "over":
            _log.info("The fight %s is over.", quoted(fight.name))
            own_id = f"planarally:breather:{fight.id}:{fight.round}:{fight.entry}"
            breather = {"type": "rest", "id": own_id, "kind": "breather", "encounter": fight.name}
            try:
                await self.link.ask(breather)
            except RefusedError as refusal:
                if refusal.code != "not_found":  # nobody is there to take it
                    _log.warning("End its short effects in the console: %s", refusal)
        if order.entries and fight.state != "set aside":
            fight.state = "over"
        else:
            del self.progress.fights[str(order.place)]

    async def _fight_for(self, order: Order) -> Fight:
        fight = self._fight_at(order)
        if fight and fight.state == "over" and fight.is_that_of(order):
            fight.state, fight.was_active = "on", order.is_active
        if not (fight and fight.state == "on"):
            answer = await self.link.query(
                "encounter", name=self.board.maps.get(order.place or 0, "")
            )
            fight = Fight(name=answer["encounter"], values=order.values)
            self.progress.fights[str(order.place)] = fight
            await self.progress.save()  # or a restart would play its turns again, under a new id
            _log.info("The fight %s begins.", quoted(fight.name))
        return fight

    def _fight_at(self, order: Order) -> Fight | None:
        return self.progress.fights.get(str(order.place))

    def _is_on_again(self, move: Move) -> bool:
        now = self.board.initiative.order
        return now.is_active and now.place == move.after.place

    async def _is_left_to_the_console(self) -> bool:
        """With two lists, every turn would be played twice."""
        return bool((await self.link.query("table"))["order"])

    async def _say_once(self, text: str, *occasion: object) -> None:
        if (text, occasion) not in self._said:
            self._said.add((text, occasion))
            await self.chat.say(text)


def skip_a_long_gap(heard: deque[Heard]) -> None:
    """Of the moves that have waited for the table, up to a round's worth are played."""
    forward = [each for each in heard if isinstance(each, Move) and each.is_forward]
    if forward and len(forward) > len((last := forward[-1]).after.entries):
        for move in forward[:-1]:
            heard.remove(move)
        heard[heard.index(last)] = evolve(last, kind="gap")


def _turns_of(move: Move, fight: Fight | None) -> list[Turn]:
    """The one that is left may still be owed, unless the list was only stepped back to it."""
    before, after = move.before, move.after
    is_owed = before.round >= (fight.round if fight and fight.is_under_way else after.round)
    left = [before.turn] if before.turn and is_owed else []
    return left + after.turns_after(before.round, before.index)


def _counted(round_: int) -> int | None:
    """The list can be stepped back past its first round."""
    return round_ if round_ >= 0 else None
