"""Who acts in a declaration, and on whom.

The writer's name is only claimed. Going by it prevents accidents, and guards no hidden token.
"""

import logging

from attrs import define

from vtt_bridge.errors import InvalidError
from vtt_bridge.planarally.areas import Areas, is_the_area
from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.chat import Typed
from vtt_bridge.planarally.commands import NEED_AN_ACTOR, Command, MistypedError
from vtt_bridge.planarally.names import is_a_name, token_called, tokens_called
from vtt_bridge.planarally.sheet import SheetError
from vtt_bridge.planarally.stats import Stats
from vtt_bridge.planarally.tokens import Token
from vtt_bridge.protocol.frames import Message

_log = logging.getLogger(__name__)


@define
class Parties:
    board: Board
    stats: Stats
    areas: Areas

    async def actor_of(self, typed: Typed, command: Command) -> Token | None:
        if command.actor:
            return token_called(command.actor, await self.board.tokens())
        if command.verb not in NEED_AN_ACTOR:
            return None
        if actor := await self.whose_turn_it_is(typed):
            return actor
        # The same words whatever the reason, as the turn may be a hidden token's.
        raise MistypedError(
            "It is not the turn of a token of yours. Move the list on, or say who acts:", "attack"
        )

    async def whose_turn_it_is(self, typed: Typed) -> Token | None:
        """If it is the writer's to play. A DM who has forgotten to move on must not play a PC."""
        order = typed.order
        if not order.turn:
            return None
        is_a_dm = self.board.people.is_dm(typed.author)
        own = [
            token
            for token in await self.board.members(order.turn.entry)
            if (not token.has_a_player if is_a_dm else token.is_owned_by(typed.author))
        ]
        seen = [token for token in own if not token.is_hidden]
        if own and not seen:
            _log.warning("%s is hidden from the players. Roll in the console.", own[0].label)
        if len(standing := [each for each in seen if not each.shape["is_defeated"]] or seen) > 1:
            names = " or ".join(sorted(token.label for token in standing))
            raise MistypedError(f"Which of them acts: {names}? Say it like this:", "attack")
        return next(iter(standing), None)

    def may_use_the_lines_of(self, actor: Token, typed: Typed) -> bool:
        return actor.has_a_player or typed.among_dms or self.board.people.is_dm(typed.author)

    async def targets_of(self, typed: Typed, command: Command) -> tuple[list[Token], bool]:
        """And whether they are an area's."""
        tokens = await self.board.tokens()
        if is_the_area(command.target) and not is_a_name(command.target, tokens):
            return await self.areas.caught_by(command.target, typed.author), True
        return tokens_called(command.target, tokens), False

    async def target_of(self, command: Command) -> Token:
        return token_called(command.target, await self.board.tokens())

    async def sheet_of(self, named: Token) -> Message:
        """As it stands now. Only an area catches a token that is hidden already."""
        token = await self.board.find(named.uuid)
        name = "A token" if named.is_hidden else named.label
        if not token or (token.is_hidden and not named.is_hidden):
            raise InvalidError(f"{name} is no longer in sight.")
        try:
            return await self.stats.sheet(token)
        except SheetError as error:
            _log.warning("%s cannot be read: %s.", token.label, error)
            raise InvalidError(
                f"The numbers of {name} cannot be read. The GM's log says why."
            ) from None
