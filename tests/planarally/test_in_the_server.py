"""The adapter as a task of the server, which the owner starts from the console."""

import asyncio
import json
import ssl

import pytest
import trustme

from tests.planarally.evening import evening_at
from tests.planarally.people import PASSWORD
from tests.planarally.test_mod import installed
from tests.support.owning import as_owner
from tests.support.process import PATIENCE, Bridge, until
from vtt_bridge.planarally import mod

IMPATIENT = {
    "owner.attendance.SECONDS_BETWEEN_TRIES": 0.05,
    "planarally.adapter.SECONDS_BETWEEN_TRIES": 0.05,
}


@pytest.fixture
async def evening(standin, tmp_path):
    with Bridge(tmp_path / "data", patches=IMPATIENT) as bridge:
        async with evening_at(standin.url, bridge) as evening:
            yield evening


async def join(evening, **keys):
    usual = {"game": evening.url, "account": evening.co_dm.name, "password": PASSWORD}
    table = evening.table["table"]
    return await as_owner(evening.bridge, "join_planarally", table=table, **usual | keys)


async def game_when(evening, state):
    async with asyncio.timeout(PATIENCE):
        while True:
            status = await as_owner(evening.bridge, "status")
            assert PASSWORD not in json.dumps(status)
            game = status["planarally"].get(evening.table["table"], {})
            if game.get("state") == state:
                return game
            await asyncio.sleep(0.02)


def files_with_the_password(bridge):
    files = (each for each in bridge.data.rglob("*") if each.is_file() and each.suffix != ".lock")
    return [each.name for each in files if PASSWORD.encode() in each.read_bytes()]


async def test_it_says_what_is_wrong_then_plays_and_follows_a_new_key_until_it_leaves(evening):
    bridge, name = evening.bridge, evening.table["table"]
    assert "not a game's address" in (await join(evening, game="the crypt"))["text"]
    await join(evening, password="wrong")
    assert "with that password" in (await game_when(evening, "failed"))["problem"]

    await join(evening, menu=False)
    assert "is listening" in await evening.gm.next_post()
    assert "Tokens on this map:" in (await game_when(evening, "connected"))["notes"]

    evening.table["key"] = (await as_owner(bridge, "replace_key", name=name))["key"]
    while "is listening" not in await evening.gm.next_post():
        pass
    await evening.gm.ask("!damage Ogre: 7")
    assert (await evening.sheet(evening.ogre))["hp"] == 83
    assert files_with_the_password(bridge) == []

    await as_owner(bridge, "leave_planarally", table=name)
    assert (await as_owner(bridge, "status"))["planarally"] == {}
    async with bridge.client(**evening.table, seats=True) as client:
        while (await client.receive())["seats"]:
            pass


async def test_a_remembered_game_is_waited_for_and_is_forgotten_with_its_table(evening, standin):
    bridge = evening.bridge
    await join(evening, remember=True)
    await game_when(evening, "connected")
    assert files_with_the_password(bridge) == ["planarally.json"]
    await evening.gm.next_post()
    [menu] = await installed(evening)
    await evening.gm.call("Mods.Room.Remove", {"tag": mod.TAG, "version": "1", "hash": menu})

    bridge.kill()
    await standin.stop()
    bridge.start()
    assert "No PlanarAlly answers" in (await game_when(evening, "waiting"))["problem"]
    await standin.start()
    async with asyncio.timeout(PATIENCE):
        while "menu is off" not in str((await game_when(evening, "connected"))["notes"]):
            pass

    await as_owner(bridge, "remove_table", name=evening.table["table"])
    await until(lambda: not (bridge.data / "planarally.json").exists())


async def test_it_reaches_its_own_server_whatever_name_the_certificate_has(standin, tmp_path):
    pem = tmp_path / "bridge.pem"
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.issue_cert("bridge.example").private_key_and_cert_chain_pem.write_to_path(pem)
    authority.configure_trust(trust)
    trust.check_hostname = False
    with Bridge(tmp_path / "data", "--cert", pem) as bridge:
        async with evening_at(standin.url, bridge) as evening:
            await join(evening, tls=trust)
            assert "is listening" in await evening.gm.next_post()
