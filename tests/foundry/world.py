"""A world in the stand-in for Foundry, and the seats of those who have joined it."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from tests.foundry.standin.server import GAMEMASTER, OWNER, PLAYER, Server
from tests.support.process import PATIENCE

VERSIONS = {"generic": "1.0", "pf1": "11.11", "D35E": "3.1.0"}


@dataclass(frozen=True)
class Actor:
    id: str
    name: str

    @property
    def uuid(self):
        return f"Actor.{self.id}"

    actor_uuid = uuid


@dataclass(frozen=True)
class Token:
    id: str
    name: str
    scene_id: str
    actor_id: str
    linked: bool

    @property
    def uuid(self):
        return f"Scene.{self.scene_id}.Token.{self.id}"

    @property
    def actor_uuid(self):
        return f"Actor.{self.actor_id}" if self.linked else f"{self.uuid}.Actor.{self.actor_id}"

    @property
    def speaker(self):
        return {
            "scene": self.scene_id,
            "token": self.id,
            "actor": self.actor_id,
            "alias": self.name,
        }


class World:
    """One scene and a GM named "GM". Whatever is added reaches the seats that have joined."""

    def __init__(self, tabs, system="generic", generation=13, system_version=None, id="world"):
        system = {"id": system, "version": str(system_version or VERSIONS[system])}
        self.server = Server({"id": id, "system": system, "generation": generation})
        self.users = {}
        self.seats = []
        self.errors = []
        self._tabs = tabs
        self._serials = count(1)
        self.scene_id = self._create("Scene", {"name": "The ford"})
        self.add_user("GM", gm=True)

    async def __aenter__(self):
        await self.server.start()
        return self

    async def __aexit__(self, *_):
        seats, self.seats = self.seats, []
        await asyncio.gather(*(self.give_back(seat.page) for seat in seats))
        await self.server.stop()

    @property
    def messages(self):
        """The source of every chat message, oldest first."""
        documents = self.server.documents.items()
        return [source for uuid, source in documents if uuid.startswith("ChatMessage.")]

    def add_user(self, name, *, gm=False):
        self.users[name] = self._create(
            "User", {"name": name, "role": GAMEMASTER if gm else PLAYER}
        )
        return self.users[name]

    def add_actor(self, source, *, owner=None):
        """Keeps the source's `_id` if it is free, as captured messages refer to it."""
        ownership = {"default": 0} | ({self.users[owner]: OWNER} if owner else {})
        source = {"name": "Actor"} | source | {"ownership": ownership}
        actor = Actor(self._create("Actor", source), source["name"])
        for effect in source.get("effects", []):
            self._create(f"{actor.uuid}.ActiveEffect", effect)
        return actor

    def add_token(self, actor, *, linked=False, name=None, hidden=False):
        name = name or actor.name
        source = {"name": name, "actorId": actor.id, "actorLink": linked, "hidden": hidden}
        identifier = self._create(f"Scene.{self.scene_id}.Token", source)
        token = Token(identifier, name, self.scene_id, actor.id, linked)
        if not linked:
            self.server.commit("create", token.actor_uuid, {})
        return token

    def add_combat(self, *tokens, **keys):
        """They act in this order."""
        combat = self._create("Combat", {"scene": self.scene_id} | keys)
        for at, token in enumerate(tokens):
            self.add_combatant(combat, token, initiative=20 - at)
        return combat

    def start_combat(self, *tokens):
        return self.add_combat(*tokens, round=1, turn=0)

    def add_combatant(self, combat, token, **keys):
        """Without a token, it is as a buff's in D35E."""
        if token:
            keys |= {"sceneId": token.scene_id, "tokenId": token.id, "actorId": token.actor_id}
        collection = f"Combat.{combat}.Combatant"
        return f"{collection}.{self._create(collection, keys)}"

    def add_template(self, *tokens):
        source = {"within": [token.uuid for token in tokens]}
        collection = f"Scene.{self.scene_id}.MeasuredTemplate"
        return f"{collection}.{self._create(collection, source)}"

    def set_setting(self, key, value):
        """Stores a setting of world scope."""
        source = {"key": key, "value": json.dumps(value)}
        self.server.commit("update", f"Setting.{key.replace('.', ':')}", source)

    async def join(self, name, *, settings=None, module=True):
        """Opens the world in a browser of its own. `settings` are those of client scope."""
        page = await self._tabs.lend()
        page.context.on("weberror", self._note_thrown)
        page.context.on("console", self._note_logged)
        seat = Seat(self, page, self.users[name], module)
        try:
            await seat.open(settings or {})
        except BaseException:
            await page.context.close()
            raise
        return seat

    async def settle(self):
        """Waits until every seat has seen each change that has been made so far."""
        await asyncio.gather(*(seat.catch_up() for seat in self.seats))

    async def give_back(self, page):
        page.context.remove_listener("weberror", self._note_thrown)
        page.context.remove_listener("console", self._note_logged)
        await self._tabs.take_back(page)

    def _create(self, collection, source):
        identifier = source.get("_id")
        if not identifier or f"{collection}.{identifier}" in self.server.documents:
            identifier = f"{collection.rpartition('.')[2]:0<12.12}{next(self._serials):04}"
        self.server.commit("create", f"{collection}.{identifier}", source | {"_id": identifier})
        return identifier

    def _note_thrown(self, raised):
        self.errors.append(raised.error.stack or raised.error)

    def _note_logged(self, message):
        # The browser's own reports, such as of a refused connection, have no arguments.
        if message.type == "error" and message.args:
            self.errors.append(message.text)


class Seat:
    """One user's tab. Where a method takes a token or an actor, it acts on the actor."""

    def __init__(self, world, page, user_id, module):
        self.page = page
        self.user_id = user_id
        self.chat = page.locator("#chat-log")
        self._world = world
        self._module = module

    async def open(self, settings):
        line = {"port": self._world.server.port, "user": self.user_id}
        await self.page.evaluate(
            "async (options) => (await import('/standin/boot.js')).boot(options)",
            {"module": self._module, "settings": settings, "line": line},
        )
        self._world.seats.append(self)
        await self._world.settle()

    async def reload(self):
        self._world.seats.remove(self)
        await self.page.reload()
        await self.open({})

    async def leave(self):
        self._world.seats.remove(self)
        await self._world.give_back(self.page)
        if all(seat.user_id != self.user_id for seat in self._world.seats):
            await self._world.server.absence_of(self.user_id)
        await self._world.settle()

    async def catch_up(self):
        await self.page.evaluate("(n) => standin.reach(n)", self._world.server.revision)

    async def post(self, message):
        """Creates a chat message as this user, and returns its id."""
        return await self._act("post", message)

    async def say(self, text):
        await self.catch_up()
        await self.page.locator("#chat-message").fill(text)
        await self.page.locator("#chat-message").press("Enter")

    async def target(self, *tokens):
        await self._act("target", *(token.uuid for token in tokens))

    async def press(self, *buttons):
        """Those of the combat tracker, by their methods' names."""
        for button in buttons:
            await self._act("press", button)

    async def select(self, *tokens):
        await self._call("select", *(token.uuid for token in tokens))

    async def update(self, subject, changes):
        await self._act("update", subject.actor_uuid, changes)

    async def read(self, subject, path):
        return await self._call("read", subject.actor_uuid, path)

    async def until(self, subject, path, value):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while await self.read(subject, path) != value:  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
                return
        found = await self.read(subject, path)
        assert found == value, f"{path} is {found!r}, not {value!r}. Errors: {self._world.errors}"

    async def statuses(self, subject):
        return set(await self._call("statuses", subject.actor_uuid))

    async def notifications(self):
        """Each `(level, text)` since the page loaded."""
        return [tuple(notification) for notification in await self._call("notifications")]

    async def load_dice(self, *faces):
        await self._call("loadDice", *faces)

    async def hold_dice(self):
        """Switches on Dice So Nice, whose dice then tumble until `land_dice`."""
        await self._call("holdDice")

    async def draw_slowly(self, milliseconds):
        await self._call("drawSlowly", milliseconds)

    async def land_dice(self):
        await self._call("landDice")

    async def _call(self, control, *arguments):
        return await self.page.evaluate(
            """async ([revision, control, values]) => {
                await standin.reach(revision);
                return standin[control](...values);
            }""",
            [self._world.server.revision, control, list(arguments)],
        )

    async def _act(self, control, *arguments):
        result = await self._call(control, *arguments)
        await self._world.settle()
        return result
