"""What a VTT asks of the table: attacks by name, and a fight's start and end."""

import pytest

from tests.support.messages import message
from tests.support.rounds import Fight
from tests.support.tables import new_table, query

LINES = [
    "Rend 2d6+9",
    "Claw +9 melee (1d6+6)",
    "2 claws +9 melee (1d6+6) and bite +4 melee (1d6+3) or javelin +5 ranged (1d8+6)",
    "Fireball (8d6 fire, Reflex DC 17 half)",
    "Sword (",
]


def test_a_creatures_usual_attack_is_its_first_full_attack():
    answer = query(new_table(), "actions", lines=LINES)
    labels = [(each["label"], each.get("usual", False)) for each in answer["actions"]]
    assert labels == [
        ("Rend", False),
        ("Full attack", True),
        ("Javelin +5", False),
        ("Fireball", False),
    ]
    [fault] = answer["faults"]
    assert fault.startswith("Sword (: Cannot read")


@pytest.mark.parametrize(
    ("name", "bonuses"),
    [
        ("claws", [[9, 9]]),
        ("One claw", [[9]]),
        ("single attack", [[9]]),
        ("BITE", [[4]]),
        ("full attack", [[9, 9, 4]]),
        ("jav", [[5]]),
        ("fire", [[None]]),
        ("tail", []),
        ("tail, flanking", []),
        ("bite, sneakily", []),
        ("Coup de grace", [[9]]),
    ],
)
def test_rolls_are_found_by_their_name(name, bonuses):
    found = query(new_table(), "actions", lines=LINES, name=name)["actions"]
    assert [[roll.get("bonus") for roll in each["attacks"]] for each in found] == bonuses


def test_switches_can_follow_a_name_or_stand_for_it():
    def overrides(name, lines=LINES):
        [action] = query(new_table(), "actions", lines=lines, name=name)["actions"]
        return [roll.get("overrides") for roll in action["attacks"]]

    assert overrides("bite, Flanking,power-attack +3") == [{"attack_bonus": 2, "power_attack": 3}]
    assert overrides("power attack 2") == [{"power_attack": 2}] * 3
    assert overrides("touch, flanking", ["Axe +2 (5)", "Touch +5 (3)"]) == [{"attack_bonus": 2}]
    for name, reason in [("javelin, flanking", "does not go"), ("power attack", "its number")]:
        assert reason in query(new_table(), "actions", lines=LINES, name=name)["text"]


def test_a_second_fight_in_one_place_gets_a_number():
    fight = Fight(orc={})
    for expected in ("The ford", "The ford (2)", "The ford (3)"):
        name = query(fight.table, "encounter", name=" The ford ")["encounter"]
        assert name == expected
        fight.turn("orc", encounter=name, round=1)


def test_a_breather_ends_anyones_short_effects_and_otherwise_has_no_card():
    fight = Fight(koth={"role": "pc"}, orc={})
    fight.effect("orc", "Haste", rounds=5)
    fight.effect("orc", "Bless", rounds=500)
    assert fight.send(message("rest") | {"kind": "breather"})["cards"]
    assert fight.effects("orc") == ["Bless (490 rounds)"]
    assert not fight.send(message("rest") | {"kind": "breather"})["cards"]
    assert fight.effects("orc") == ["Bless (480 rounds)"]
