import gc
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

from tests.support import chromium, forked
from tests.support.process import Bridge

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
Bridge.forks = forked.IS_POSSIBLE
# Each check or backup in the background costs a process. Their own tests turn them on.
Bridge.usual_patches = {"server.safeguard.SECONDS_BEFORE_A_CHECK": 3600}
gc.set_threshold(50_000)  # as in the server


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


def pytest_collection_finish():
    gc.freeze()  # what has been collected stays to the end


@pytest.fixture
def bridge(tmp_path):
    """A real server process with one table, `default`, under the 3.5 book."""
    with Bridge(tmp_path / "data", "--rules", "srd35") as running:
        yield running


@pytest.fixture
def network_share():
    """A new folder with a UNC path, which `python -m tests.wine` provides."""
    if not (share := os.environ.get("TEST_NETWORK_SHARE")):
        pytest.skip("TEST_NETWORK_SHARE names no folder on a Windows share")
    with TemporaryDirectory(dir=share) as folder:
        yield Path(folder)


@pytest.fixture(scope="session")
def shared_bridge(tmp_path_factory):
    """One server for tests that each take a new table, as starting it costs as much as a test."""
    with Bridge(tmp_path_factory.mktemp("shared") / "data") as running:
        yield running


@pytest.fixture(scope="session")
async def browser():
    async with chromium.driver() as playwright, await chromium.launch(playwright) as launched:
        yield launched
