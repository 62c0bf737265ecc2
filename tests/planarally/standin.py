"""A stand-in for a PlanarAlly 2026.1.2 server: the routes and events that the tests use.

It has the real one's traps. A write without permission is acknowledged, and one to an unknown
token or of a fraction is not. Token events stay on the sender's map. Nobody's name is checked,
nothing is replayed, and a chat part that begins with "http" would be fetched. Players are sent all
custom data as they load, and later changes only of tokens that they own.
"""

import asyncio
import tomllib
from hashlib import sha256
from io import BytesIO
from operator import itemgetter
from urllib.parse import unquote
from uuid import uuid4
from zipfile import ZipFile

import socketio
from aiohttp import web
from attrs import define, field

from tests.planarally.standin_initiative import InitiativeList

NAMESPACE = "/planarally"
DM = 1
OF_A_MOD = ("apiSchema", "tag", "name", "version", "author", "shortDescription", "description")


@define
class Member:
    id: int
    name: str
    location: int
    role: int = 0


@define
class Room:
    creator: str
    name: str
    maps: list
    members: dict = field(factory=dict)
    mods: list = field(factory=list)
    code: str = field(factory=lambda: str(uuid4()))


def _may_edit(member, shape):
    owners = [owner["user"] for owner in shape["owners"] if owner["edit_access"]]
    return member.role == DM or shape["default_edit_access"] or member.name in owners


class StandIn:
    def __init__(self):
        self.port = 0
        self.chat, self.fetched, self.uploads = [], [], []
        self.ignored = set()  # events that are acknowledged and not acted on
        self.before = {}  # a coroutine function to run, once, ahead of an event
        self._held_up = set()
        self._passwords, self._rooms, self._sessions = {}, [], {}
        self._shapes, self._places, self._groups, self._blocks = {}, {}, [], {}
        self._initiative = {}
        self._last_map = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    async def start(self):
        """On the port that it had before, and with all that it had stored."""
        self._sio, app = socketio.AsyncServer(), web.Application()
        self._sio.attach(app)
        app.router.add_post("/api/mod/upload", self._upload)
        app.router.add_route("*", "/api/{route}", self._route)
        for event, handler in [("connect", self._enter), ("disconnect", self._leave)]:
            self._sio.on(event, handler, NAMESPACE)
        self._sio.on("*", self._receive, NAMESPACE)
        self._in_order = asyncio.Lock()
        self._runner = web.AppRunner(app, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        self.port = self._runner.addresses[0][1]

    async def stop(self):
        await self._sio.shutdown()
        await self._runner.cleanup()

    async def cut_off(self, name):
        for sid, (_, member) in list(self._sessions.items()):
            if member.name == name:
                await self._sio.disconnect(sid, NAMESPACE)

    async def _route(self, request):
        route, user = request.match_info["route"], request.cookies.get("session")
        body = await request.json() if request.method == "POST" else {}
        answer = {"username": user, "release": "2026.1.2"}
        if route == "register":
            self._passwords[body["username"]] = body["password"]
        if route in ("register", "login"):
            if self._passwords.get(body["username"]) != body["password"]:
                raise web.HTTPUnauthorized
            user = body["username"]
        elif route == "invite":
            self._admit(next(room for room in self._rooms if room.code == body["code"]), user)
        elif route == "rooms" and body:
            self._rooms.append(Room(user, body["name"], [self._new_map()]))
            self._admit(self._rooms[-1], user).role = DM
        elif route == "rooms":
            rooms = (room for room in self._rooms if user in room.members.keys() - {room.creator})
            answer = {"joined": [{"creator": room.creator, "name": room.name} for room in rooms]}
        response = web.json_response(answer)
        response.set_cookie("session", user)
        return response

    async def _upload(self, request):
        if "mod/upload" in self.ignored:
            raise web.HTTPRequestEntityTooLarge(1, 2)
        pam = await request.read()
        with ZipFile(BytesIO(pam)) as files:
            mod = tomllib.loads(files.read("mod.toml").decode())["mod"]
            assert "index.js" in files.namelist()
        self.uploads.append({key: mod[key] for key in OF_A_MOD} | {"hash": sha256(pam).hexdigest()})
        return web.json_response(self.uploads[-1])

    def _admit(self, room, user):
        return room.members.setdefault(user, Member(len(room.members) + 1, user, room.maps[0]))

    def _new_map(self):
        self._last_map += 1
        return self._last_map

    async def _enter(self, sid, environ):
        asked = dict(unquote(pair).split("=") for pair in environ["QUERY_STRING"].split("&"))
        [room] = [r for r in self._rooms if (r.creator, r.name) == (asked["user"], asked["room"])]
        member = room.members[environ["aiohttp.request"].cookies["session"]]
        self._sessions[sid] = room, member
        await self._to_game(sid, "Client.Connected", {"client": sid, "player": member.id})

    async def _leave(self, sid, _reason):
        await self._to_game(sid, "Client.Disconnected", {"client": sid})
        del self._sessions[sid]

    async def _send(self, sid, event, data=None):
        await self._sio.emit(event, data, to=sid, namespace=NAMESPACE)

    async def _to_game(self, sid, event, data, only=lambda _: True):
        for other, (room, member) in list(self._sessions.items()):
            if other != sid and room is self._sessions[sid][0] and only(member):
                await self._send(other, event, data)

    async def _to_map(self, sid, event, data, only=lambda _: True):
        here = self._sessions[sid][1].location
        await self._to_game(sid, event, data, lambda each: each.location == here and only(each))

    async def _receive(self, event, sid, data=None):
        if first := self.before.pop(event, None):
            self._held_up.add(asyncio.current_task())
            await first()
        elif event == "Room.List" and self._held_up:  # its answer means that no other is to come
            await asyncio.wait(self._held_up)
        async with self._in_order:
            if event in self.ignored:
                return None
            try:
                for family, handler in [
                    ("Shape.Options.", self._edit),
                    ("Shape.CustomData.", self._edit_custom_data),
                    ("Initiative.", self._initiative_event),
                ]:
                    if event.startswith(family):
                        return await handler(sid, event, data)
                return await getattr(self, event.lower().replace(".", "_"))(sid, data)
            except (KeyError, TypeError):
                return self._sio.not_handled  # no acknowledgement

    async def _edit(self, sid, event, data):
        shape, kind = self._shapes[data["shape"]], event.split(".", 2)[2]
        if not _may_edit(self._sessions[sid][1], shape):
            return
        if kind.startswith("Tracker") and isinstance(data.get("value"), float):
            raise TypeError
        flags = {"Defeated.Set": "is_defeated", "Invisible.Set": "is_invisible"}
        if kind in flags:
            shape[flags[kind]] = data["value"]
        elif kind == "Tracker.Create":
            shape["trackers"].append(data)
        else:
            next(item for item in shape["trackers"] if item["uuid"] == data["uuid"]).update(data)
        await self._to_map(sid, event, data)

    async def _edit_custom_data(self, sid, event, data):
        shape, kind = self._shapes[data["shapeId"]], event.rpartition(".")[2]
        place = itemgetter("source", "prefix", "name")
        old = next((each for each in shape["custom_data"] if place(each) == place(data)), None)
        if not _may_edit(self._sessions[sid][1], shape) or (kind != "Add" and not old):
            return
        new = data | ({"value": float(data["value"])} if data.get("kind") == "number" else {})
        if kind == "Remove":
            shape["custom_data"].remove(old)
        elif kind == "Update":
            old.update(new)
        elif old:
            raise KeyError  # its place is unique
        else:
            shape["custom_data"].append(new | {"reference": None})
        await self._to_map(sid, event, data, lambda member: _may_edit(member, shape))

    async def location_load(self, sid, _):
        room, me = self._sessions[sid]
        players = [
            {
                "core": {"id": m.id, "name": m.name, "location": m.location, "role": m.role},
                "clients": [{"client": s} for s, (_, on) in self._sessions.items() if on is m],
            }
            for m in room.members.values()
        ]
        layers = [
            {"name": name, "groups": self._groups, "shapes": self._shapes_at(me.location, name)}
            for name in (("tokens", "dm") if me.role == DM else ("tokens",))
        ]
        initiative = self._initiative.get(me.location)
        for event, data in [
            ("CLEAR", None),
            ("Room.Info.Set", {"invitationCode": room.code, "mods": room.mods}),
            ("Players.Info.Set", players),
            ("Location.Set", {"id": me.location}),
            ("Board.Locations.Set", [{"id": each, "name": "start"} for each in room.maps]),
            ("Board.Floor.Set", {"name": "ground", "layers": layers}),
            *([("Initiative.Set", initiative.whole())] if initiative else []),
            ("Location.Loaded", None),
        ]:
            await self._send(sid, event, data)

    def _shapes_at(self, *place):
        return [shape for uuid, shape in self._shapes.items() if self._places[uuid] == place]

    async def location_new(self, sid, _name):
        room, me = self._sessions[sid]
        me.location = self._new_map()
        room.maps.append(me.location)
        await self.location_load(sid, None)

    async def location_change(self, sid, data):
        for other, (room, member) in list(self._sessions.items()):
            if room is self._sessions[sid][0] and member.name in data["users"]:
                member.location = data["location"]
                await self.location_load(other, None)

    async def player_role_set(self, sid, data):
        [member] = [m for m in self._sessions[sid][0].members.values() if m.id == data["player"]]
        member.role = data["role"]
        await self.cut_off(member.name)

    async def client_viewport_set(self, sid, data):
        await self._to_game(sid, "Client.Viewport.Set", {"client": sid, "viewport": data})

    async def room_list(self, *_):
        return []

    async def chat_add(self, sid, data):
        self.chat += data["data"]
        self.fetched += [part for part in data["data"] if part.startswith("http")]
        await self._to_game(sid, "Chat.Add", data)

    async def dice_roll_result(self, sid, data):
        sees = {"all": (0, DM), "dm": (DM,), "none": ()}[data["shareWith"]]
        await self._to_game(sid, "Dice.Roll.Result", data, lambda member: member.role in sees)

    async def group_create(self, sid, data):
        self._groups.append(data)
        await self._to_game(sid, "Group.Create", data)

    async def shape_add(self, sid, data):
        uuid = data["shape"]["uuid"]
        data["shape"]["custom_data"] = []  # a browser sends those one by one
        if not data["temporary"]:
            self._shapes[uuid] = data["shape"]
            self._places[uuid] = self._sessions[sid][1].location, data["layer"]
        await self._to_map(sid, "Shape.Add", data)

    async def shapes_remove(self, sid, data):
        for uuid in [] if data["temporary"] else data["uuids"]:
            if listed := self._initiative.get(self._places[uuid][0]):
                await self._announce(sid, listed.lose(self._shapes[uuid], self._shapes.values()))
            del self._shapes[uuid], self._places[uuid]
        await self._to_map(sid, "Shapes.Remove", data["uuids"])

    async def shape_get(self, _, uuid):
        return {"shape": self._shapes[uuid]}

    async def shape_info_get(self, sid, uuid):
        await self._send(sid, "Shape.Info", {"location": self._places[uuid][0]})

    async def shape_owner_add(self, sid, data):
        self._shapes[data["shape"]]["owners"].append(data)
        await self._to_map(sid, "Shape.Owner.Add", data)

    async def _initiative_event(self, sid, event, data):
        member = self._sessions[sid][1]
        listed = self._initiative.setdefault(member.location, InitiativeList())
        if not listed.allows(
            event, member.role == DM, lambda u: _may_edit(member, self._shapes[u])
        ):
            return
        await self._announce(sid, listed.receive(event, data))

    async def _announce(self, sid, events):
        for event, data, is_echoed in events:
            await self._to_map(sid, event, data)
            if is_echoed:
                await self._send(sid, event, data)

    async def mods_room_link(self, sid, data):
        mods = self._sessions[sid][0].mods
        mods += [
            each for each in self.uploads if data.items() <= each.items() and each not in mods
        ][:1]

    async def mods_room_remove(self, sid, data):
        mods = self._sessions[sid][0].mods
        mods[:] = [each for each in mods if not data.items() <= each.items()]

    async def datablock_load(self, sid, data):
        return self._blocks.get((self._sessions[sid][1].name, data["name"]))

    async def datablock_create(self, sid, data):
        self._blocks[self._sessions[sid][1].name, data["name"]] = data
        await self._to_map(sid, "DataBlock.Saved", data)

    datablock_save = datablock_create
