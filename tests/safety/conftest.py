import shutil
from types import SimpleNamespace

import pytest

from tests.support.damaged import played_campaign


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    return folder, *played_campaign(folder)


@pytest.fixture
def campaign(original, tmp_path):
    """A data folder of its own, in which no bridge is running."""
    folder, key, outcomes = original
    data = shutil.copytree(folder, tmp_path / "campaign")
    return SimpleNamespace(data=data, journal=data / "journal.sqlite3", key=key, outcomes=outcomes)
