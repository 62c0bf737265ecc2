"""What is declared in chat, from the command until its dice have been thrown."""

import time

from attrs import define, evolve, field

from vtt_bridge.errors import InvalidError
from vtt_bridge.planarally.chat import Chat, Thrown, Typed
from vtt_bridge.planarally.commands import Command, MistypedError
from vtt_bridge.planarally.counters import Counters
from vtt_bridge.planarally.lines import Lines, Rolls
from vtt_bridge.planarally.link import Link, RefusedError
from vtt_bridge.planarally.memory import Declared, Memory
from vtt_bridge.planarally.parties import Parties
from vtt_bridge.planarally.parts import open_saves
from vtt_bridge.planarally.sending import Sending, takes_a_d20
from vtt_bridge.planarally.tray import faces_in

SECONDS_TO_THROW = 120
SECONDS_TO_CONTINUE = 300
SECONDS_OF_A_STRAY_D20 = 30


@define
class Declarations:
    chat: Chat
    link: Link
    parties: Parties
    lines: Lines
    counters: Counters
    sending: Sending
    memory: Memory
    _stray_d20: tuple[str, float] = field(default=("", 0.0), init=False)

    async def declare(self, typed: Typed, command: Command) -> None:
        if self.memory.unthrown.pop(typed.author, None):
            await self.chat.say(f"{typed.author}: your last declaration is dropped, unthrown.")
        read = {"save": self._save, "continue": self._rest}.get(command.verb, self._rolls)
        declared = await read(typed, command)
        if self.memory.lacking and _is_in_place_of(declared, self.memory.lacking):
            self.memory.lacking = None
        if declared.is_an_area:
            names = ", ".join(each.label for each in declared.targets if not each.is_hidden)
            await self.chat.say(f"Of the PCs and the initiative list, the area catches {names}.")
        if wanted := declared.dice_wanted:
            await self.sending.creatures(declared)  # refused now, rather than after the throw
            self.memory.unthrown[typed.author] = declared
            dice = f"{wanted}d{declared.sides}"
            return await self.chat.say(f"{typed.author}, throw {dice} in the dice tray.")
        await self.sending.queue(declared)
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
        if thrown.is_secret and declared.rolls.events[0]["type"] == "save":
            raise InvalidError(
                "That roll was not used, as its card would show it. Share it with all."
            )
        declared.faces += faces
        declared.is_secret |= thrown.is_secret
        if len(faces) == wanted:
            try:
                await self.sending.queue(declared)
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
        await self.sending.queue(self.memory.lacking)
        self.memory.lacking = None

    async def _rolls(self, typed: Typed, command: Command) -> Declared:
        if command.verb == "count":
            rolls = Rolls([await self.counters.edit(typed, command)], None)
        else:
            rolls = await self.lines.rolls_of(typed, command)
        targets, is_an_area = await self.parties.targets_of(typed, command)
        if not command.actor and rolls.events[0]["type"] == "attack" and rolls.actor in targets:
            raise MistypedError("It is that token's own turn. Name its target:", "attack")
        wanted = sum(map(takes_a_d20, rolls.events)) if command.verb == "throw" else 0
        return Declared(
            typed=typed, rolls=rolls, targets=targets, is_an_area=is_an_area, dice_wanted=wanted
        )

    async def _rest(self, typed: Typed, command: Command) -> Declared:
        """Of a full attack whose target fell, with any d20s that were thrown for it."""
        rest = self.memory.unrolled.get(typed.author)
        is_recent = rest and time.monotonic() - rest.at < SECONDS_TO_CONTINUE
        if not (rest and is_recent and rest.typed.order.turn in (None, typed.order.turn)):
            raise InvalidError(f"{typed.author}: you have no attack to continue in this turn.")
        return evolve(rest, typed=typed, targets=[await self.parties.target_of(command)])

    async def _save(self, typed: Typed, command: Command) -> Declared:
        token = await self.parties.target_of(command)
        for outcome in (await self.link.query("table"))["waiting"]:
            for part in open_saves(outcome):
                if part["target"] == token.creature_id:
                    answer = {"type": "save", "of": outcome["event"]["id"], "part": part["target"]}
                    rolls, sides = Rolls([answer], None), part["save"].get("sides", 20)
                    return Declared(
                        typed=typed, rolls=rolls, targets=[token], dice_wanted=1, sides=sides
                    )
        raise InvalidError(f"{token.label} has no save to roll.")

    def _has_just_thrown(self, author: str) -> bool:
        thrower, at = self._stray_d20
        return thrower == author and time.monotonic() - at < SECONDS_OF_A_STRAY_D20


def _is_in_place_of(new: Declared, old: Declared) -> bool:
    """Whoever typed it again, !retry must not play it a second time."""
    same = [
        (each.targets[0].uuid, rolls.actor and rolls.actor.uuid, rolls.events[0]["type"])
        for each in (new, old)
        for rolls in [each.rolls]
    ]
    return same[0] == same[1]
