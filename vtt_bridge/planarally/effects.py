"""The table's effects, as labels in the initiative list.

Ours begin with a mark, which tells them from the DM's own. Their rounds are written as `3r`, as
PlanarAlly counts down only a bare number, and would do it at another moment than the rules.
"""

import logging
from math import inf
from uuid import uuid4

from attrs import define, frozen

from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.chat import Chat
from vtt_bridge.planarally.conditions import Request
from vtt_bridge.planarally.initiative import Label
from vtt_bridge.planarally.link import Link, RefusedError
from vtt_bridge.planarally.tokens import Token, creature_id_of
from vtt_bridge.protocol.frames import Message

MARK = "✦ "
ENDED = "planarally:ended:"

_log = logging.getLogger(__name__)


@frozen
class Removed:
    """One of our labels, which somebody has deleted."""

    id: str
    uuid: str
    name: str


def removal_of(uuid: str, label: Label) -> list[Removed]:
    return [Removed(f"{ENDED}{uuid4()}", uuid, label["name"])] if _is_ours(label) else []


@define
class Effects:
    board: Board
    chat: Chat
    link: Link

    async def show(self, token: Token, effects: list[Message], *, is_a_pc: bool) -> None:
        """One edit at a time, as each names its label by a place that others can shift."""
        initiative = self.board.initiative
        wanted = self._labels(token, effects, is_a_pc=is_a_pc)
        for _ in range(2 * len(wanted) + len(initiative.labels(token.uuid))):
            if not (edit := next_edit(token.uuid, initiative.labels(token.uuid), wanted)):
                return
            await self.board.game.attempt(*edit)
            initiative.edit_label(*edit)

    async def end(self, removed: Removed, fight: Message) -> None:
        target = {"id": creature_id_of(removed.uuid)}
        effects = (await self.link.query("table"))["effects"].get(target["id"], ())
        names = (e["name"] for e in effects if removed.name in (_name(e), _name_and_amount(e)))
        if (name := next(names, None)) and (token := await self.board.find(removed.uuid)):
            ends = {"type": "effect", "id": removed.id, "name": name, "ends": True} | fight
            try:
                await self.link.ask(ends | {"target": target, "secret": token.is_hidden})
            except RefusedError as refusal:
                _log.warning("%s of %s has not ended: %s", name, token.label, refusal)
                await self.chat.say("That effect has not ended. The GM's log says why.")

    def _labels(
        self, token: Token, effects: list[Message], *, is_a_pc: bool
    ) -> dict[str, str | None]:
        """Their turns, by name. One click shows an entry to all, so none has more than a card."""
        entry = self.board.initiative.entry(token.uuid)
        if not entry or entry["isGroup"]:
            return {}
        shown = sorted((e for e in effects if e["shown"]), key=lambda e: e["rounds"] or inf)
        if is_a_pc:
            return {_name_and_amount(e): _rounds(e) for e in shown}
        if token.is_hidden and entry["isVisible"]:
            return {}
        is_seen = entry["isVisible"] or token.has_a_player
        return {_name(e): _rounds(e, is_withheld=is_seen) for e in shown}


def next_edit(uuid: str, labels: list[Label], wanted: dict[str, str | None]) -> Request | None:
    shown = set()
    for index, label in enumerate(labels):
        if not _is_ours(label):
            continue
        name, place = label["name"], {"shape": uuid, "index": index}
        if name in shown or name not in wanted or (label["turns"] and not wanted[name]):
            return "Initiative.Effect.Remove", place
        if label["turns"] != wanted[name]:
            return "Initiative.Effect.Turns", place | {"turns": wanted[name]}
        shown.add(name)
    for name, turns in wanted.items():
        if name not in shown:
            label = {"name": name, "turns": turns, "highlightsActor": False}
            return "Initiative.Effect.New", {"actor": uuid, "effect": label}
    return None


def _is_ours(label: Label) -> bool:
    return bool(label["name"].startswith(MARK))


def _name(effect: Message) -> str:
    return MARK + str(effect["name"])


def _name_and_amount(effect: Message) -> str:
    return f"{_name(effect)} {effect['amount'] or ''}".strip()


def _rounds(effect: Message, *, is_withheld: bool = False) -> str | None:
    if not effect["rounds"]:
        return None
    return "?" if is_withheld else f"{effect['rounds']}r"
