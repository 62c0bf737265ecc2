"""Tells the table of tokens that are new, or edited by hand. The token is always right."""

import logging
from uuid import uuid4

from attrs import define, evolve

from vtt_bridge.engine.creature import Creature
from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.conditions import CONDITIONS
from vtt_bridge.planarally.effects import Effects
from vtt_bridge.planarally.exposure import Exposure
from vtt_bridge.planarally.link import Link, RefusedError
from vtt_bridge.planarally.memory import Memory
from vtt_bridge.planarally.outcomes import FIRST_SIGHT, HAND_EDIT, is_a_report
from vtt_bridge.planarally.sheet import SheetError
from vtt_bridge.planarally.stats import Stats
from vtt_bridge.planarally.tokens import Token, creature_id_of
from vtt_bridge.planarally.writing import write_unshown_condition
from vtt_bridge.protocol.frames import Message
from vtt_bridge.schema.reader import read

_MARKED = ("dead", "stable", "unconscious")

_log = logging.getLogger(__name__)


@define
class Edits:
    board: Board
    link: Link
    stats: Stats
    exposure: Exposure
    effects: Effects
    memory: Memory

    async def report(self) -> None:
        """Each token once: until its outcome is written, its marks are out of date."""
        try:
            table = await self.link.query("table")
        except RefusedError as refusal:
            self.board.touched.clear()
            _log.warning("The console may not show the latest edits: %s", refusal)
            return
        known = _creatures(table)
        pcs = {each["id"] for each in table["creatures"] if each.get("role") == "pc"}
        for uuid in list(self.board.touched):
            await self.board.refresh()
            if not all(map(is_a_report, self.link.outcomes)):
                return  # while a roll is unwritten, a token differs without any edit
            if self.memory.removed:
                return  # or the label would be put back
            self.board.touched.discard(uuid)
            self._recall_condition(uuid, known.get(creature_id_of(uuid), {}))
            if token := await self.board.current(uuid):
                self.exposure.notice(token)
                await write_unshown_condition(self.board, token)
                await self._report(token, known.get(token.creature_id))
                if token.creature_id in known:
                    effects = table["effects"].get(token.creature_id, [])
                    await self.effects.show(token, effects, is_a_pc=token.creature_id in pcs)

    async def report_again(self) -> None:
        """Brings back to the console any of this map's tokens that it no longer lists."""
        listed = _creatures(await self.link.query("table"))
        for token in await self.board.tokens():
            self.board.touched.add(token.uuid)
            if token.creature_id not in listed:
                self.memory.reported.pop(token.creature_id, None)

    def _recall_condition(self, uuid: str, known: Message) -> None:
        """Without an entry, a token is as the table knows it. Clearing the list wakes sleepers."""
        unshown, state = self.board.unshown, known.get("state")
        if not known or self.board.initiative.has_own_entry(uuid):
            return
        was_shown = not unshown.pop(uuid, None) and known["id"] in self.memory.reported
        if state in CONDITIONS and not (was_shown and state == "unconscious"):
            unshown[uuid] = state

    async def _report(self, token: Token, known: Message | None) -> None:
        reported = self.memory.reported.get(token.creature_id)
        try:
            await self.stats.adopt(token)
            sheet = await self.stats.sheet(token)
            if "hp" not in sheet or sheet == reported:
                return
            if _differs(sheet, known):
                kind = HAND_EDIT if reported or (known and "hp" in known) else FIRST_SIGHT
                edit = {"id": f"{kind}{uuid4()}", "target": sheet, "marked": True}
                await self.link.ask({"type": "observe", **edit})
            self.memory.reported[token.creature_id] = sheet
        except (SheetError, RefusedError) as error:
            _log.warning("%s cannot be read: %s.", token.label, error)


def _creatures(table: Message) -> dict[str, Message]:
    """Only the latest hundred."""
    return {each["id"]: table["sheets"].get(each["id"], each) for each in table["creatures"]}


def _differs(sheet: Message, known: Message | None) -> bool:
    if known is None:
        return True
    ours, theirs = read(sheet, Creature), read(known, Creature)
    is_worked_out = ours.state is None and theirs.state not in _MARKED
    return ours != evolve(theirs, state=None if is_worked_out else theirs.state)
