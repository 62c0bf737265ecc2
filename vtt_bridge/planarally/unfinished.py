"""Commands that the adapter has heard and has yet to play, so that none is lost without a word."""

from collections.abc import Iterable

from vtt_bridge.planarally.chat import Typed
from vtt_bridge.planarally.commands import only_asks
from vtt_bridge.planarally.memory import Memory
from vtt_bridge.protocol.frames import Message


def unfinished(memory: Memory) -> list[Message]:
    unthrown = [_described(declared.typed) for declared in memory.unthrown.values()]
    return [*unanswered(memory), *unthrown, *unread(memory)]


def unanswered(memory: Memory) -> list[Message]:
    return [_described(memory.last_sent.typed)] if memory.last_sent and memory.unanswered else []


def unread(memory: Memory) -> list[Message]:
    """The first in line stays there while it is read, and may have gone further."""
    begun = [each.typed for each in (memory.last_sent, *memory.unthrown.values()) if each]
    typed = (each for each in memory.heard if isinstance(each, Typed) and each not in begun)
    return [_described(each) for each in typed if not only_asks(each.text)]


def unplayed(commands: list[Message], outcomes: Iterable[Message]) -> list[Message]:
    """Without the rolls that did reach the table before the adapter stopped."""
    played = {outcome["id"] for outcome in outcomes}
    left = ([roll for roll in command["rolls"] if roll not in played] for command in commands)
    return [each | {"rolls": rolls} for each, rolls in zip(commands, left, strict=True) if rolls]


def in_words(command: Message, *, is_private: bool) -> str:
    """What was typed among DMs may name a hidden token."""
    if command["among_dms"] and not is_private:
        return "A command of the GM's was cut short. The GM's log names it."
    played = int(command["rolls"][0].rpartition(":")[2])
    if played:  # up to version 0.3.0, a full attack went one roll at a time
        return f"{command['caption']} was cut short after roll {played}. Send only the rest again."
    return f"{command['caption']} was left unfinished. Send it again if you still want it."


def _described(typed: Typed) -> Message:
    return {"caption": typed.caption, "among_dms": typed.among_dms, "rolls": [typed.roll_id(0)]}
