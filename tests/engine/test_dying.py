"""Stabilising and losing hit points, first aid, Diehard and ferocity."""

import pytest

from tests.support.messages import after, card, heal, message, settings
from tests.support.rounds import BOOKS, Fight, warnings
from tests.support.tables import refusal

BLEED = {"bleed": True}


@pytest.mark.parametrize(
    ("rules", "roll", "stabilised"),
    [
        *(("srd35", 10, True), ("srd35", 11, False), ("srd35", 100, False)),
        *(("modern", 15, True), ("modern", 14, False)),  # Fortitude +5 against DC 20
        *(("pf1", 12, True), ("pf1", 11, False)),  # Constitution 14, at -4
    ],
)
def test_the_dying_roll_as_their_book_says(rules, roll, stabilised):
    fight = Fight(rules, mira={"hp": -4})
    assert fight.turn("mira", roll)["result"]["stabilised"] is stabilised
    assert fight.stands("mira") == ((-4, "stable") if stabilised else (-5, "dying"))


def test_in_pathfinder_a_natural_20_stabilises_however_low_the_hit_points():
    fight = Fight("pf1", mira={"hp": -17, "con": 18})
    assert fight.turn("mira", 20)["result"]["stabilised"]


@pytest.mark.parametrize("rules", BOOKS)
@pytest.mark.parametrize("keys", [{}, {"hp": -3, "state": "stable"}, {"hp": -30}])
def test_a_turn_that_changes_nothing_has_no_roll_and_no_card(rules, keys):
    outcome = Fight(rules, approval="always", mira=keys).turn("mira")
    assert (outcome["cards"], outcome["updates"], outcome["pending"]) == ([], [], None)
    assert outcome["result"]["stabilised"] is None


def test_a_turn_that_is_sent_twice_acts_once():
    fight, turn = Fight(dice=[50], mira={"hp": -1}), message("turn", target={"id": "mira"})
    fight.send(turn)
    assert fight.send(turn)["repeat"]
    assert fight.stands("mira") == (-2, "dying")


@pytest.mark.parametrize("rules", ["koth", "alternity"])
def test_a_pc_dropped_by_massive_damage_bleeds_until_the_gm_approves_her_death(rules):
    fight = Fight(rules, lambda sides: sides // 2, "pc_death", mira={"role": "pc"})
    fight.hit("mira", 55, rolled={"attack": 15, "save": 1})
    assert [after(fight.turn("mira")) for _ in range(8)] == list(range(-2, -10, -1))
    last = fight.turn("mira")
    assert (last["pending"], card(last, "all"), fight.stands("mira")) == (
        *("approval", None, (-9, "dying")),
    )
    assert after(fight.about("approve", last), "state") == "dead"


def test_the_gm_can_let_one_who_would_bleed_to_death_stabilise():
    fight = Fight(approval="pc_death", mira={"role": "pc", "hp": -9})
    last = fight.turn("mira", 50)
    [spare] = (b for b in last["choices"][0]["buttons"] if b["label"] == "It stabilises")
    fight.send(spare["send"] | {"id": "spare", "of": last["id"]})
    assert fight.stands("mira") == (-9, "stable")


@pytest.mark.parametrize(("rules", "sides", "roll"), [("srd35", 100, 77), ("pf1", 20, 3)])
def test_a_player_rolls_to_stabilise_with_the_books_die(rules, sides, roll):
    fight = Fight(rules, mira={"role": "pc", "hp": -2})
    fight.send(settings(saves="ask_pcs"))
    asked = fight.turn("mira")
    assert (asked["pending"], asked["event"]["save"]["sides"]) == ("save", sides)
    assert "mira must roll" in card(asked, "all")
    assert asked["choices"][0]["buttons"][0]["asks"]["max"] == sides
    too_high = message("save", of=asked["id"], roll=sides + 1)
    assert f"from 1 to {sides}" in refusal(fight.table, too_high)
    answered = fight.about("save", asked, roll=roll)
    assert (after(answered), answered["pending"]) == (-3, None)
    assert "amended" not in card(answered, "gm")


def test_a_late_roll_costs_nothing_of_one_who_has_been_healed_meanwhile():
    fight = Fight(mira={"role": "pc", "hp": -2})
    fight.send(settings(saves="ask_pcs"))
    asked = fight.turn("mira")
    fight.send(heal(10, {"id": "mira"}))
    late = fight.about("save", asked, roll=77)
    assert (late["updates"], "no longer dying" in card(late, "gm")) == ([], True)


def test_a_d100_is_refused_where_the_book_rolls_a_d20():
    turn = message("turn", target={"id": "mira"}, rolled={"stabilise": 55})
    assert "it is a d20" in refusal(Fight("pf1", mira={"hp": -1}).table, turn)


def test_one_whom_ongoing_damage_drops_does_not_roll_in_that_turn():
    fight = Fight(mira={"hp": 1})
    fight.effect("mira", "Acid", ongoing=[{"total": 3, "type": "acid"}])
    assert fight.turn("mira")["result"]["stabilised"] is None
    assert fight.stands("mira") == (-2, "dying")


@pytest.mark.parametrize(("hp", "bleeds", "left"), [(-2, [2], -5), (-3, [2, 5], -9)])
def test_in_pathfinder_the_bleeding_lose_the_worst_bleed_and_1_more(hp, bleeds, left):
    fight = Fight("pf1", mira={"hp": hp})
    for amount in bleeds:
        fight.effect("mira", "Bleed", ongoing=[{"total": amount}], **BLEED)
    assert fight.turn("mira")["result"]["stabilised"] is False
    assert fight.stands("mira") == (left, "dying")


@pytest.mark.parametrize(("keys", "works"), [({"bonus": 4}, True), ({"total": 14}, False)])
def test_first_aid_of_dc_15_stabilises_and_ends_bleeding(keys, works):
    fight = Fight("pf1", [11], mira={"hp": -3})
    fight.effect("mira", "bleed", amount=2)
    assert fight.do("first_aid", "mira", "koth", **keys)["result"]["stabilised"] is works
    assert (fight.stands("mira", "state"), fight.effects("mira")) == (
        ("stable", []) if works else ("dying", ["Bleed 2"])
    )


def test_first_aid_says_when_there_is_nothing_to_do():
    outcome = Fight(mira={}).do("first_aid", "mira", bonus=4)
    assert warnings(outcome) == "mira is neither dying nor bleeding"


@pytest.mark.parametrize("rules", ["srd35", "pf1"])
def test_with_diehard_one_is_stable_but_pays_once_a_turn_for_attacking(rules):
    fight = Fight(rules, koth={"hp": -3, "fights_on": True}, ogre={})
    assert fight.turn("koth")["cards"] == []
    first = fight.hit("ogre")
    fight.hit("ogre")
    assert fight.stands("koth") == (-4, "disabled")
    fight.about("undo", first)
    assert fight.stands("koth") == (-3, "disabled")


def test_the_disabled_fall_after_their_attack_but_only_at_a_table_that_keeps_turns():
    fight = Fight(koth={"hp": 0}, ogre={})
    assert [each["creature"] for each in fight.hit("ogre")["updates"]] == ["ogre"]
    fight.turn("koth")
    fight.hit("ogre")
    assert fight.stands("koth") == (-1, "dying")


def test_in_pathfinder_the_ferocious_lose_1_a_round_until_they_are_healed():
    fight = Fight("pf1", orc={"hp": -3, "ferocity": True}, ogre={})
    fight.turn("orc")
    fight.hit("ogre", by="orc")
    assert fight.stands("orc") == (-4, "disabled")
    fight.send(heal(1, {"id": "orc"}))
    assert fight.turn("orc")["updates"] == []
    fight.hurt("orc", 1)
    assert after(fight.turn("orc")) == -5


@pytest.mark.parametrize(("rules", "keys"), [("srd35", {"ferocity": True}), ("modern", {})])
def test_elsewhere_those_who_fight_on_roll_until_they_stabilise(rules, keys):
    fight = Fight(rules, boar={"hp": -3, "fights_on": True, **keys})
    fight.turn("boar", 11)
    assert fight.turn("boar", 1 if rules == "srd35" else 20)["result"]["stabilised"]
    assert fight.turn("boar")["result"]["stabilised"] is None
    assert fight.stands("boar") == (-4, "disabled")


def test_the_rule_has_a_switch():
    fight = Fight(mira={"hp": -3})
    fight.send(message("set", options={"dying.enabled": False}))
    assert fight.turn("mira")["updates"] == []


@pytest.mark.parametrize(("caught", "left"), [("orc", -1), ("koth", -4)])
def test_a_spell_on_several_costs_its_disabled_caster_once(caught, left):
    fight = Fight(koth={"hp": 0, "fights_on": True}, ogre={}, orc={})
    fight.turn("koth")
    targets = [{"id": "ogre"}, {"id": caught}]
    spell = fight.send(message("damage", attacker={"id": "koth"}, targets=targets, line="3 fire"))
    assert fight.stands("koth", "hp") == left
    fight.about("amend", spell)
    assert fight.stands("koth", "hp") == left
    fight.about("undo", spell)
    assert fight.stands("koth", "hp") == 0
