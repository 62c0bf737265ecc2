"""The benchmark's five fights, with one seed."""

from tests.benchmarks.fights.encounters import ENCOUNTERS
from tests.benchmarks.fights.fight import Habits
from tests.benchmarks.fights.playing import tally_of


def test_at_least_95_percent_of_a_fight_is_settled_without_the_gm():
    tally = tally_of(ENCOUNTERS, [1], Habits())
    assert tally.total > 200
    assert tally.share >= 0.95
