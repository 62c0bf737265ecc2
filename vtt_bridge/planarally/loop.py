"""Play, for as long as both connections last. One thing is done at a time, so none can race."""

import logging

from attrs import evolve

from vtt_bridge.errors import InvalidError
from vtt_bridge.planarally.areas import Areas
from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.chat import Chat, Heard, Thrown, Typed
from vtt_bridge.planarally.commands import FORMS, MistypedError, read_command
from vtt_bridge.planarally.counters import Counters
from vtt_bridge.planarally.declarations import Declarations
from vtt_bridge.planarally.edits import Edits
from vtt_bridge.planarally.effects import Effects
from vtt_bridge.planarally.exposure import Exposure
from vtt_bridge.planarally.game import GameLostError
from vtt_bridge.planarally.lines import Lines
from vtt_bridge.planarally.link import Link, RefusedError, TableLostError
from vtt_bridge.planarally.memory import Memory
from vtt_bridge.planarally.order import Move
from vtt_bridge.planarally.outcomes import Outcomes
from vtt_bridge.planarally.parties import Parties
from vtt_bridge.planarally.preparation import Preparation
from vtt_bridge.planarally.progress import Progress
from vtt_bridge.planarally.sending import Sending
from vtt_bridge.planarally.stats import Stats
from vtt_bridge.planarally.turns import Turns
from vtt_bridge.planarally.unfinished import unfinished

_HELP = (
    "Declare with the names of your tokens. On a token's own turn, its target is enough, as in"
    " !attack Ogre. With !throw and !save, you throw the d20 yourself."
)

_log = logging.getLogger(__name__)


class Loop:
    def __init__(
        self, board: Board, chat: Chat, link: Link, areas: Areas, progress: Progress, memory: Memory
    ):
        self._board, self._chat, self._seat, self._memory = board, chat, link, memory
        self._progress = progress
        stats = Stats(board, link)
        parties = Parties(board, stats, areas)
        self._exposure = Exposure(board, chat, stats, memory)
        self._effects = Effects(board, chat, link)
        self._edits = Edits(board, link, stats, self._exposure, self._effects, memory)
        self._preparation = Preparation(board, chat, link, stats, self._exposure)
        self._outcomes = Outcomes(board, chat, link, stats, progress, memory)
        self._turns = Turns(board, chat, link, stats, progress)
        self._sending = Sending(board, chat, link, parties, self._turns, progress, memory)
        lines = Lines(chat, link, parties)
        self._counters = Counters(chat, link, parties)
        self._declarations = Declarations(
            chat, link, parties, lines, self._counters, self._sending, memory
        )

    async def look_over_the_game(self) -> None:
        if not self._progress.has_seen_every_map:
            await self._exposure.hide_on_every_map()
            self._progress.has_seen_every_map = True
        await self._preparation.check_this_map()

    async def do_the_next_thing(self) -> bool:
        """Whether there was one. Tokens are brought up to date before anything reads them."""
        self._board.game.check()
        self._seat.check()
        self._progress.unfinished = unfinished(self._memory)
        await self._progress.save()
        if self._seat.outcomes:
            await self._outcomes.apply(self._seat.outcomes.popleft())
        elif self._memory.unanswered and self._memory.last_sent:
            await self._sending.send(self._memory.unanswered, self._memory.last_sent)
        elif self._memory.remarks:
            await self._chat.say(self._memory.remarks.popleft())
        elif self._memory.removed:
            fight = await self._turns.context_of(None, self._board.initiative.order)
            await self._effects.end(self._memory.removed[0], fight)
            self._memory.removed.popleft()
        elif self._board.people.here not in self._memory.maps_seen:
            await self._exposure.hide_on_this_map()
        elif self._board.touched:
            await self._edits.report()
        elif self._chat.heard and not self._turns.waits_to_end_a_fight:
            await self._answer(self._chat.heard[0])
            self._chat.heard.popleft()  # only now: if the table is lost, it is still owed a reply
        elif self._board.may_have_left_the_gm:  # edits are heard only on their own map
            await self._board.follow(self._board.game.address.creator)
        elif self._chat.has_overflowed:
            self._chat.has_overflowed = False
            await self._chat.say("Too much came at once. A command without a reply was not played.")
        else:
            await self._declarations.drop_the_unthrown()
            await self._exposure.warn_in_chat()
            return False
        return True

    async def _answer(self, heard: Heard) -> None:
        try:
            if isinstance(heard, Move):
                await self._turns.follow(heard)
            elif isinstance(heard, Thrown):
                await self._declarations.take_dice(heard)
            else:
                await self._obey(heard)
        except MistypedError as mistake:
            await self._chat.say(str(mistake), forms=mistake.forms)
        except (InvalidError, RefusedError) as refusal:
            await self._chat.say(str(refusal))
        except (GameLostError, TableLostError):
            raise
        except Exception as fault:  # it costs only that command
            _log.error("A command met a fault: %r", fault)
            await self._chat.say("That met a fault of the bridge's, and was not played.")

    async def _obey(self, typed: Typed) -> None:
        command = read_command(typed.text)
        if command.verb == "help":
            return await self._chat.say(_HELP, forms=tuple(FORMS.values()))
        await self._board.follow(typed.author)
        if (order := self._board.initiative.order).place != typed.order.place:
            await self._turns.follow(Move("arrival", order, order))
            typed = evolve(typed, order=order)
        if self._turns.is_over(typed.order):  # its marker is on a token, but it is nobody's turn
            typed = evolve(typed, order=evolve(typed.order, entries=()))
        match command.verb:
            case "check":
                await self._preparation.self_check(typed)
                await self._edits.report_again()
            case "stats":
                await self._preparation.give_stats(typed, command)
            case "count" if not command.line:
                await self._counters.tell(typed, command)
            case "retry":
                await self._declarations.retry()
            case _:
                await self._declarations.declare(typed, command)
