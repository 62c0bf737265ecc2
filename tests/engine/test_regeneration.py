"""Regeneration and fast healing, by each book."""

import pytest

from tests.support.messages import after, card, heal, message, observe
from tests.support.rounds import BOOKS, TROLL, Fight, warnings

WOUNDS = ("hp", "nonlethal", "state")
FAILS = {"attack": 15, "save": 1}


@pytest.mark.parametrize("total", [20, 55])
def test_in_3_5_a_sword_deals_a_troll_nonlethal_damage_and_forces_no_save(total):
    fight = Fight("koth", approval="pc_death", troll=TROLL)
    outcome = fight.hit("troll", total)
    assert (outcome["pending"], outcome["result"]["massive"]) == (None, None)
    assert fight.stands("troll", *WOUNDS) == (63, total, "up")


def test_a_troll_falls_gets_up_and_burns():
    fight = Fight(troll=TROLL | {"nonlethal": 50})
    assert card(fight.hurt("troll", 14, "fire"), "all").endswith("troll falls")
    assert fight.stands("troll", *WOUNDS) == (49, 50, "unconscious")
    assert card(fight.turn("troll"), "all") == "troll — Turn\ntroll is back in the fight"
    assert fight.stands("troll", *WOUNDS) == (49, 45, "up")
    assert card(fight.turn("troll"), "all") is None
    fight.hurt("troll", 30, "fire")
    assert after(fight.hurt("troll", 30, "acid"), "state") == "dead"


def test_only_a_flaming_swords_fire_gets_past():
    fight = Fight(troll=TROLL)
    fight.hit("troll", damage=[{"type": "slashing", "total": 9}, {"type": "fire", "total": 4}])
    assert fight.stands("troll", "hp", "nonlethal") == (59, 9)


@pytest.mark.parametrize(
    ("keys", "lethal"),
    [
        ({"properties": ["good"]}, False),
        ({"properties": ["good", "silver"]}, True),
        ({"properties": ["good"], "source": "spell"}, True),
    ],
)
def test_what_gets_past_may_take_two_things_at_once(keys, lethal):
    regeneration = {"amount": 5, "except": ["good and silver", "good and spell"]}
    fight = Fight(fiend={"regeneration": regeneration})
    assert after(fight.hit("fiend", **keys)) == 200 - 10 * lethal


def test_a_coup_de_grace_kills_a_troll_only_with_the_right_damage():
    fight = Fight(troll=TROLL)
    outcome = fight.do("attack", "troll", "koth", coup_de_grace=True, damage=[{"total": 20}])
    assert (outcome["result"]["saving_throw"], after(outcome)) == (None, 63)


def test_where_the_block_does_not_say_what_gets_past_the_bridge_asks_once():
    troll = TROLL | {"regeneration": {"amount": 5}}
    fight = Fight(approval="pc_death", troll=troll)
    held = fight.hurt("troll", 9, "fire")
    [asked] = (group for group in held["choices"] if "regenerate?" in group["title"])
    answer = asked["buttons"][0]
    assert after(fight.send(answer["send"] | {"id": "yes", "of": held["id"]})) == 54
    fight.send(answer["then"] | {"id": "remember"})
    fight.send(observe({"id": "troll", "ac": 16, **troll, "hp": 54}))  # as a VTT would, again
    assert after(fight.hurt("troll", 9, "acid")) == 45


def test_in_pathfinder_a_troll_lives_past_its_death_point_and_heals():
    fight = Fight("pf1", troll=TROLL | {"hp": 5})
    fight.hit("troll", 35)
    assert fight.stands("troll") == (-30, "dying")
    fight.turn("troll")
    assert fight.stands("troll") == (-25, "stable")
    assert after(fight.hurt("troll", 1, "fire"), "state") == "dead"


def test_in_pathfinder_fire_stops_it_for_one_turn():
    fight = Fight("pf1", troll=TROLL)
    fight.hurt("troll", 20, "fire")
    assert fight.turn("troll")["cards"] == []
    assert after(fight.turn("troll")) == 48


@pytest.mark.parametrize(("burnt", "state"), [(0, "dying"), (1, "dead")])
def test_in_pathfinder_massive_damage_kills_it_only_while_it_is_stopped(burnt, state):
    fight = Fight("pf1", troll=TROLL)
    fight.hurt("troll", burnt, "fire")
    assert after(fight.hit("troll", 50, rolled=FAILS), "state") == state


def test_in_modern_only_a_massive_hit_hurts_a_troll_and_at_worst_dazes_it():
    fight = Fight("modern", troll=TROLL)
    assert fight.hit("troll", 22)["updates"] == []
    outcome = fight.hit("troll", 24, rolled=FAILS)
    assert outcome["result"]["massive"] == {"threshold": 23, "dc": 15, "saved": False}
    assert "troll: 63 → 39 hp, now Dazed (1 round)" in card(outcome, "gm")


def test_in_modern_fire_is_never_regenerated_and_alone_can_kill():
    fight = Fight("modern", troll=TROLL)
    assert after(fight.hurt("troll", 10, "fire")) == 53
    assert fight.turn("troll")["updates"] == []
    fight.hit("troll", 90)
    assert after(fight.turn("troll")) == -32
    assert after(fight.hurt("troll", 62, "fire"), "state") == "dying"
    assert after(fight.hurt("troll", 1, "fire"), "state") == "dead"


@pytest.mark.parametrize(("rules", "left"), [("srd35", (192, 0)), ("pf1", (195, 0))])
def test_fast_healing_takes_nonlethal_damage_first_or_as_well(rules, left):
    fight = Fight(rules, imp={"hp": 190, "nonlethal": 3, "fast_healing": 5})
    fight.turn("imp")
    assert fight.stands("imp", "hp", "nonlethal") == left


@pytest.mark.parametrize("rules", BOOKS)
def test_fast_healing_stabilises_and_ends_bleeding_but_does_nothing_for_the_dead(rules):
    fight = Fight(rules, imp={"hp": -8, "fast_healing": 2}, dead={"hp": -20, "fast_healing": 2})
    fight.effect("imp", "bleed", amount=3)
    fight.turn("imp")
    assert (fight.stands("imp"), fight.effects("imp")) == ((-6, "stable"), [])
    assert fight.turn("dead")["updates"] == []


def test_in_modern_a_cure_heals_what_it_cannot_regenerate():
    fight = Fight("modern", troll=TROLL)
    fight.hurt("troll", 10, "fire")
    fight.send(heal(10, {"id": "troll"}))
    assert fight.effects("troll") == []


def test_with_the_rule_switched_off_each_hit_is_held():
    fight = Fight(approval="pc_death", troll=TROLL)
    fight.send(message("set", options={"regeneration.enabled": False}))
    assert fight.hit("troll")["event"]["holds"][0]["kind"] == "special"


@pytest.mark.parametrize(("rules", "hp"), [("srd35", 59), ("modern", 59), ("pf1", 63)])
def test_overnight_it_regenerates_all_that_it_can(rules, hp):
    fight = Fight(rules, troll=TROLL)
    fight.hurt("troll", 10, "fire")
    fight.hit("troll", 49, overrides={"massive_damage": "skip"})
    fight.do("rest", "troll")
    assert fight.stands("troll", *WOUNDS) == (hp, 0, "up")


def test_in_pathfinder_the_gm_is_told_if_nothing_is_known_to_stop_it():
    fight = Fight("pf1", approval="pc_death", troll=TROLL | {"regeneration": {"amount": 5}})
    assert "names nothing that gets past" in warnings(fight.hurt("troll", 9, "fire"))
