"""Giving tokens their numbers, and saying what they lack."""

import logging
from collections import Counter

from attrs import define

from vtt_bridge.errors import InvalidError
from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.chat import Chat, Typed
from vtt_bridge.planarally.commands import Command
from vtt_bridge.planarally.exposure import Exposure, warnings_of
from vtt_bridge.planarally.given import Given, given_by
from vtt_bridge.planarally.link import Link
from vtt_bridge.planarally.names import token_called
from vtt_bridge.planarally.sheet import (
    DATA,
    EXPECTED,
    SheetError,
    Texts,
    is_the_same,
    name_of,
    passed_over,
    texts_of,
    tracker,
)
from vtt_bridge.planarally.stats import BadReferenceError, Stats
from vtt_bridge.planarally.tokens import Token
from vtt_bridge.planarally.writing import set_tracker

_STARTED_AFRESH = "It referred to numbers that this table can't use, and no longer does."
_NOT_ALL_READ = "Some of that was not understood. The GM's log says what."
_OF_THE_TOKEN = ("hp", "role")  # all else gives way to a creature of the library

_log = logging.getLogger(__name__)


@define
class Preparation:
    board: Board
    chat: Chat
    link: Link
    stats: Stats
    exposure: Exposure

    async def give_stats(self, typed: Typed, command: Command) -> None:
        """While a player is connected this may be anybody's word, so it only fills in blanks."""
        token = token_called(command.target, await self.board.tokens(), hidden_too=typed.among_dms)
        given = await given_by(command.line, self.link, may_use_the_library=self._is_the_gms(typed))
        try:
            had, notes = await self._had(token, typed)
            if "ac" in had and not typed.among_dms:
                raise InvalidError(
                    f"{token.label} has its numbers. While a player is connected, the GM changes"
                    " them in the console."
                )
            left = [] if typed.among_dms else [key for key in given.texts if key in had]
            new = {key: text for key, text in given.texts.items() if key not in left}
            if given.library_name:
                had = {key: had[key] for key in _OF_THE_TOKEN if key in had}
            if "role" in had or token.has_a_player:  # a PC's death must still wait for the GM
                new.pop("role", None)
            token = await self._write(token, had | new)
            has = _maximum(token) | await self.stats.texts(token)
        except SheetError as error:
            _log.warning("%s cannot be read: %s.", token.label, error)
            raise InvalidError(
                f"The numbers of {token.label} need mending first. The GM's log says why."
            ) from None
        self.board.touched.add(token.uuid)
        lost = [key for key, text in new.items() if not is_the_same(key, text, has.get(key))]
        written = [f"{name_of(key)} {text}" for key, text in new.items() if key not in lost]
        earlier = [key for key in had if key not in new]
        await self._reply(
            typed,
            given,
            token,
            f"{token.label}: {'; '.join(written) or 'nothing new'}.",
            *notes,
            *_listed("Left as they were, since a player is connected", left),
            *_listed("Kept from before", earlier if typed.among_dms else []),
            *_listed("PlanarAlly did not keep", lost),
            *_listed("It still lacks", [key for key in EXPECTED if key not in has]),
        )

    async def _reply(self, typed: Typed, given: Given, token: Token, *lines: str) -> None:
        """Players hear at most the numbers that they have just seen typed."""
        for sentence in given.unread:
            _log.warning("%s: %s", token.label, sentence)
        if self._is_the_gms(typed):
            source = [f"From the library's {given.library_name}."] if given.library_name else []
            await self.chat.say(*lines, *source, *given.unread)
        elif typed.among_dms:  # a player has come since
            _log.info("%s", " ".join(lines))
            await self.chat.say("The reply to the GM's !stats is in the GM's log.")
        else:
            await self.chat.say(*lines, *([_NOT_ALL_READ] if given.unread else []))

    def _is_the_gms(self, typed: Typed) -> bool:
        """Only a DM can have typed it, and only a DM will see the reply."""
        return typed.among_dms and self.chat.is_private

    async def self_check(self, typed: Typed) -> None:
        """Even a token in plain sight may be in fog, so players hear only of their own."""
        lines = await self.check_this_map()
        if self._is_the_gms(typed):
            return await self.chat.say(*lines)
        tokens = await self.board.tokens()
        own = [token for token in tokens if token.has_a_player and not token.is_hidden]
        lines = await self._findings(own, in_full=False) if own else []
        await self.chat.say(*lines, "The check of the GM's tokens is in the GM's log.")

    async def check_this_map(self) -> list[str]:
        """Tells the GM's log all that it did and found."""
        moves = await self.exposure.hide_on_this_map()
        findings = await self._findings(await self.board.tokens(), in_full=True)
        _log.info("Tokens on this map:")
        for line in findings:
            _log.info("  %s", line)
        return moves + findings

    async def _findings(self, tokens: list[Token], *, in_full: bool) -> list[str]:
        """`in_full` may quote a token's numbers."""
        lines, ready, labels = [], [], Counter(token.label for token in tokens)
        for token in sorted(tokens, key=lambda token: token.label):
            lines += warnings_of(token)
            try:
                sheet = await self.stats.sheet(token)
            except SheetError as error:
                lines.append(f"{token.label} cannot be read{f': {error}' if in_full else ''}.")
                continue
            if in_full:
                lines += _listed(
                    f"Not understood on {token.label}, and left out", passed_over(token)
                )
            notes = ["PC"] * (sheet.get("role") == "pc") + ["hidden"] * token.is_hidden
            label = f"{token.label} ({', '.join(notes)})" if notes else token.label
            if missing := [name_of(key) for key in EXPECTED if key not in sheet]:
                lines.append(f"{label} lacks {', '.join(missing)}.")
            elif labels[token.label] > 1:
                lines.append(f"{label} needs a name or a badge of its own.")
            else:
                ready.append(label)
        if ready:
            lines.append(f"Ready: {', '.join(ready)}.")
        return list(dict.fromkeys(lines)) or ["No token on this map has a name."]

    async def _had(self, token: Token, typed: Typed) -> tuple[Texts, list[str]]:
        """Only a DM may give up a reference, and is told so."""
        try:
            return _maximum(token) | await self.stats.texts(token), []
        except BadReferenceError:
            if not typed.among_dms:
                raise
            return _maximum(token) | dict(texts_of(token)), [_STARTED_AFRESH]

    async def _write(self, token: Token, texts: Texts) -> Token:
        token = await self.stats.put(token, {key: texts[key] for key in texts if key in DATA})
        if texts.get("hp") != _maximum(token).get("hp"):
            old, maximum = tracker(token, "hp"), int(texts["hp"])
            lost = old["maxvalue"] - old["value"] if old and old["maxvalue"] else 0
            await set_tracker(self.board, token, "hp", value=maximum - lost, maxvalue=maximum)
        return await self.board.read(token.uuid) or token


def _maximum(token: Token) -> Texts:
    hp = tracker(token, "hp")
    return {"hp": str(hp["maxvalue"])} if hp and hp["maxvalue"] else {}


def _listed(heading: str, keys: list[str]) -> list[str]:
    return [f"{heading}: {', '.join(map(name_of, keys))}."] if keys else []
