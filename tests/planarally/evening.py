"""A game with a GM, a player and the adapter, at a table of a real bridge."""

import asyncio
import os
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from urllib.parse import quote
from uuid import uuid4

from tests.planarally.people import PASSWORD, Person
from tests.support.messages import message
from vtt_bridge.planarally import adapter, game
from vtt_bridge.planarally.addresses import game_address, table_address

LIVE = os.environ.get("PLANARALLY_URL", "").rstrip("/")
GAME = "Crypt & Cörridors"

OGRE = {"AC": 16, "Fort": 6, "Con": 15, "Size": "Large", "Type": "giant"}
KOTH = {"AC": 18, "Fort": 9, "Con": 16, "Size": "Medium", "Type": "humanoid"}
TROLL = OGRE | {
    "Ref": 4,
    "Regeneration": "5 (acid or fire)",
    "Attacks": "Claw +9 (6) | 2 claws +9 (6) and bite +4 (3) | Rend 13",
}


class Evening:
    def __init__(self, server, bridge, table):
        self.bridge, self.table = bridge, table
        tag = uuid4().hex[:6]
        self.gm, self.player, self.co_dm = (
            Person(server, f"{name}-{tag}") for name in ("gm", "ann", "bridge")
        )
        self.url = f"{server}/game/{self.gm.name}/{quote(GAME, safe='')}"
        self.task, self.mod, self._turns_up_to = None, False, 0

    async def set_up(self):
        for person in (self.gm, self.player, self.co_dm):
            await person.post("register", username=person.name, password=PASSWORD)
        await self.gm.post("rooms", name=GAME, logo=-1)
        await self.enter(self.gm)
        for person in (self.player, self.co_dm):
            await person.post("invite", code=self.gm.heard["Room.Info.Set"][-1]["invitationCode"])
        await self.set_role(1)
        self.koth = await self.gm.add("Koth", 60, KOTH, owner=self.player.name)
        self.ogre = await self.gm.add("Ogre", 90, OGRE, x=150)

    async def enter(self, person):
        await person.enter(self.gm.name, GAME)

    async def set_role(self, role, person=None):
        await self.gm.call("Location.Load")
        ids = {p["core"]["name"]: p["core"]["id"] for p in self.gm.heard["Players.Info.Set"][-1]}
        await self.gm.call(
            "Player.Role.Set", {"player": ids[(person or self.co_dm).name], "role": role}
        )

    def adapter(self, *, url=None, user=None, password=PASSWORD, **table):
        account = game.Account(user or self.co_dm.name, password)
        link = self.bridge.link(self.table | table)
        return adapter.Adapter(
            game_address(url or self.url), account, table_address(link), mod=self.mod
        )

    async def start(self):
        self.running = self.adapter()
        self.task = asyncio.create_task(self.running.run())

    async def stop(self):
        if self.task and self.task.cancel():
            with suppress(asyncio.CancelledError):
                await self.task

    async def console(self, kind, **keys):
        """What the GM does in the console."""
        async with self.bridge.client(**self.table) as client:
            sent = message(kind, **keys)
            await client.send(sent)
            while (reply := await client.receive())["id"] != sent["id"]:
                pass
        assert reply["type"] != "error", reply
        return reply

    async def events(self):
        """The outcomes of declarations, and of commands about them."""
        outcomes = (await self.console("query", about="outcomes"))["outcomes"]
        return [each for each in outcomes if each["answers"] not in ("observe", "set")]

    async def turns(self):
        """Those that have been played since this was last asked, as in "Ogre 2"."""
        await self.settle()
        outcomes = (await self.console("query", about="outcomes", limit=100))["outcomes"]
        new = [o for o in outcomes if o["answers"] == "turn" and o["seq"] > self._turns_up_to]
        self._turns_up_to = outcomes[-1]["seq"]
        return [f"{each['event']['target_name']} {each['id'].split(':')[3]}" for each in new]

    async def fights(self):
        fights = (await self.console("query", about="fights"))["fights"]
        return [each["encounter"] for each in fights[::-1] if each["encounter"]]

    async def last_outcome(self):
        """Once the adapter has nothing more to report."""
        await self.settle()
        return (await self.console("query", about="outcomes", limit=1))["outcomes"][0]

    async def sheet(self, token):
        """As the console shows it."""
        creatures = (await self.console("query", about="table"))["creatures"]
        return next(each for each in creatures if each["id"] == known(token)["id"])

    async def edit_sheet(self, token, **changes):
        """As the console's form does: only what has changed. None is a box that was emptied."""
        clear = [key for key, value in changes.items() if value is None]
        changes = {key: value for key, value in changes.items() if value is not None}
        edit = await self.console("observe", target=known(token), changes=changes, clear=clear)
        await self.settle()
        return edit

    async def restart(self):
        """Gives the greeting."""
        await self.stop()
        await self.start()
        return await self.gm.next_post()

    async def settle(self):
        """Returns once the adapter has dealt with all that came before. Nothing more was posted."""
        assert (await self.gm.ask("!help")).startswith("Declare")


def known(token):
    return {"id": f"planarally:{token['uuid']}"}


@asynccontextmanager
async def evening_at(server, bridge):
    evening = Evening(server, bridge, bridge.new_table("koth"))
    async with AsyncExitStack() as stack:
        for person in (evening.gm, evening.player, evening.co_dm):
            stack.push_async_callback(person.aclose)
        stack.push_async_callback(evening.stop)
        await evening.set_up()
        yield evening


async def begin(evening):
    await evening.start()
    assert "is listening" in await evening.gm.next_post()
    return evening
