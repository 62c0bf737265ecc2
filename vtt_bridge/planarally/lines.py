"""The rolls that a command means: a printed line's, or those of one of its actor's own lines.

A monster's lines are secret, so no reply lists them, and only a DM may use them.
"""

import logging
import re
from typing import NoReturn

from attrs import define, frozen

from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.planarally.chat import Chat, Typed
from vtt_bridge.planarally.commands import Command, MistypedError
from vtt_bridge.planarally.custom_data import is_a_players
from vtt_bridge.planarally.link import Link, RefusedError
from vtt_bridge.planarally.parties import Parties
from vtt_bridge.planarally.sheet import typed_lines
from vtt_bridge.planarally.tokens import Token
from vtt_bridge.protocol.frames import Message
from vtt_bridge.schema.bounds import LONGEST_TEXT

# The word that settles what kind of line follows.
_KINDS = {"damage": "damage ", "heal": "heal ", "effect": "effect ", "aid": "first aid "}
# The kinds of its own lines that a command may name. The others may name any.
_SUITED = {"damage": ("Damage",), "heal": ("Heal",), "effect": (), "aid": ()}
# As a line, "power attack 3" would be 3 damage that needs no roll.
_ONLY_A_MODIFIER = re.compile(r"(?i)(?:power attack|flank(?:ing)?|charg(?:e|ing))[ +\-\d]*")

_log = logging.getLogger(__name__)


@frozen
class Rolls:
    events: list[Message]
    actor: Token | None
    are_secret: bool = False  # they are a monster's own


@define
class Lines:
    chat: Chat
    link: Link
    parties: Parties

    async def rolls_of(self, typed: Typed, command: Command) -> Rolls:
        """`Glock 17` is a weapon's name to `!attack`, and `1 fire` is no fireball to `!damage`."""
        actor = await self.parties.actor_of(typed, command)
        if actor and not command.line:
            return await self._usual(actor, typed)
        if (
            actor
            and command.verb not in _KINDS
            and (own := await self._named(actor, typed, command))
        ):
            return own
        if command.verb not in _KINDS and _ONLY_A_MODIFIER.fullmatch(command.line):
            raise MistypedError(
                "Give a charge first, with !effect. Flanking and Power Attack go with a token's own"
                " lines. Without those, type the line with its final numbers:",
                "line",
            )
        try:
            answer = await self.link.query("line", line=_KINDS.get(command.verb, "") + command.line)
        except RefusedError as refusal:
            return await self._named_after_all(actor, typed, command, str(refusal))
        if len(routines := answer["routines"]) > 1:
            choice = " or ".join(routine["text"] for routine in routines)
            raise InvalidError(f"Which do you mean: {choice}? Send it again with just that.")
        return Rolls([_as_heard(roll, typed) for roll in routines[0]["attacks"]], actor)

    async def _usual(self, actor: Token, typed: Typed) -> Rolls:
        if not self.parties.may_use_the_lines_of(actor, typed):
            raise InvalidError(f"Only a DM can use the lines of {actor.label}.")
        answer = await self._options(actor)
        usual = next((each for each in answer["actions"] if each.get("usual")), None)
        # A swarm has only damage, but a fireball or a cure is nobody's plain attack.
        is_plain = usual and (usual["verb"], usual["several"]) in (
            ("Attack", "never"),
            ("Damage", "may"),
        )
        if usual and is_plain and not answer["faults"]:
            return Rolls(usual["attacks"], actor, not _has_open_lines(actor))
        if not (usual or answer["faults"]):
            raise MistypedError(
                f"{actor.label} has no attack lines. Give it some with !stats, or type one:", "line"
            )
        self._ask_which(actor, typed, "Say which, after a colon.", answer)

    async def _named(self, actor: Token, typed: Typed, command: Command) -> Rolls | None:
        if not (_may_be_a_name(command.line) and self.parties.may_use_the_lines_of(actor, typed)):
            return None
        answer, suited = await self._options(actor, command.line), _SUITED.get(command.verb)
        found = [each for each in answer["actions"] if suited is None or each["verb"] in suited]
        if len(found) > 1:
            problem = f"{quoted(command.line)} could mean more than one line, so say which."
            self._ask_which(actor, typed, problem, answer | {"actions": found})
        return Rolls(found[0]["attacks"], actor, not _has_open_lines(actor)) if found else None

    async def _named_after_all(
        self, actor: Token | None, typed: Typed, command: Command, why_not_a_line: str
    ) -> Rolls:
        if _SUITED.get(command.verb) != () and _may_be_a_name(command.line):
            actor = actor or await self.parties.whose_turn_it_is(typed)
            if actor and (own := await self._named(actor, typed, command)):
                return own
            if actor and self.parties.may_use_the_lines_of(actor, typed):
                answer = await self._options(actor)
                if answer["actions"] or answer["faults"]:
                    problem = f"No line for !{command.verb} is called {quoted(command.line)}."
                    self._ask_which(actor, typed, problem, answer)
        form = "line" if command.verb in ("attack", "throw", "use") else command.verb
        raise MistypedError(f"{why_not_a_line} For example:", form)

    async def _options(self, actor: Token, name: str = "") -> Message:
        """Lines that can't be read are not on its sheet, and the table says what is wrong."""
        lines = (await self.parties.sheet_of(actor)).get("attacks") or typed_lines(actor)
        return await self.link.query("actions", lines=lines, name=name)

    def _ask_which(self, actor: Token, typed: Typed, problem: str, options: Message) -> NoReturn:
        texts = "; ".join(each["text"] for each in options["actions"])
        told = [f"{actor.label} has: {texts}."] * bool(texts) + options["faults"]
        if not (_has_open_lines(actor) or (typed.among_dms and self.chat.is_private)):
            _log.warning("%s", " ".join([problem, *told]))
            told = [f"The GM's log lists the lines of {actor.label}."]
        raise InvalidError(" ".join([problem, *told]))


def _has_open_lines(token: Token) -> bool:
    return is_a_players(token) and bool(typed_lines(token))


def _may_be_a_name(text: str) -> bool:
    return len(text) <= LONGEST_TEXT and "(" not in text and any(map(str.isalpha, text))


def _as_heard(roll: Message, typed: Typed) -> Message:
    """An effect that the players have just seen typed is no secret, even on a monster."""
    is_news = roll["type"] == "effect" and not (typed.among_dms or roll.get("ends"))
    return roll | {"visible": True} if is_news else roll
