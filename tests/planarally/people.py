"""People in a PlanarAlly game, who send what their browsers would, to any server."""

import json
import re
from collections import defaultdict
from urllib.parse import quote
from uuid import uuid4

import aiohttp
import socketio

from tests.support.process import PATIENCE, until

NAMESPACE = "/planarally"
PASSWORD = "correct horse"

_OFF = (
    *("movement_obstruction", "show_badge", "default_edit_access", "default_vision_access"),
    *("default_movement_access", "is_invisible", "is_defeated", "is_locked", "ignore_zoom_size"),
    *("is_door", "is_teleport_zone", "odd_hex_orientation", "show_cells"),
)
_UNSET = (
    *("asset", "group", "character", "viewing_angle"),
    *("cell_fill_colour", "cell_stroke_colour", "cell_stroke_width"),
)
_TOKEN = {
    **dict.fromkeys(_OFF, False),
    **dict.fromkeys(_UNSET),
    **dict.fromkeys(("x", "y", "vision_obstruction", "badge", "angle", "size_x", "size_y"), 0),
    **{"type_": "circulartoken", "radius": 25, "font": "10px serif", "options": "[]"},
    **{"fill_colour": "#ddd", "stroke_colour": "#000", "stroke_width": 2},
    **{"draw_operator": "source-over", "name_visible": True, "auras": [], "notes": []},
}


def element(uuid, name, value, **keys):
    place = {"shapeId": uuid, "source": "planarally", "prefix": "/", "name": name}
    kind = "text" if isinstance(value, str) else "number"
    return place | {"kind": kind, "value": value, "reference": None, "description": None} | keys


def access(uuid, owner):
    rights = dict.fromkeys(("edit_access", "movement_access", "vision_access"), True)
    return {"shape": uuid, "user": owner, **rights}


def shape(name, hp=None, data=(), owner=None, **keys):
    uuid = str(uuid4())
    tracker = {"uuid": str(uuid4()), "shape": uuid, "name": "HP", "value": hp, "maxvalue": hp}
    tracker |= {"visible": False, "draw": True, "primary_color": "red", "secondary_color": "grey"}
    elements = [element(uuid, *each) for each in dict(data).items()]
    return {
        **_TOKEN,
        **{"uuid": uuid, "name": name, "text": name[:2], "custom_data": elements},
        "trackers": [tracker] if hp else [],
        "owners": [access(uuid, owner)] if owner else [],
        **keys,
    }


def d20s(*faces, die="d20"):
    part = {"type": 0, "die": die, "amount": len(faces), "output": [{"roll": n} for n in faces]}
    return json.dumps({"parts": [part], "result": str(sum(faces))})


def unescaped(markdown):
    return re.sub(r"\\(.)", r"\1", markdown).strip()


class Person:
    def __init__(self, server, name):
        self.server, self.name = server, name
        self.heard = defaultdict(list)
        self._http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))
        self._socket, self._read_up_to = None, 0
        self._effects = {}

    async def post(self, route, **body):
        await self._http.post(f"{self.server}/api/{route}", json=body, raise_for_status=True)

    async def enter(self, creator, game):
        self._socket = socketio.AsyncClient(
            reconnection=False, handle_sigint=False, http_session=self._http
        )
        self._socket.on("*", self._hear, NAMESPACE)
        url = f"{self.server}?user={quote(creator)}&room={quote(game, safe='')}"
        await self._socket.connect(
            url, transports=["websocket"], namespaces=[NAMESPACE], wait_timeout=PATIENCE
        )
        await self.call("Location.Load")
        await self.look_around()

    def _hear(self, event, data=None):
        self.heard[event].append(data)
        if event == "Initiative.Set":
            self._effects = {e["shape"]: [x["name"] for x in e["effects"]] for e in data["data"]}
        elif event == "Initiative.Effect.New":
            self._effects[data["actor"]].append(data["effect"]["name"])
        elif event == "Initiative.Effect.Remove":
            del self._effects[data["shape"]][data["index"]]

    async def look_around(self):
        """What a browser does when it has loaded a map."""
        await self.call("Client.Viewport.Set", {"height": 600, "width": 800, "zoom_factor": 1})

    async def leave(self):
        if self._socket:
            await self._socket.disconnect()

    async def aclose(self):
        await self.leave()
        await self._http.close()

    async def call(self, event, data=None):
        return await self._socket.call(event, data, NAMESPACE, PATIENCE)

    async def type(self, text, **forged):
        await self.call(
            "Chat.Add", {"id": str(uuid4()), "author": self.name, "data": [text]} | forged
        )

    async def throw(self, roll, **keys):
        await self.call(
            "Dice.Roll.Result", {"player": self.name, "roll": roll, "shareWith": "all"} | keys
        )

    @property
    def posts(self):
        """The bridge's messages, as Markdown."""
        return ["".join(m["data"]) for m in self.heard["Chat.Add"] if m["author"] == "Bridge"]

    @property
    def stored_by_the_bridge(self):
        """Its data block, which PlanarAlly sends to every browser."""
        return self.heard["DataBlock.Saved"][-1]["data"]

    async def next_post(self):
        await until(lambda: len(self.posts) > self._read_up_to)
        self._read_up_to += 1
        return unescaped(self.posts[self._read_up_to - 1])

    async def ask(self, text, **forged):
        await self.type(text, **forged)
        return await self.next_post()

    async def roll(self, command, *faces, die="d20"):
        """Gives the first post that follows the dice."""
        assert f"throw {len(faces)}{die}" in (reply := await self.ask(command)), reply
        await self.throw(d20s(*faces, die=die))
        return await self.next_post()

    async def catch_up(self):
        """Passes over the posts that others have read."""
        await self.call("Room.List")
        self._read_up_to = len(self.posts)

    async def add(self, name, hp=None, data=(), layer="tokens", **keys):
        token = shape(name, hp, data, **keys)
        place = {"floor": "ground", "layer": layer, "temporary": False}
        await self.call("Shape.Add", {"shape": token, **place})
        for each in token["custom_data"]:
            await self.call("Shape.CustomData.Add", each)
        return token

    async def copy(self, original, name, **keys):
        original = await self.look_at(original)
        token = await self.add(name, original["trackers"][0]["maxvalue"], **keys)
        for each in original["custom_data"]:
            await self.call("Shape.CustomData.Add", each | {"shapeId": token["uuid"]})
        return token

    async def type_data(self, token, name, value, **keys):
        await self.call("Shape.CustomData.Add", element(token["uuid"], name, value, **keys))

    async def data(self, token):
        return {each["name"]: each["value"] for each in (await self.look_at(token))["custom_data"]}

    async def tray(self):
        """By token, the custom data that the dice tray would list or roll after a reload."""
        await self.call("Location.Load")
        layers = self.heard["Board.Floor.Set"][-1]["layers"]
        found = {
            token["name"]: [
                each["name"]
                for each in token["custom_data"]
                if re.match(r"(?i)[a-z0-9]|[^/]*$", each["name"])
            ]
            for layer in layers
            for token in layer["shapes"]
        }
        return {name: sorted(names) for name, names in found.items() if names}

    async def set_hp(self, token, value):
        tracker = {"uuid": token["trackers"][0]["uuid"], "shape": token["uuid"]}
        await self.call("Shape.Options.Tracker.Update", tracker | {"value": value})

    async def look_at(self, token):
        return (await self.call("Shape.Get", token["uuid"]))["shape"]

    async def trackers(self, token):
        return {each["name"]: each["value"] for each in (await self.look_at(token))["trackers"]}

    async def hp(self, token):
        return (await self.trackers(token))["HP"]

    async def mark_defeated(self, token, value=True):
        await self.call("Shape.Options.Defeated.Set", {"shape": token["uuid"], "value": value})

    async def join_initiative(self, token, **keys):
        entry = {"shape": token["uuid"], "isVisible": False, "isGroup": False, "effects": []}
        await self.call("Initiative.Add", entry | keys)

    async def start_fight(self, *tokens, **keys):
        """In that order."""
        for place, token in enumerate(tokens):
            await self.join_initiative(token, initiative=30 - place, **keys)
        await self.call("Initiative.Active.Set", True)

    async def initiative(self):
        """As a reload gives it."""
        await self.call("Location.Load")
        return self.heard["Initiative.Set"][-1]

    async def labels(self, token):
        [entry] = (e for e in (await self.initiative())["data"] if e["shape"] == token["uuid"])
        return [" ".join(filter(None, (e["name"], e["turns"]))) for e in entry["effects"]]

    async def step(self, times=1):
        """Presses the list's button for the next turn or, with a negative number, the previous."""
        listed, direction = await self.initiative(), 1 if times > 0 else -1
        round_, turn = listed["round"], listed["turn"]
        for _ in range(abs(times)):
            wraps, turn = divmod(min(turn + direction, len(listed["data"])), len(listed["data"]))
            if wraps:
                await self._count("Round", round_ := round_ + direction, direction, False)
            await self._count("Turn", turn, direction, True)

    async def next_round(self):
        await self._count("Round", (await self.initiative())["round"] + 1, 1, True)

    async def reset_initiative(self):
        await self._count("Turn", 0, 0, False)
        await self._count("Round", 1, 0, False)

    async def _count(self, what, number, direction, counts_effects):
        update = {what.lower(): number, "direction": direction, "processEffects": counts_effects}
        await self.call(f"Initiative.{what}.Update", update)

    async def place(self, is_aimed=True, **keys):
        """A template, as the Spell tool sends it. One that is not aimed is a drawing."""
        template = shape("Unknown Shape", **{"type_": "circle"} | keys)
        del template["text"], template["font"]
        sent = {"shape": template, "floor": "ground", "layer": "tokens"}
        if is_aimed:
            await self.call("Shape.Add", sent | {"temporary": True})
            await self.call("Shapes.Remove", {"uuids": [template["uuid"]], "temporary": True})
        await self.call("Shape.Add", sent | {"temporary": False})
        return template

    async def add_effect(self, token, name, turns=None):
        effect = {"name": name, "turns": turns, "highlightsActor": False}
        await self._edit_effect("New", {"actor": token["uuid"], "effect": effect})

    async def remove_effect(self, token, name):
        index = self.effects(token).index(name)
        await self._edit_effect("Remove", {"shape": token["uuid"], "index": index})

    async def _edit_effect(self, kind, data):
        self._hear(f"Initiative.Effect.{kind}", data)  # the sender gets no echo
        await self.call(f"Initiative.Effect.{kind}", data)

    def effects(self, token):
        return self._effects.get(token["uuid"], [])

    async def marks(self, token):
        return self.effects(token) + ["defeated"] * (await self.look_at(token))["is_defeated"]
