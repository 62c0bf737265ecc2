"""The benchmark's five fights, with one seed."""

from tests.benchmarks.fights.encounters import ENCOUNTERS
from tests.benchmarks.fights.fight import Habits
from tests.benchmarks.fights.playing import tally_of
from tests.benchmarks.fights.tally import HELD, INEXPRESSIBLE


def test_whole_fights_need_the_gm_for_little_but_attacks_on_the_fallen():
    tally = tally_of(ENCOUNTERS, [1], Habits())
    assert tally.total > 200
    assert tally.share >= 0.9
    assert {why for kind, why in tally.left if kind in (HELD, INEXPRESSIBLE)} <= {"dropped"}


def test_rolled_one_attack_at_a_time_95_percent_is_settled():
    assert tally_of(ENCOUNTERS, [1], Habits(sends_full_attacks=False)).share >= 0.95
