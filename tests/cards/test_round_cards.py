"""What the players see of turns and effects, on cards and in history."""

import pytest

from tests.support.messages import card, message, settings
from tests.support.rounds import BOOKS, TROLL, Fight


def test_a_monsters_effect_is_secret_unless_it_is_plain_to_see():
    fight = Fight(ogre={})
    spell = fight.effect("ogre", "haste", rounds=1)
    unseen = [spell, fight.turn("ogre"), fight.about("undo", spell)]
    assert [card(outcome, "all") for outcome in unseen] == [None] * 3
    assert card(fight.effect("ogre", "prone", rounds=3), "all").endswith("\nogre: now Prone")
    assert card(fight.effect("ogre", "Glowing", visible=True), "all").endswith("now Glowing")


def test_of_several_targets_players_see_only_those_whose_effect_shows():
    fight = Fight(mira={"role": "pc"}, spy={})
    cast = fight.send(message("effect", name="Bless", targets=[{"id": "mira"}, {"id": "spy"}]))
    assert card(cast, "all") == "mira: Bless — Effect\nmira: now Bless"


def test_a_secret_effect_on_a_pc_is_never_named_though_its_damage_shows():
    fight = Fight(mira={"role": "pc"})
    fight.effect("mira", "Slow venom", secret=True, rounds=2, ongoing=[{"total": 3}])
    assert [card(fight.turn("mira"), "all") for _ in range(2)] == [
        "mira — Turn\nmira: 200 → 197 hp",
        None,
    ]


@pytest.mark.parametrize("rules", BOOKS)
def test_regeneration_and_a_monsters_pool_leave_no_trace_for_players(rules):
    fight = Fight(rules, troll=TROLL)
    fight.effect("troll", "stoneskin", amount=5)
    hits = [fight.hit("troll", 9), fight.hurt("troll", 9, "fire")]
    assert [card(hit, "all").splitlines()[1:] for hit in hits] == [
        ["Attack 25, 9 damage rolled"],
        ["9 damage rolled"],
    ]
    assert [card(fight.turn("troll"), "all") for _ in range(2)] == [None, None]


def test_players_see_a_pcs_roll_to_stabilise_and_only_a_monsters_death():
    fight = Fight("pf1", mira={"role": "pc", "hp": -2}, ogre={"hp": -12})
    assert card(fight.turn("mira", 10), "all").splitlines()[1:] == [
        "To stabilise, DC 10: succeeded with 10",
        "mira: -2 hp, stable",
    ]
    assert [card(fight.turn("ogre", 2), "all") for _ in range(2)] == [
        None,
        "ogre — Turn\nogre is dead",
    ]


def test_an_effects_name_stays_text():
    outcome = Fight(mira={"role": "pc"}).effect("mira", "<img src=x>\nmira is dead")
    assert all("<img" not in each["html"] for each in outcome["cards"])
    assert "mira is dead" not in card(outcome, "all").splitlines()


def test_players_are_told_when_a_roll_that_they_were_asked_for_is_undone():
    fight = Fight(mira={"role": "pc", "hp": -2})
    fight.send(settings(saves="ask_pcs"))
    assert card(fight.about("undo", fight.turn("mira")), "all") == "mira — Undone"
