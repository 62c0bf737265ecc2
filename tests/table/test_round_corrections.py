"""What a correction makes of later turns and effects."""

from tests.support.messages import after, card, heal, message
from tests.support.rounds import TROLL, Fight, warnings
from tests.support.tables import refusal
from vtt_bridge.table.table import Table


def test_undoing_the_hit_that_dropped_her_takes_her_failed_rolls_with_it():
    fight = Fight(mira={"hp": 10})
    hit = fight.hit("mira", 12)
    turns = [fight.turn("mira", roll) for roll in (50, 60, 5)]
    undone = fight.about("undo", hit)
    assert fight.stands("mira") == (10, "up")
    assert [each["id"] for each in undone["restated"]] == [each["id"] for each in turns]


def test_one_who_is_dying_only_after_a_correction_has_made_no_rolls():
    fight = Fight(mira={"hp": 10})
    hit = fight.hit("mira", 5)
    fight.turn("mira")
    assert after(fight.about("amend", hit, overrides={"amount": 12})) == -2


def test_a_roll_to_stabilise_can_be_typed_again_in_its_place():
    fight = Fight(mira={"hp": -1})
    first = fight.turn("mira", 50)
    fight.turn("mira", 50)
    fight.about("amend", first, rolled={"stabilise": 5})
    assert fight.stands("mira") == (-1, "stable")


def test_ongoing_damage_counts_only_while_its_effect_stands():
    fight = Fight("pf1", mira={})
    light, deep = (fight.effect("mira", "bleed", amount=amount) for amount in (2, 5))
    fight.turn("mira")
    assert after(fight.about("undo", deep)) == 198
    assert after(fight.about("undo", light)) == 200


def test_undoing_a_cure_brings_the_bleeding_back():
    fight = Fight("pf1", mira={"hp": 100})
    fight.effect("mira", "bleed", amount=2)
    fight.about("undo", fight.send(heal(5, {"id": "mira"})))
    assert after(fight.turn("mira")) == 98


def test_regeneration_is_applied_again_as_healing():
    fight = Fight("pf1", troll=TROLL)
    slight, heavy = fight.hit("troll", 3), fight.hit("troll", 20)
    fight.turn("troll")
    assert after(fight.about("undo", heavy)) == 63
    assert after(fight.about("amend", slight, overrides={"amount": 8})) == 60


def test_undoing_the_fire_that_stopped_a_troll_undoes_its_death():
    fight = Fight("pf1", troll=TROLL | {"hp": 5})
    fire = fight.hurt("troll", 1, "fire")
    assert after(fight.hit("troll", 35), "state") == "dead"
    fight.about("undo", fire)
    assert fight.stands("troll") == (-30, "dying")


def test_a_pool_keeps_what_it_absorbed():
    fight = Fight(mira={})
    spell = fight.effect("mira", "stoneskin", amount=15)
    first, _ = fight.hit("mira", 12), fight.hit("mira", 12)
    fight.about("undo", first)
    assert (fight.stands("mira", "hp"), fight.effects("mira")) == (193, ["Stoneskin 10"])
    assert fight.about("undo", spell)["updates"] == []


def test_an_effect_can_be_lengthened_and_moved_and_a_turn_gives_its_round_back():
    fight = Fight(mira={}, koth={}, ogre={})
    spell = fight.effect("ogre", "haste", "mira", rounds=2)
    turn = fight.turn("mira")
    fight.about("amend", spell, overrides={"rounds": 5})
    assert fight.effects("ogre") == ["Haste (4 rounds)"]
    fight.about("undo", turn)
    assert fight.effects("ogre") == ["Haste (5 rounds)"]
    fight.about("amend", spell, target={"id": "koth"})
    assert (fight.effects("ogre"), fight.effects("koth")) == ([], ["Haste (5 rounds)"])


def test_a_held_hit_meets_the_armour_class_that_its_target_had():
    fight = Fight(approval="pc_death", mira={"ac": 25})
    held = fight.hit("mira", allows="a save")
    fight.effect("mira", "shield")
    assert after(fight.about("approve", held)) == 190


def test_an_undo_whose_bleeding_would_kill_a_pc_is_held():
    fight = Fight(approval="pc_death", mira={"role": "pc", "hp": 1})
    cure = fight.send(heal(20, {"id": "mira"}))
    fight.effect("mira", "bleed", amount=11)
    fight.turn("mira")
    assert fight.about("undo", cure)["pending"] == "approval"


def test_a_turn_can_be_given_its_amount_but_not_another_creature():
    fight = Fight(mira={}, koth={})
    fight.effect("mira", "bleed", amount=4)
    turn = fight.turn("mira")
    assert "199 hp" in card(fight.about("amend", turn, overrides={"amount": 1}), "gm")
    moved = message("amend", of=turn["id"], target={"id": "koth"})
    assert "a turn can't be moved" in refusal(fight.table, moved)


def test_effects_survive_a_restart():
    fight = Fight(mira={"hit_dice": 4}, koth={})
    fight.effect("mira", "haste", "koth", rounds=1)
    drain = fight.effect("mira", "con drain", amount=2)
    fight.table = Table(fight.table.log)
    fight.turn("koth")
    assert (fight.stands("mira", "hp"), fight.effects("mira")) == (196, ["Constitution drain 2"])
    assert after(fight.about("undo", drain)) == 200


def test_an_attack_that_is_amended_has_no_bonus_from_an_effect_that_was_undone():
    fight = Fight(koth={}, ogre={"ac": 26})
    spell, hit = fight.effect("koth", "bless"), fight.hit("ogre")
    fight.about("undo", spell)
    assert fight.stands("ogre", "hp") == 190
    assert after(fight.about("amend", hit)) == 200


def test_an_undo_does_not_restate_the_turns_that_only_counted_an_effect_down():
    fight = Fight(mira={"hp": 5}, koth={})
    fight.effect("mira", "haste", "koth", rounds=5)
    hit = fight.hit("mira")
    fight.turn("koth")
    undone = fight.about("undo", hit)
    assert (undone["restated"], warnings(undone)) == ([], "")


def test_regeneration_can_be_given_another_amount():
    fight = Fight("pf1", troll=TROLL | {"hp": 20, "fast_healing": 1})
    turn = fight.turn("troll")
    assert "Amount" in [group["title"] for group in turn["choices"]]
    assert after(fight.about("amend", turn, overrides={"amount": 2})) == 22
