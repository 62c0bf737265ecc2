"""The initiative order that the table keeps."""

import pytest

from tests.support.messages import card, message
from tests.support.rounds import Fight, warnings
from tests.support.tables import query, refusal, seeded
from vtt_bridge.table.table import Table

TOTALS = {"mira": 20, "ogre": 15, "koth": 10}


@pytest.fixture
def fight():
    sheet = {"ac": 15, "flat_footed_ac": 12, "initiative": 1}
    fight = Fight(dice=seeded(1), mira=sheet | {"role": "pc"}, ogre=sheet, koth=sheet, wolf=sheet)
    fight.begun = fight.order("begin", name="The ford", totals=TOTALS)
    return fight


def places(outcome):
    return [place["creature"] for place in outcome["order"]["places"]]


def turns(fight, *steps):
    orders = (fight.order(step)["order"] for step in steps)
    return [(order["current"], order["round"]) for order in orders]


def test_a_tie_goes_to_the_higher_modifier_and_then_to_a_roll():
    fight = Fight(dice=[15, 900], a={"initiative": 2}, b={"initiative": 5}, c={"initiative": 2})
    begun = fight.order("begin", creatures=["a", "b", "c"], rolled={"b": 12}, totals={"c": 17})
    assert places(begun) == ["b", "c", "a"]
    assert card(begun, "gm") == "A fight begins\nb: 12 + 5 = 17\nc: 17\na: 15 + 2 = 17"
    assert card(begun, "all") is None


def test_turns_go_round_past_the_dead_and_back_to_the_start(fight):
    fight.hurt("ogre", 999)
    assert turns(fight, "next", "next", "next") == [("mira", 1), ("koth", 1), ("mira", 2)]
    assert turns(fight, "back", "back", "back") == [("koth", 1), ("mira", 1), (None, 1)]


def test_stepping_back_and_forward_does_nothing_twice(fight):
    fight.effect("mira", "bleed", amount=3)
    turns(fight, "next", "next", "back", "back", "next", "next")
    assert fight.stands("mira", "hp") == 197


def test_a_creature_is_flat_footed_until_its_first_turn(fight):
    fight.order("next")
    assert [fight.armour_class(key) for key in ("mira", "ogre", "wolf")] == [15, 12, 15]
    fight.order("join", totals={"wolf": 30})
    flat = [place["flat_footed"] for place in fight.order("next")["order"]["places"]]
    assert (flat, fight.armour_class("wolf")) == ([True, False, False, True], 12)


def test_one_who_delays_acts_later_from_then_on_and_has_one_turn_a_round(fight):
    fight.effect("mira", "bleed", amount=3)
    fight.order("next")
    delayed = fight.order("delay", after="koth")
    assert (places(delayed), delayed["order"]["current"]) == (["ogre", "koth", "mira"], "ogre")
    assert turns(fight, "next", "next", "next") == [("koth", 1), ("mira", 1), ("ogre", 2)]
    assert fight.stands("mira", "hp") == 197


def test_when_the_one_whose_turn_it_is_leaves_the_next_turn_begins(fight):
    fight.order("next")
    left = fight.order("leave", creatures=["mira"])
    assert (places(left), left["order"]["current"]) == (["ogre", "koth"], "ogre")


def test_a_wrong_total_is_typed_again(fight):
    assert places(fight.order("join", totals={"koth": 19})) == ["mira", "koth", "ogre"]


def test_undoing_next_takes_its_turn_back_and_it_can_be_played_again(fight):
    fight.effect("mira", "bleed", amount=3)
    step = fight.order("next")
    assert fight.about("undo", step)["order"]["current"] is None
    assert (fight.stands("mira", "hp"), fight.armour_class("mira")) == (200, 12)
    assert refusal(fight.table, message("undo", of=step["id"])).startswith("settled")
    fight.order("next")
    assert fight.stands("mira", "hp") == 197


def test_an_earlier_move_can_be_undone_and_the_later_ones_stand(fight):
    joined = fight.order("join", totals={"wolf": 17})
    turns(fight, "next", "next", "next")
    undone = fight.about("undo", joined)
    assert (places(undone), undone["order"]["current"]) == (list(TOTALS), "ogre")
    assert fight.about("undo", fight.begun)["order"] is None


def test_the_order_survives_a_restart(fight):
    turns(fight, "next", "next")
    order, fight.table = query(fight.table, "table")["order"], Table(fight.table.log)
    assert query(fight.table, "table")["order"] == order
    assert turns(fight, "next") == [("koth", 1)]


def test_the_end_lets_short_effects_run_out_names_the_dying_and_can_be_undone(fight):
    fight.effect("mira", "haste", rounds=5)
    fight.effect("mira", "shield", rounds=50)
    fight.hurt("koth", 203, overrides={"massive_damage": "skip"})
    ended = fight.order("end")
    assert (ended["order"], warnings(ended)) == (None, "koth is still dying")
    assert fight.effects("mira") == ["Shield (40 rounds)"]
    assert places(fight.about("undo", ended)) == list(TOTALS)
    assert fight.effects("mira") == ["Haste (5 rounds)", "Shield (50 rounds)"]
    fight.order("end")
    assert fight.effects("mira") == ["Shield (40 rounds)"]


def test_events_belong_to_the_fight_and_its_round_and_a_name_can_be_used_again(fight):
    turns(fight, *["next"] * 4)
    fight.hit("ogre")
    fight.order("end")
    fight.order("begin", name="The ford", totals=TOTALS)
    fight.hit("ogre")
    rows = fight.table.log.rows("SELECT fight, round FROM facts WHERE table_id = ? AND marks = 'x'")
    (first, round_), (second, _) = rows.fetchall()[-2:]
    assert (first, round_) == (fight.begun["seq"], 2)
    assert second > first


def test_a_hidden_creatures_turns_are_secret(fight):
    fight.order("join", totals={"wolf": 30}, secret=["wolf"])
    fight.effect("wolf", "prone", rounds=1)
    [turn] = fight.order("next").outcomes
    assert (card(turn, "all"), "Prone ends" in card(turn, "gm")) == (None, True)


def test_a_turn_that_lacks_a_number_leaves_the_order_where_it_was(fight):
    fight.effect("mira", "on fire")
    assert "mira's Reflex" in refusal(fight.table, message("initiative", do="next"))
    assert query(fight.table, "table")["order"]["current"] is None


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"do": "begin", "creatures": ["wolf"]}, "'The ford' is still on"),
        ({"do": "join"}, "name at least one"),
        ({"do": "join", "creatures": ["nobody"]}, "no creature 'nobody'"),
        ({"do": "leave", "creatures": ["wolf"]}, "'wolf' is not in the order"),
        ({"do": "next", "name": "x"}, "this goes with begin"),
        ({"do": "back"}, "the first turn has not begun"),
        ({"do": "delay"}, "only one whose turn it is"),
    ],
)
def test_what_makes_no_sense_is_refused_with_the_cause(fight, keys, words):
    assert words in refusal(fight.table, message("initiative", **keys))


def test_initiative_is_never_guessed():
    table = Fight(orc={}).table
    assert "no fight has begun" in refusal(table, message("initiative", do="next"))
    begin = message("initiative", do="begin", creatures=["orc"])
    assert "orc's initiative (initiative) is needed to roll" in refusal(table, begin)
