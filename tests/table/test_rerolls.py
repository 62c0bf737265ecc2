"""An amendment retypes or rerolls any die, and armed calls cover a full attack."""

import pytest

from tests.support.messages import after, attack, card, command, creature, damage, message
from tests.support.tables import new_table, refusal, scripted
from vtt_bridge.table.table import Table

FLAMING = [
    {"formula": "1d8+3", "total": 5},
    {"formula": "1d6", "total": 2, "type": "fire", "on_crit": "once"},
]


@pytest.mark.parametrize(
    ("keys", "rolled", "faces", "taken"),
    [
        ({}, {"attack": 2}, [], 0),
        ({}, {"attack": None}, [3], 0),
        ({}, {"damage": 11}, [], 13),
        ({}, {"damage_2": 6}, [], 11),
        ({}, {"damage": None}, [8, 6], 17),
        ({"miss_chance": 50, "rolled": {"attack": 15, "miss": 9}}, {"miss": None}, [90], 7),
        ({"rolled": {"attack": 20, "confirm": 2}}, {"confirm": None}, [19, 1], 11),
    ],
)
def test_any_die_of_an_attack_is_retyped_or_rerolled(keys, rolled, faces, taken):
    table = new_table(dice=scripted(*faces))
    first = table.receive(attack(damage=FLAMING, **keys))
    assert table.receive(command("amend", first, rolled=rolled))["result"]["damage"] == taken


def test_a_criticals_damage_is_retyped_whole():
    table = new_table(dice=scripted(1))
    first = table.receive(attack(damage=FLAMING, rolled={"attack": 20, "confirm": 19}))
    assert table.receive(command("amend", first, rolled={"damage": 20}))["result"]["damage"] == 22


def test_healing_is_rerolled_and_retyped():
    table = new_table(dice=scripted(1, 8))
    first = table.receive(message("heal", formula="1d8+5", target=creature(hp=10)))
    assert after(table.receive(command("amend", first, rolled={"healing": 9}))) == 19
    assert after(table.receive(command("amend", first, rolled={"healing": None}))) == 23


def test_a_tables_die_and_the_hit_points_left_by_a_failed_save_are_retyped():
    table = new_table("modern", dice=scripted(1, 3))
    options = {"tables.critical": ["A scar", "An ear"], "massive_damage.dying_hp": "-1d6"}
    table.receive(message("set", options=options))
    first = table.receive(attack(10, rolled={"attack": 20, "confirm": 19, "save": 1}))
    again = table.receive(command("amend", first, rolled={"table": 2, "dying_hp": -6}))
    assert (after(first), after(again), "An ear" in card(again, "gm")) == (-3, -6, True)
    assert "on a d2" in refusal(table, command("amend", first, rolled={"table": 3}))


@pytest.mark.parametrize(
    ("rolled", "complaint"),
    [
        ({"damage": None}, "no dice to roll again"),
        ({"damage_2": 4}, "has 1 part"),
        ({"damage": "x"}, "rolled.damage"),
    ],
)
def test_a_die_that_the_event_does_not_have_is_refused(rolled, complaint):
    table = new_table()
    assert complaint in refusal(table, command("amend", table.receive(damage()), rolled=rolled))


def test_armed_cover_lasts_for_a_full_attack_and_a_ruled_verdict_for_one_roll():
    table = new_table()
    table.receive(message("set", next={"ac_bonus": 4, "damage_bonus": 2, "verdict": "hit"}))

    def calls(**keys):
        return Table(table.log).receive(attack(**keys))["event"]["overrides"]

    assert calls(group="g") == {"ac_bonus": 4, "damage_bonus": 2, "verdict": "hit"}
    assert calls(group="g") == {"ac_bonus": 4, "damage_bonus": 2}
    assert calls(group="g", overrides={"ac_bonus": 0}) == {"damage_bonus": 2}
    assert calls(group="g", target=creature("another")) == {"damage_bonus": 2}
    assert calls(group="h") == calls() == {}
    assert calls(group="g") == {"ac_bonus": 4, "damage_bonus": 2}


def test_disarming_ends_a_call_in_the_middle_of_a_full_attack():
    table = new_table()
    table.receive(message("set", next={"ac_bonus": 4}))
    table.receive(attack(group="g"))
    table.receive(message("set", next=None))
    assert table.receive(attack(group="g"))["event"]["overrides"] == {}
