"""Attacks, damage, healing and saves that are declared in chat, on their way to the table."""

import json
import logging
import time

from attrs import define, field

from vtt_bridge.errors import InvalidError
from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.chat import Chat, Thrown, Typed
from vtt_bridge.planarally.commands import Command, MistypedError
from vtt_bridge.planarally.link import Link, RefusedError
from vtt_bridge.planarally.memory import Declared, Memory
from vtt_bridge.planarally.names import token_called
from vtt_bridge.planarally.parts import open_saves
from vtt_bridge.planarally.progress import Progress
from vtt_bridge.planarally.sheet import SheetError, name_of
from vtt_bridge.planarally.stats import Stats
from vtt_bridge.planarally.tokens import Token, uuid_of
from vtt_bridge.planarally.tray import faces_in
from vtt_bridge.protocol.frames import LARGEST_FRAME, Message

SECONDS_TO_THROW = 120
SECONDS_OF_A_STRAY_D20 = 30

_log = logging.getLogger(__name__)


@define
class Declarations:
    board: Board
    chat: Chat
    link: Link
    stats: Stats
    progress: Progress
    memory: Memory
    _stray_d20: tuple[str, float] = field(default=("", 0.0), init=False)

    async def declare(self, typed: Typed, command: Command) -> None:
        if self.memory.unthrown.pop(typed.author, None):
            await self.chat.say(f"{typed.author}: your last declaration is dropped, unthrown.")
        tokens = await self.board.tokens()
        actor = token_called(command.actor, tokens) if command.actor else None
        target = token_called(command.target, tokens)
        if command.verb == "save":
            answer, sides = await self._answer_to_the_save_of(target)
            messages, wanted = [answer], 1
        else:
            messages, sides = await self._rolls(command), 20
            wanted = sum(map(_takes_a_d20, messages)) if command.verb == "throw" else 0
        declared = Declared(
            typed=typed,
            messages=messages,
            target=target,
            actor=actor,
            dice_wanted=wanted,
            sides=sides,
        )
        if self.memory.lacking and _is_in_place_of(declared, self.memory.lacking):
            self.memory.lacking = None
        if wanted:
            await self._creatures(declared)  # refused now, rather than after the throw
            self.memory.unthrown[typed.author] = declared
            return await self.chat.say(f"{typed.author}, throw {wanted}d{sides} in the dice tray.")
        await self._queue(declared)
        if command.verb == "attack" and self._has_just_thrown(typed.author):
            self._stray_d20 = "", 0.0
            await self.chat.say(
                "The bridge rolls this one. To throw your own d20, type !throw first."
            )

    async def take_dice(self, thrown: Thrown) -> None:
        """A roll names no purpose, so it is used only if its player has said what it is for."""
        declared = self.memory.unthrown.get(thrown.author)
        if not declared:
            if not thrown.is_secret and faces_in(thrown.roll):
                self._stray_d20 = thrown.author, time.monotonic()
            return
        faces = faces_in(thrown.roll, declared.sides)
        wanted = declared.dice_wanted - len(declared.faces)
        if not 0 < len(faces) <= wanted:  # PlanarAlly reads a bare "d20" as no dice at all
            dice = f"{wanted}d{declared.sides}"
            raise InvalidError(f"That roll was not used. Throw just {dice}, typed like that.")
        if thrown.is_secret and declared.messages[0]["type"] == "save":
            raise InvalidError(
                "That roll was not used, as its card would show it. Share it with all."
            )
        declared.faces += faces
        declared.is_secret |= thrown.is_secret
        if len(faces) == wanted:
            try:
                await self._queue(declared)
            except (InvalidError, RefusedError):
                del self.memory.unthrown[thrown.author]
                raise
            del self.memory.unthrown[thrown.author]  # but not if a connection was lost

    async def drop_the_unthrown(self) -> None:
        for author, declared in list(self.memory.unthrown.items()):
            if len(declared.faces) == declared.dice_wanted:
                del self.memory.unthrown[author]
                await self.chat.say(f"{declared.typed.caption} was cut off, and not played.")
            elif time.monotonic() - declared.at > SECONDS_TO_THROW:
                del self.memory.unthrown[author]
                die = f"d{declared.sides}"
                await self.chat.say(f"{author}: no {die} came, so your declaration is dropped.")

    async def retry(self) -> None:
        """With the d20s that were thrown for it, and its tokens as they now stand."""
        if not self.memory.lacking:
            raise InvalidError("No declaration is waiting for a missing number.")
        await self._queue(self.memory.lacking)
        self.memory.lacking = None

    async def send(self, message: Message) -> None:
        """Cards come with its outcomes. If there are none, the players are told why."""
        try:
            await self.link.ask(message)
        except RefusedError as refusal:
            self.memory.unanswered = None
            if refusal.missing:
                return await self._ask_for(refusal.missing)
            _log.warning("The bridge refused a declaration: %s", refusal)
            await self.chat.say(f"That was not played. {refusal}")
        self.memory.unanswered = None

    async def _ask_for(self, missing: Message) -> None:
        """That a Fortitude is needed would tell the players that a threshold was reached."""
        if earlier := self.memory.lacking:  # !retry must leave no doubt of what it plays
            await self.chat.say(f"{earlier.typed.caption} was never played, and is dropped.")
        self.memory.lacking = self.memory.last_sent
        need = f"That was not played: {missing['text']}."
        cure = "Click its name in the console, and choose Edit…"
        _log.warning("%s %s. Then type !retry in chat.", need, cure)
        token = self.board.last_seen.get(uuid_of(missing["creature"]) or "")
        if token and self.chat.is_private:
            stats = f"!stats {token.label}: {name_of(missing['key'])}"
            await self.chat.say(need, f"Type {stats} and the number, and then !retry.")
        else:
            await self.chat.say(
                "That was not played: a token lacks a number, which the GM's window names.",
                "Once the GM has filled it in, type !retry.",
            )

    async def _rolls(self, command: Command) -> list[Message]:
        kind = f"{command.verb} " if command.verb in ("damage", "heal") else ""
        try:
            routines = (await self.link.query("line", line=kind + command.line))["routines"]
        except RefusedError as refusal:
            raise MistypedError(f"{refusal} For example:", command.verb) from None
        if len(routines) > 1:
            choice = " or ".join(routine["text"] for routine in routines)
            raise InvalidError(f"Which do you mean: {choice}? Send it again with just that.")
        return list(routines[0]["attacks"])

    async def _queue(self, declared: Declared) -> None:
        typed, faces = declared.typed, iter(declared.faces)
        context = await self._creatures(declared)
        context |= {"secret": declared.is_secret, "round": self.board.initiative.round}
        if len(declared.messages) > 1:
            context["group"] = typed.event_id
        rolls = [each | {"id": typed.roll_id(n)} for n, each in enumerate(declared.messages)]
        if rolls[0]["type"] == "save":
            message = rolls[0] | {"roll": next(faces)}
        else:
            for roll in rolls:
                roll |= context
                if _takes_a_d20(roll):
                    roll["rolled"] = {"attack": next(faces, None)}
            message = {"type": "batch", "id": typed.event_id, "events": rolls}
        if len(json.dumps(message)) > LARGEST_FRAME:  # the table would hang up, at every try
            raise InvalidError("That is too much to play at once. Send it in parts.")
        self.memory.last_sent, self.memory.unanswered = declared, message

    async def _creatures(self, declared: Declared) -> Message:
        target = await self._sheet(declared.target)
        if "hp" not in target:
            raise InvalidError(
                f"{declared.target.label} has no HP tracker. Give it one, or !stats."
            )
        return {"target": target, "attacker": declared.actor and await self._sheet(declared.actor)}

    async def _sheet(self, named: Token) -> Message:
        token = await self.board.find(named.uuid)
        if not token or token.is_hidden:
            raise InvalidError(f"{named.label} is no longer in sight.")
        try:
            return await self.stats.sheet(token) | {"seq": self.progress.seq}
        except SheetError as error:
            _log.warning("%s cannot be read: %s.", token.label, error)
            raise InvalidError(
                f"The numbers of {token.label} cannot be read. The GM's window says why."
            ) from None

    async def _answer_to_the_save_of(self, token: Token) -> tuple[Message, int]:
        """With the sides of its die."""
        for outcome in (await self.link.query("table"))["waiting"]:
            for part in open_saves(outcome):
                if part["target"] == token.creature_id:
                    answer = {"type": "save", "of": outcome["event"]["id"], "part": part["target"]}
                    return answer, part["save"].get("sides", 20)
        raise InvalidError(f"{token.label} has no save to roll.")

    def _has_just_thrown(self, author: str) -> bool:
        thrower, at = self._stray_d20
        return thrower == author and time.monotonic() - at < SECONDS_OF_A_STRAY_D20


def _takes_a_d20(roll: Message) -> bool:
    return "bonus" in roll and not roll.get("coup_de_grace")


def _is_in_place_of(new: Declared, old: Declared) -> bool:
    """Whoever typed it again, !retry must not play it a second time."""
    same = [
        (each.target.uuid, each.actor and each.actor.uuid, each.messages[0]["type"])
        for each in (new, old)
    ]
    return same[0] == same[1]
