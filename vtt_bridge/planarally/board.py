"""The map that the bridge's account is on, kept up to date from PlanarAlly's events.

Token events reach only those on the same map, so the account goes wherever it has to write. A load
holds up the whole server, and is left until something needs it.
"""

import time
from typing import Any

from vtt_bridge.planarally.conditions import names_on
from vtt_bridge.planarally.game import Game
from vtt_bridge.planarally.initiative import Initiative
from vtt_bridge.planarally.order import Entry
from vtt_bridge.planarally.people import People
from vtt_bridge.planarally.tokens import Shape, Token, badge_text, editors_of

SECONDS_BEFORE_FOLLOWING = 1.0

_TOKEN_LAYERS = ("tokens", "dm")
_UNNAMED = "unknown shape"
_EDITS = ("Shape.Options.", "Shape.CustomData.", "Shape.Owner.")
_UPHEAVALS = ("Floor.Remove", "Group.", "ToggleComposite.", "Shape.Set", "Shapes.Layer.")


class Board:
    def __init__(self, game: Game, last_seen: dict[str, Token], unshown: dict[str, str]):
        self.last_seen = last_seen
        self.game, self.people, self.initiative = game, People(), Initiative()
        self.unshown = unshown  # the conditions of tokens that have no entry of their own, by uuid
        self.touched: set[str] = set()  # tokens that may differ from what the table knows
        self.typed: dict[str, int] = {}  # the latest value that others gave each tracker
        self.data_edited_at: dict[str, float] = {}  # when others last changed custom data
        self.maps: dict[int, str] = {}  # their names
        self._shapes: dict[str, Shape] = {}
        self._layers: dict[str, str] = {}
        self._floors: dict[str, str] = {}
        self._badges: dict[str, list[str]] = {}
        self._outdated: set[str] = set()
        self._whereabouts: int | None = None
        self._is_stale, self._has_wandered = True, False
        game.listeners += [self.people.hear, self.initiative.hear]
        game.listeners += [self._hear_load, self._hear_edit, self._hear_list]

    async def tokens(self) -> list[Token]:
        await self._catch_up()
        named = (uuid for uuid, shape in self._shapes.items() if _is_named(shape))
        return [self._token(uuid) for uuid in named if self._layers[uuid] in _TOKEN_LAYERS]

    async def with_custom_data(self) -> list[Token]:
        """Named or not, and on any layer."""
        await self._catch_up()
        return [self._token(uuid) for uuid, shape in self._shapes.items() if shape["custom_data"]]

    def drawings(self) -> list[Shape]:
        return [shape for shape in self._shapes.values() if not _is_named(shape)]

    def floor_of(self, uuid: str) -> str:
        """As of the last load."""
        return self._floors[uuid]

    async def members(self, entry: Entry) -> list[Token]:
        """Those who take their turn at that entry of the initiative list."""
        first = await self.current(entry.uuid) or await self.find(entry.uuid)
        if not (first and entry.is_group):
            return [first] if first else []
        return [token for token in await self.tokens() if self.is_of(entry, token)]

    def is_of(self, entry: Entry, token: Token) -> bool:
        group = entry.is_group and self._shapes.get(entry.uuid, {}).get("group")
        is_a_member = group == token.shape["group"] and not self.initiative.entry(token.uuid)
        return token.uuid == entry.uuid or bool(group and is_a_member)

    def is_listed(self, token: Token) -> bool:
        return any(self.is_of(entry, token) for entry in self.initiative.order.entries)

    async def current(self, uuid: str) -> Token | None:
        """A token of this map, which is asked for only if it is known to have changed."""
        is_current = uuid in self._shapes and uuid not in self._outdated
        return self._token(uuid) if is_current else await self.read(uuid)

    async def read(self, uuid: str) -> Token | None:
        """A token of this map, as the server has it now."""
        self._outdated.discard(uuid)
        answer = uuid in self._shapes and await self.game.attempt("Shape.Get", uuid)
        if not answer or uuid not in self._shapes:
            self._shapes.pop(uuid, None)
            return None
        self._shapes[uuid] = answer["shape"]
        return self._token(uuid)

    async def find(self, uuid: str) -> Token | None:
        """Goes to the token's map. None if it has been deleted, or is another game's."""
        await self.refresh()
        if uuid not in self._shapes:
            self._whereabouts = None
            await self.game.attempt("Shape.Info.Get", uuid)
            if (place := self._whereabouts) is not None:
                await self.refresh(force=place not in self.maps)
                await self.go_to(place)
                self._has_wandered = True
        return await self.read(uuid)

    @property
    def may_have_left_the_gm(self) -> bool:
        last_sign = max(self.people.unplaced.values(), default=float("inf"))
        return self._has_wandered or time.monotonic() - last_sign > SECONDS_BEFORE_FOLLOWING

    async def follow(self, player: str) -> None:
        self._has_wandered = False
        await self.refresh()
        await self.go_to(self.people.map_of(player))

    async def refresh(self, *, force: bool = False) -> None:
        if force or self._is_stale or self.initiative.is_stale or self.people.unplaced:
            await self.game.load("Location.Load")

    async def go_to(self, place: int | None) -> None:
        if place != self.people.here and place in self.maps:
            await self.game.load("Location.Change", {"location": place, "users": [self.game.user]})

    async def _catch_up(self) -> None:
        await self.refresh()
        while self._outdated:
            await self.read(self._outdated.pop())

    def _token(self, uuid: str) -> Token:
        shape = self._shapes[uuid]
        characters = self._badges.get(shape["group"]) if shape["show_badge"] else None
        is_in_sight = self._layers[uuid] != "dm" and not (
            shape["is_invisible"]
            or self._is_spare_variant(uuid)
            or self.people.others_are_all_elsewhere
        )
        editors = editors_of(shape)
        unshown = [self.unshown[uuid]] if uuid in self.unshown else []
        self.last_seen[uuid] = Token(
            shape=shape,
            badge=badge_text(shape["badge"], characters) if characters else "",
            is_hidden=not (is_in_sight and shape["name_visible"]),
            has_a_player=shape["default_edit_access"] or any(map(self.people.is_player, editors)),
            effects=(*names_on(uuid, self.initiative), *unshown),
        )
        return self.last_seen[uuid]

    def _is_spare_variant(self, uuid: str) -> bool:
        return any(
            variant["uuid"] == uuid != shape["active_variant"]
            for shape in self._shapes.values()
            for variant in shape.get("variants", ())
        )

    def _hear_load(self, event: str, data: Any) -> None:
        match event:
            case "CLEAR" | "PARTIAL-CLEAR":
                self._is_stale = False
                self._shapes, self._floors, self._layers, self._outdated = {}, {}, {}, set()
            case "Board.Locations.Set":
                self.maps = {each["id"]: each["name"] for each in data}
            case "Location.Rename":
                self.maps[data["location"]] = data["name"]
            case "Board.Floor.Set":
                self._add_floor(data)
            case "Shape.Info":
                self._whereabouts = data["location"]

    def _hear_edit(self, event: str, data: Any) -> None:
        if event in ("Shape.Add", "Shapes.Add"):
            for each in data if event == "Shapes.Add" else [data]:
                if "layer" in each and not each.get("temporary"):
                    self._add(each["shape"], each["floor"], each["layer"])
        elif event == "Shapes.Remove":
            for uuid in data:
                self._shapes.pop(uuid, None)
        elif event.startswith(_EDITS):
            self._note_edit(event, data[0] if isinstance(data, list) else data)
        elif event.startswith(_UPHEAVALS):
            self._is_stale = True

    def _hear_list(self, *_: object) -> None:
        self.touched |= self.initiative.changed & self._shapes.keys()
        self.initiative.changed.clear()

    def _note_edit(self, event: str, edit: dict[str, Any]) -> None:
        uuids = {
            edit.get(key, "") for key in ("shape", "shapeId", "new_shape")
        } & self._shapes.keys()
        self._outdated |= uuids
        self.touched |= uuids
        if event.startswith("Shape.CustomData."):
            self.data_edited_at |= dict.fromkeys(uuids, time.monotonic())
        elif event == "Shape.Options.Tracker.Update" and "value" in edit:
            self.typed[edit["uuid"]] = edit["value"]

    def _add_floor(self, floor: dict[str, Any]) -> None:
        for layer in floor["layers"]:
            self._badges |= {g["uuid"]: g["character_set"].split(",") for g in layer["groups"]}
            for shape in layer["shapes"]:
                self._add(shape, floor["name"], layer["name"])

    def _add(self, shape: Shape, floor: str, layer: str) -> None:
        uuid = shape["uuid"]
        self._shapes[uuid], self._floors[uuid], self._layers[uuid] = shape, floor, layer
        if shape["trackers"]:
            self.touched.add(uuid)


def _is_named(shape: Shape) -> bool:
    return "variants" not in shape and shape["name"].strip().casefold() not in ("", _UNNAMED)
