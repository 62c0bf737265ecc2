"""A declaration's way to the table, and what chat hears of any part that is not played."""

import json
import logging

from attrs import define, evolve

from vtt_bridge.errors import InvalidError
from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.chat import Chat
from vtt_bridge.planarally.link import Link, RefusedError
from vtt_bridge.planarally.memory import Declared, Memory
from vtt_bridge.planarally.parties import Parties
from vtt_bridge.planarally.progress import Progress
from vtt_bridge.planarally.sheet import name_of
from vtt_bridge.planarally.tokens import Token, uuid_of
from vtt_bridge.planarally.turns import Turns
from vtt_bridge.protocol.frames import LARGEST_FRAME, Message

_EDIT_IT = "Click its name in the console, and choose Edit…"
_GIVE_A_TRACKER = "Give its token an HP tracker"  # without one, the console does not list it

_log = logging.getLogger(__name__)


@define
class Sending:
    board: Board
    chat: Chat
    link: Link
    parties: Parties
    turns: Turns
    progress: Progress
    memory: Memory

    async def queue(self, declared: Declared) -> None:
        typed, faces = declared.typed, iter(declared.faces)
        context = await self.creatures(declared) | {"secret": declared.is_secret}
        rolls = [each | {"id": typed.roll_id(n)} for n, each in enumerate(declared.rolls.events)]
        if rolls[0]["type"] == "save":
            message = rolls[0] | {"roll": next(faces)}
        else:
            context |= await self.turns.context_of(_who_acts(declared), typed.order)
            context |= {"group": typed.event_id} if len(rolls) > 1 else {}
            for roll in rolls:
                roll |= context
                if takes_a_d20(roll):
                    roll["rolled"] = {roll["type"]: next(faces, None)}
            message = {"type": "batch", "id": typed.event_id, "events": rolls, "until_down": True}
            self.memory.unrolled.pop(typed.author, None)
        if len(json.dumps(message)) > LARGEST_FRAME:  # the table would hang up, at every try
            raise InvalidError("That is too much to play at once. Send it in parts.")
        self.memory.last_sent, self.memory.unanswered = declared, message

    async def creatures(self, declared: Declared) -> Message:
        """The keys of an event that say who is in it."""
        actor, as_of = declared.rolls.actor, {"seq": self.progress.seq}
        keys = {"attacker": actor and await self.parties.sheet_of(actor) | as_of}
        sheets = [await self.parties.sheet_of(token) | as_of for token in declared.targets]
        if bare := [sheet["name"] for sheet in sheets if "hp" not in sheet]:
            raise InvalidError(f"{bare[0]} has no HP tracker. Give it one, or !stats.")
        if len(sheets) == 1 and not declared.is_an_area:
            return keys | {"target": sheets[0]}
        each = {
            token.creature_id: {"secret": True} for token in declared.targets if token.is_hidden
        }
        return keys | {"targets": sheets, "each": each}

    async def send(self, message: Message, declared: Declared) -> None:
        """Cards come with its outcomes. If there are none, the players are told why."""
        try:
            answer = await self.link.ask(message)
        except RefusedError as refusal:
            self.memory.unanswered = None
            if refusal.missing:
                return await self._ask_for(refusal.missing, declared)
            _log.warning("The bridge refused a declaration: %s", refusal)
            may_tell = declared.rolls.are_secret or any(t.is_hidden for t in declared.targets)
            reason = "The GM's log says why." if may_tell else refusal
            await self.chat.say(f"That was not played. {reason}")
        else:
            self.memory.unanswered = None
            if answer.get("unplayed"):
                self._keep_the_rest(declared, message["events"], answer["unplayed"])

    def _keep_the_rest(self, declared: Declared, sent: list[Message], unplayed: list[str]) -> None:
        places = [at for at, event in enumerate(sent) if event["id"] in unplayed]
        events = [declared.rolls.events[at] for at in places]
        faces = [face for at in places if (face := sent[at].get("rolled", {}).get("attack"))]
        self.memory.unrolled[declared.typed.author] = evolve(
            declared, rolls=evolve(declared.rolls, events=events), dice_wanted=0, faces=faces
        )
        what = "the rest of this attack" if declared.rolls.are_secret else _in_words(events)
        self.memory.remarks.append(
            f"Not rolled: {what}. To go on against another target, type !continue and its name."
        )

    async def _ask_for(self, missing: Message, declared: Declared) -> None:
        """That a Fortitude is needed would tell the players that a threshold was reached."""
        if earlier := self.memory.lacking:  # !retry must leave no doubt of what it plays
            await self.chat.say(f"{earlier.typed.caption} was never played, and is dropped.")
        self.memory.lacking = declared
        need = f"That was not played: {missing['text']}."
        key = "hp" if missing["key"] == "max_hp" else missing["key"]  # one tracker has both
        cure = _GIVE_A_TRACKER if key == "hp" else _EDIT_IT
        _log.warning("%s %s. Then type !retry in chat.", need, cure)
        token = self.board.last_seen.get(uuid_of(missing["creature"]) or "")
        if token and self.chat.is_private:
            stats = f"!stats {token.label}: {name_of(key)}"
            what = "its dice, such as 4d8+11" if key == "hp_formula" else "the number"
            await self.chat.say(need, f"Type {stats} and {what}, and then !retry.")
        else:
            await self.chat.say(
                "That was not played: a token lacks a number, which the GM's log names.",
                "Once the GM has filled it in, type !retry.",
            )


def takes_a_d20(roll: Message) -> bool:
    """An attack or first aid, whose die has the name of its type."""
    return "bonus" in roll and not roll.get("coup_de_grace")


def _who_acts(declared: Declared) -> Token | None:
    """One who is given an effect, too: or its turn, played late, would end its flanking unused."""
    is_on_one = len(declared.targets) == 1 and declared.rolls.events[0]["type"] == "effect"
    return declared.rolls.actor or (declared.targets[0] if is_on_one else None)


def _in_words(rolls: list[Message]) -> str:
    return ", ".join(
        (roll["name"] or roll["type"]) + (f" {roll['bonus']:+}" if "bonus" in roll else "")
        for roll in rolls
    )
