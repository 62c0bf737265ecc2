import pytest

from tests.support.messages import creature, observe
from tests.support.tables import query


@pytest.mark.parametrize(
    ("before", "shown", "state"),
    [
        ({"hp": 13}, {"hp": -4}, "dying"),
        ({"hp": 13}, {"hp": 0}, "disabled"),
        ({"hp": -9}, {"hp": -10}, "dead"),
        ({"hp": -11}, {"hp": 5, "state": "dead"}, "up"),
        ({"hp": -11}, {"hp": -3, "state": "dead"}, "dying"),
        ({"hp": -11}, {"hp": -4, "max_hp": 207, "state": "dead"}, "dead"),
        ({"hp": 12, "state": "dead"}, {"hp": 0, "state": "dead"}, "dead"),
        ({"hp": 12}, {"hp": 0, "state": "dead"}, "dead"),
        ({"hp": -3}, {"hp": 5, "state": "unconscious"}, "up"),
        ({"hp": -3}, {"hp": -3, "state": "stable"}, "stable"),
        ({"hp": -5, "state": "stable"}, {"hp": -2, "state": "stable"}, "stable"),
        ({"hp": -5, "state": "stable"}, {"hp": -6, "state": "stable"}, "dying"),
        ({"hp": -5, "state": "stable"}, {"hp": -12, "state": "stable"}, "dead"),
        ({"hp": 5, "nonlethal": 9}, {"hp": 5, "state": "unconscious"}, "up"),
        ({"hp": 5, "state": "unconscious"}, {"hp": 4, "state": "unconscious"}, "unconscious"),
        ({"hp": 5, "state": "dead"}, {"hp": 5}, "up"),
    ],
)
def test_a_hand_edit_brings_its_state_whatever_marker_is_left_over(table, before, shown, state):
    former = table.receive(observe(creature(**before)))["event"]["state"]
    event = table.receive(observe(creature(**shown), marked=True))["event"]
    assert (event["former_state"], event["state"]) == (former, state)
    assert query(table, "table")["creatures"][0]["state"] == state


def test_a_state_that_is_not_read_from_a_marker_is_taken_as_it_is_sent(table):
    table.receive(observe(creature(hp=-11)))
    assert table.receive(observe(creature(hp=5, state="dead")))["event"]["state"] == "dead"
