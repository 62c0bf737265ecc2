from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from tests.foundry.game import Game
from tests.foundry.standin.files import serving_files
from tests.foundry.tabs import Tabs
from tests.foundry.world import World
from tests.support import shared_table
from tests.support.process import PATIENCE, Bridge

expect.set_options(timeout=PATIENCE * 1000)

table = shared_table.table

_MIDDLING = "type('Middling', (), {'random': lambda _: 0.5})()"


@pytest.fixture(scope="session")
def bridge(tmp_path_factory):
    """Its d20 always shows 11, its d100 51, and its d6 4."""
    patches = {"table.table._generator": _MIDDLING}
    with Bridge(tmp_path_factory.mktemp("foundry"), patches=patches) as bridge:
        yield bridge


@pytest.fixture(scope="session")
async def tabs(browser):
    async with serving_files() as origin:
        tabs = Tabs(browser, origin)
        yield tabs
        await tabs.close()


@pytest.fixture
async def foundry(tabs):
    """Makes worlds in the stand-in. An uncaught or logged error, at any seat, fails the test."""
    worlds = []
    async with AsyncExitStack() as stack:

        async def create(**options):
            worlds.append(await stack.enter_async_context(World(tabs, **options)))
            return worlds[-1]

        yield create
        errors = [error for world in worlds for error in world.errors]
    assert errors == []


@pytest.fixture
def new_game(foundry, bridge):
    """Makes games whose cast begins with Ann's Mira and an ogre, each at 200 hit points."""

    async def create(system="pf1", rules="srd35", generation=13, layout=None):
        world = await foundry(system=system, generation=generation, system_version=layout)
        game = Game(world, bridge, bridge.new_table(rules), system, layout)
        game.mira, game.ogre = game.cast("Mira", owner="Ann"), game.cast("Ogre")
        return game

    return create
