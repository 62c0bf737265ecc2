"""Constitution damage and drain, negative levels, and the hits that carry them; and rest."""

import pytest

from tests.support.messages import after, creature, heal, message, observe, saving, settings
from tests.support.rounds import BOOKS, Fight, warnings
from tests.support.tables import play

HERO = {"hp": 50, "max_hp": 50, "hit_dice": 6, "role": "pc"}
DRAIN = {"name": "energy drain", "amount": 1}
WRAITH = {"name": "Constitution drain", "amount": 4, "saving_throw": saving("fortitude", 14)}


def least_roll_that_saves(fight):
    def saves(roll):
        keys = {"saving_throw": saving("fortitude", 15), "rolled": {"saving_throw": roll}}
        return fight.hurt("mira", 0, **keys)["result"]["saving_throw"]["saved"]

    return next(filter(saves, range(2, 21)))


@pytest.mark.parametrize(
    ("rules", "name", "hp", "fortitude"),
    [("srd35", "con damage", 38, -2), ("pf1", "con damage", 44, -1), ("pf1", "con drain", 38, -2)],
)
def test_3_points_of_constitution_cost_hit_points_and_fortitude(rules, name, hp, fortitude):
    fight = Fight(rules, mira=HERO)
    for amount in (1, 2):
        fight.effect("mira", name, amount=amount)
    assert fight.send(heal(99, {"id": "mira"}))["updates"] == []
    assert (fight.stands("mira", "hp"), least_roll_that_saves(fight)) == (hp, 10 - fortitude)
    assert after(fight.effect("mira", name, ends=True)) == 50


def test_in_3_5_a_hit_point_for_each_hit_die_is_left():
    fight = Fight(mira=HERO | {"hp": 14, "max_hp": 14})
    assert after(fight.effect("mira", "con damage", amount=8)) == 6


@pytest.mark.parametrize(("name", "state"), [("con damage", "dying"), ("con drain", "dead")])
def test_in_pathfinder_only_drain_moves_the_death_point(name, state):
    fight = Fight("pf1", mira=HERO | {"hp": -13})
    fight.effect("mira", name, amount=1 if name == "con damage" else 2)
    assert fight.stands("mira", "state") == state


def test_alternitys_threshold_is_current_constitution():
    fight = Fight("alternity", thug={"hit_dice": 2})
    fight.effect("thug", "con damage", amount=4)
    outcome = fight.hit("thug", 11, rolled={"attack": 15, "save": 20})
    assert outcome["result"]["massive"]["threshold"] == 10


@pytest.mark.parametrize("rules", BOOKS)
def test_constitution_0_is_death_which_waits_for_the_gm(rules):
    fight = Fight(rules, approval="pc_death", mira=HERO | {"hp": 200, "max_hp": 200})
    held = fight.effect("mira", "con damage", amount=14)
    assert after(fight.about("approve", held), "state") == "dead"
    assert after(fight.about("undo", held), "state") == "up"


@pytest.mark.parametrize("rules", BOOKS)
def test_a_sheet_with_constitution_0_is_dead_unless_it_never_had_any(rules):
    fight = Fight(rules, mira={}, ghoul={"con": 0, "type": "undead"})
    edit = fight.send(observe({"id": "mira"}, changes={"con": 0}))
    assert (edit["event"]["state"], fight.stands("ghoul", "state")) == ("dead", "up")
    assert after(fight.about("undo", edit), "state") == "up"
    assert play(observe(creature(con=0)), rules)["event"]["state"] == "dead"


@pytest.mark.parametrize(("rules", "hp"), [("srd35", 40), ("pf1", 40), ("modern", 50)])
def test_negative_levels_lower_attacks_and_saves_and_kill_at_the_last(rules, hp):
    fight = Fight(rules, mira=HERO, ogre={})
    fight.effect("mira", "negative levels", amount=2)
    assert (fight.stands("mira", "hp"), least_roll_that_saves(fight)) == (hp, 12)
    assert fight.bonuses("mira", "ogre") == (-2, 0)
    fight.effect("mira", "negative level", ends=True, amount=1)
    assert fight.effects("mira") == ["Negative levels 1"]
    assert after(fight.effect("mira", "energy drain", amount=5), "state") == "dead"


def test_a_drainer_gains_5_for_each_level_and_a_critical_doubles_them():
    fight = Fight(mira=HERO, wight={"hp": 20})
    hit = fight.hit("mira", 3, "wight", inflicts=[DRAIN])
    assert (fight.stands("mira", "hp"), fight.stands("wight", "temp_hp")) == (42, 5)
    fight.about("amend", hit, overrides={"verdict": "critical"})
    assert (fight.stands("mira", "hp"), fight.stands("wight", "temp_hp")) == (34, 10)
    fight.about("amend", hit, overrides={"riders": False})
    assert (fight.stands("mira", "hp"), fight.stands("wight", "temp_hp")) == (44, 0)


def test_in_modern_a_drainer_is_healed_and_the_rest_is_temporary():
    fight = Fight("modern", mira=HERO, vampire={"hp": 198})
    fight.hit("mira", 3, "vampire", inflicts=[DRAIN])
    assert fight.stands("vampire", "hp", "temp_hp") == (200, 3)


@pytest.mark.parametrize(("roll", "hp"), [(9, 47), (8, 35)])
def test_a_player_saves_against_a_rider_and_takes_the_damage_either_way(roll, hp):
    fight = Fight(mira=HERO)
    fight.send(settings(saves="ask_pcs"))
    touch = fight.hit("mira", 3, inflicts=[WRAITH])
    assert (touch["pending"], touch["updates"]) == ("save", [])
    assert after(fight.about("save", touch, roll=roll)) == hp


def test_damage_that_is_stopped_takes_its_rider_with_it_but_not_an_energy_drain():
    fight = Fight("pf1", mira=HERO | {"dr": ["10/-"]})
    fight.hit("mira", 3, inflicts=[{"name": "bleed", "amount": 2}, DRAIN])
    assert fight.effects("mira") == ["Negative levels 1"]


def test_a_rider_that_lacks_a_number_is_left_to_the_gm_and_the_damage_lands():
    outcome = Fight(ogre={}).hit("ogre", inflicts=[DRAIN])
    assert after(outcome) == 190
    assert "Not applied: Negative levels. ogre's number of hit dice" in warnings(outcome)


@pytest.mark.parametrize(
    ("kind", "hp", "left"), [("night", 20, 2), ("bed", 26, 1), ("full", 50, 0)]
)
def test_the_party_rests(kind, hp, left):
    fight = Fight(mira=HERO | {"hp": 20, "nonlethal": 9}, ogre={"hp": 5})
    fight.effect("mira", "con damage", amount=3)
    rest = fight.send(message("rest") | {"kind": kind})
    assert rest["event"]["targets"] == ["mira"]
    assert fight.stands("mira", "hp", "nonlethal") == (hp, 0)
    assert fight.effects("mira") == [f"Constitution damage {left}"] * bool(left)
    fight.about("undo", rest)
    assert fight.stands("mira", "hp", "nonlethal") == (8, 9)


def test_a_night_ends_fatigue_and_spells_but_the_dying_cannot_rest():
    fight = Fight(mira=HERO, koth=HERO | {"hp": -2})
    for keys in ({"name": "fatigued"}, {"name": "haste", "rounds": 600}, {"name": "blinded"}):
        fight.effect("mira", **keys)
    assert "koth is still losing hit points" in warnings(fight.send(message("rest")))
    assert (fight.effects("mira"), fight.stands("koth")) == (["Blinded"], (-2, "dying"))
