"""`!count`: the counters of a table's own rules, such as hero points.

Chat is public, so while a player is connected it knows only of those that players are shown.
"""

import re

from attrs import define

from vtt_bridge.engine.words import folded
from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.planarally.chat import Chat, Typed
from vtt_bridge.planarally.commands import Command, MistypedError
from vtt_bridge.planarally.link import Link
from vtt_bridge.planarally.parties import Parties
from vtt_bridge.planarally.tokens import Token
from vtt_bridge.printed.text import plain
from vtt_bridge.protocol.frames import Message

_EDIT = re.compile(r"(?P<name>[^\d+]{1,100}?) +(?P<sign>[+-]?) ?(?P<number>[0-9]{1,6})")


@define
class Counters:
    chat: Chat
    link: Link
    parties: Parties

    async def tell(self, typed: Typed, command: Command) -> None:
        tokens, _ = await self.parties.targets_of(typed, command)
        seen = [token for token in tokens if not token.is_hidden]
        await self.chat.say(*[_in_words(token, await self._of(token, typed)) for token in seen])

    async def edit(self, typed: Typed, command: Command) -> Message:
        """A number with a sign is added, and one without is set."""
        if not (found := _EDIT.fullmatch(plain(command.line))):
            raise MistypedError("Name the counter, and then a number:", "count")
        tokens, _ = await self.parties.targets_of(typed, command)
        for token in tokens:
            counters = await self._of(token, typed)
            if all(folded(each["label"]) != folded(found["name"]) for each in counters):
                problem = f"{quoted(found['name'])} can't be changed from chat."
                raise InvalidError(
                    f"{problem} {_in_words(token, counters) * (not token.is_hidden)}"
                )
        key = "add_to_counters" if found["sign"] else "counters"
        return {"type": "effect", key: {found["name"]: int(found["sign"] + found["number"])}}

    async def _of(self, token: Token, typed: Typed) -> list[Message]:
        answer = await self.link.query("counters", target=await self.parties.sheet_of(token))
        is_the_gms = typed.among_dms and self.chat.is_private
        return [each for each in answer["counters"] if each["shown"] or is_the_gms]


def _in_words(token: Token, counters: list[Message]) -> str:
    """The same words for none and for secret ones."""
    texts = [
        f"{each['label']} {each['amount']}" + ("" if each["max"] is None else f" of {each['max']}")
        for each in counters
    ]
    return f"{token.label}: {'; '.join(texts) or 'no counters that chat can show'}."
