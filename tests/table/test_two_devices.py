"""Changes from pages that have not heard of each other's."""

from tests.support.messages import attack, card, message
from tests.support.tables import query, refusal


def arm(**calls):
    return message("set", arm=calls)


def test_calls_that_two_devices_arm_both_count_and_null_disarms_one(table):
    table.receive(arm(massive_damage="constitution"))
    told = card(table.receive(arm(attack_bonus=2, cover="half")), "gm")
    assert "sniper shot" in told
    table.receive(arm(cover=None))
    both = {"massive_damage": "constitution", "attack_bonus": 2}
    assert query(table, "table")["next"] == both
    assert table.receive(attack())["event"]["overrides"] == both
    table.receive(arm(attack_bonus=None))
    assert query(table, "table")["next"] is None


def test_next_still_replaces_all_and_arm_goes_on_top_of_it(table):
    table.receive(arm(cover="half"))
    table.receive(arm(half=True) | {"next": {"verdict": "hit"}})
    assert query(table, "table")["next"] == {"verdict": "hit", "half": True}
    assert refusal(table, arm(covre=None)).startswith("invalid: arm.covre")


def test_disarming_one_call_leaves_the_others_on_the_rest_of_a_full_attack(table):
    table.receive(arm(attack_bonus=2, cover="half"))
    table.receive(attack(group="full"))
    table.receive(arm(cover=None))
    assert table.receive(attack(group="full"))["event"]["overrides"] == {"attack_bonus": 2}
