import pytest

from tests.support.own_fight import OwnFight


@pytest.fixture
def fight(tmp_path):
    """A fight under a pack's text, or under the recipe of that title."""
    return lambda text, *dice, **keys: OwnFight(tmp_path, text, dice, **keys)
