"""The map's initiative list, kept as PlanarAlly's server keeps it.

PlanarAlly sends the whole list only now and then. In between, its events give only an index.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from attrs import evolve

from vtt_bridge.planarally.order import Entry, Move, MoveKind, Order

Label = dict[str, Any]  # what PlanarAlly calls an effect: a name and a count of turns

_FORWARD, _RESET = 1, 0


class Initiative:
    def __init__(self) -> None:
        self.order = Order()
        self.is_stale = False  # its labels may differ from the server's
        self.changed: set[str] = set()  # tokens whose entries others have changed
        self.on_move: Callable[[Move], None] = lambda _: None
        self.on_label_removed: Callable[[str, Label], None] = lambda *_: None
        self._entries: dict[str, dict[str, Any]] = {}
        self._coming_round: int | None = None  # when the list wraps, its round comes first
        self._is_new = True

    def entry(self, uuid: str) -> dict[str, Any] | None:
        return self._entries.get(uuid)

    def has_own_entry(self, uuid: str) -> bool:
        """A group's is nobody's: it passes from member to member."""
        return uuid in self._entries and not self._entries[uuid]["isGroup"]

    def labels(self, uuid: str) -> list[Label]:
        return self._entries[uuid]["effects"] if uuid in self._entries else []

    def edit_label(self, event: str, edit: dict[str, Any]) -> Label | None:
        """Also for our own edits, of which we get no echo. Gives the one that is removed."""
        labels, kind = self.labels(edit.get("actor") or edit["shape"]), event.rpartition(".")[2]
        if kind == "New":
            labels.append(dict(edit["effect"]))
        elif not -len(labels) <= edit["index"] < len(labels):
            self.is_stale = True
        elif kind == "Remove":
            return labels.pop(edit["index"])
        else:
            labels[edit["index"]] |= {key: edit[key] for key in ("name", "turns") if key in edit}
        return None

    def hear(self, event: str, data: Any) -> None:
        match event.split("."):
            case ["Location", "Set"] if data["id"] != self.order.place:
                self.order, self._entries = Order(place=data["id"]), {}
                self._coming_round, self._is_new = None, True
            case ["Location", "Loaded"]:
                if self._is_new:
                    self._move("arrival")
                self._is_new = self.is_stale = False
            case ["Initiative", "Effect", _]:
                self._hear_label(event, data)
            case ["Initiative", "Turn", "Update"]:
                self._hear_turn(data)
            case ["Initiative", "Round", "Update"]:
                self._hear_round(data)
            case ["Initiative", *_]:
                self._hear_entries(event.removeprefix("Initiative."), data)

    def _hear_entries(self, event: str, data: Any) -> None:
        match event:
            case "Set":
                is_emptied = bool(self._entries) and not data["data"]  # its last token is deleted
                self._list(data["data"])
                round_ = data["round"] if self._coming_round is None else self.order.round
                self._set(round=round_, index=data["turn"], is_active=data["isActive"])
                self.is_stale = False
                if is_emptied:
                    self._move("wipe")
            case "Active.Set" if data:
                self._set(is_active=True)
            case "Active.Set":
                self._move("switch off", is_active=False)
            case "Option.Set" if entry := self.entry(data["shape"]):
                self._list([*(self._entries | {data["shape"]: entry | _option(data)}).values()])
            case "Clear":
                self._list([entry | {"initiative": None} for entry in self._entries.values()])
            case "Wipe":
                self._list([])
                self._move("wipe", index=0)
            case "Remove" if data in self._entries:
                self._remove(data)

    def _hear_label(self, event: str, edit: dict[str, Any]) -> None:
        uuid = edit.get("actor") or edit["shape"]
        self.changed.add(uuid)
        if (removed := self.edit_label(event, edit)) and not self.is_stale:
            self.on_label_removed(uuid, removed)

    def _hear_turn(self, update: dict[str, Any]) -> None:
        order, direction = self.order, update["direction"]
        round_ = order.round if self._coming_round is None else self._coming_round
        self._coming_round = None
        if (round_, update["turn"]) == (order.round, order.index):
            # A removal counts nothing down, but a second DM's press at the same moment does.
            self.is_stale |= update["processEffects"]
            return
        after = evolve(order, round=round_, index=update["turn"])
        counted = order.turn if direction == _FORWARD else after.turn
        if counted and update["processEffects"]:
            self._count_down(counted.entry.uuid, direction)
        self.order = after
        if direction == _FORWARD:
            self.on_move(Move("next turn", order, after))

    def _hear_round(self, update: dict[str, Any]) -> None:
        self._coming_round = None
        if update["direction"] == _RESET:
            self._move("reset", round=update["round"])
        elif not update["processEffects"]:
            self._coming_round = update["round"]
        else:
            for uuid in self._entries:
                self._count_down(uuid, update["direction"])
            if update["direction"] == _FORWARD:
                self._move("next round", round=update["round"])
            else:
                self._set(round=update["round"])

    def _remove(self, uuid: str) -> None:
        at, index = [*self._entries].index(uuid), self.order.index
        self._list([entry for entry in self._entries.values() if entry["shape"] != uuid])
        if not self._entries:
            self._move("wipe", index=0)
        elif at == index:
            self._move("removal")
        elif at < index:
            self._set(index=index - 1)

    def _count_down(self, uuid: str, direction: int) -> None:
        """No event tells of it, and a label that runs out moves the others up."""
        labels = self.labels(uuid)
        for at, label in reversed([*enumerate(labels)]):
            with suppress(TypeError, ValueError):  # it has no end, or no number
                if int(label["turns"]) <= 0 and direction == _FORWARD:
                    del labels[at]
                    self.changed.add(uuid)
                else:
                    label["turns"] = str(int(label["turns"]) - direction)

    def _list(self, entries: list[dict[str, Any]]) -> None:
        old, self._entries = self._entries, {entry["shape"]: entry for entry in entries}
        self.changed |= {uuid for uuid in old | self._entries if old.get(uuid) != self.entry(uuid)}
        listed = (Entry(e["shape"], e.get("initiative"), e["isGroup"]) for e in entries)
        self._set(entries=tuple(listed))

    def _set(self, **changes: Any) -> None:
        self.order = evolve(self.order, **changes)

    def _move(self, kind: MoveKind, **changes: Any) -> None:
        before = self.order
        self._set(**changes)
        self.on_move(Move(kind, before, self.order))


def _option(edit: dict[str, Any]) -> dict[str, bool]:
    return {edit["option"]: edit["value"]}
