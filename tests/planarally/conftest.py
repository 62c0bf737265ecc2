"""Each test runs on the stand-in for PlanarAlly.

If PLANARALLY_URL gives the address of a real server, those that need no rigged fault run on that
too, and leave their accounts and games behind in it.
"""

import logging
from math import inf

import pytest

from tests.planarally.evening import LIVE, begin, evening_at
from tests.planarally.standin import StandIn
from vtt_bridge.planarally import adapter, board, exposure, game, turns


@pytest.fixture(autouse=True)
def _impatient(monkeypatch, caplog):
    monkeypatch.setattr(adapter, "SECONDS_BETWEEN_TRIES", 0.05)
    monkeypatch.setattr(game, "SECONDS_BEFORE_DOUBT", 0.05)
    monkeypatch.setattr(board, "SECONDS_BEFORE_FOLLOWING", 0.05)
    monkeypatch.setattr(exposure, "SECONDS_OF_TYPING", inf)
    monkeypatch.setattr(turns, "SECONDS_TO_SWITCH_ON_AGAIN", 0)
    caplog.set_level(logging.INFO, "vtt_bridge")


@pytest.fixture
async def standin():
    server = StandIn()
    await server.start()
    yield server
    await server.stop()


@pytest.fixture(params=["stand-in", "live"] if LIVE else ["stand-in"])
async def unstarted(request, standin, shared_bridge):
    server = LIVE if request.param == "live" else standin.url
    async with evening_at(server, shared_bridge) as evening:
        yield evening


@pytest.fixture
async def evening(unstarted):
    return await begin(unstarted)


@pytest.fixture
async def rigged(standin, shared_bridge):
    """An evening on the stand-in alone, whose faults a test can set off."""
    async with evening_at(standin.url, shared_bridge) as evening:
        yield await begin(evening)
