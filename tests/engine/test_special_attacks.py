"""The coup de grace, d20 Modern's firearms, and the bonuses that a GM adds."""

import pytest

from tests.support.messages import (
    after,
    attack,
    card,
    command,
    creature,
    damage,
    message,
    of_parts,
    saving,
)
from tests.support.tables import new_table, play, refusal, scripted

SLEEPER = creature(hp=40, max_hp=40, dr=["10/-"], state="unconscious")


def coup(total, target=SLEEPER, **rolled):
    parts = [{"total": total // 2, "crit_total": total}]
    keys = {"attacker": {"id": "koth"}, "target": target, "damage": parts, "rolled": rolled}
    return message("attack", coup_de_grace=True, **keys)


@pytest.mark.parametrize("book", ["srd35", "pf1"])
def test_a_coup_de_grace_meets_damage_reduction_and_its_dc_uses_what_got_through(book):
    survived = play(coup(22, coup_de_grace=17), book)
    assert (after(survived), survived["result"]["critical"]) == (28, True)
    assert survived["result"]["coup_de_grace"] == {"kind": "fortitude", "dc": 22, "saved": True}
    assert after(play(coup(22, coup_de_grace=16), book), "state") == "dead"


def test_a_massive_damage_save_can_follow_a_coup_de_grace():
    result = play(coup(50, creature(), coup_de_grace=20, save=1))["result"]
    assert (result["coup_de_grace"]["saved"], result["massive"]["saved"]) == (True, False)


@pytest.mark.parametrize(
    ("book", "event", "damage"),
    [
        ("srd35", coup(10), 0),
        ("srd35", coup(22, creature(type="undead")), 11),
        ("pf1", coup(22, creature(type="undead")), 22),
        ("srd35", coup(22, creature(hp=5)), 22),
    ],
)
def test_no_save_is_made_by_one_unhurt_immune_or_dead(book, event, damage):
    result = play(event, book)["result"]
    assert (result["damage"], result["saving_throw"]) == (damage, None)


def test_undoing_a_coup_de_grace_restores_the_sleeper():
    table = new_table()
    undone = table.receive(command("undo", table.receive(coup(22, coup_de_grace=1))))
    assert (after(undone), after(undone, "state")) == (40, "unconscious")


THUGS = [creature("a", ref=0, con=30), creature("b", ref=0, con=30, evasion="improved")]


def autofire(natural):
    each = {"a": {"rolled": {"saving_throw": 15}}, "b": {"rolled": {"saving_throw": 14}}}
    event = attack(
        9, bonus=1, mode="autofire", targets=THUGS, each=each, rolled={"attack": natural}
    )
    del event["target"]
    return event


@pytest.mark.parametrize(("natural", "damage"), [(9, [0, 9]), (20, [0, 9]), (8, [0, 0])])
def test_autofire_has_to_hit_defense_10_and_a_reflex_save_negates_it(natural, damage):
    assert of_parts(play(autofire(natural), "modern"), "damage") == damage


def test_autofire_has_one_attack_roll_for_all_even_when_it_is_rerolled():
    table = new_table("modern", dice=scripted(3, 12))
    missed = table.receive(autofire(None))
    assert of_parts(missed, "attack_total") == [4, 4]
    again = table.receive(command("amend", missed, rolled={"attack": None}))
    assert of_parts(again, "attack_total") == [13, 13]


def test_a_grenade_that_misses_its_square_is_left_to_the_gm_to_place():
    event = autofire(2) | {"mode": "explosive", "saving_throw": saving()}
    assert card(play(event, "modern"), "gm").count("It goes off somewhere else") == 1


def test_only_an_attack_on_an_area_has_several_targets():
    assert "an attack has one 'target'" in refusal(new_table(), autofire(9) | {"mode": None})


@pytest.mark.parametrize(("shots", "total", "dice"), [("burst", 26, 6), ("double_tap", 28, 5)])
def test_a_burst_costs_accuracy_and_adds_dice_that_a_critical_does_not_multiply(shots, total, dice):
    keys = {"rolled": {"attack": 20, "confirm": 15}, "overrides": {"shots": shots}}
    event = attack(target=creature(con=40), damage=[{"formula": "2d6"}], **keys)
    result = play(event, "modern", dice=scripted(*[3] * dice))["result"]
    assert (result["attack_total"], result["damage"]) == (total, 3 * dice)


def test_an_action_point_is_added_after_the_roll():
    table = new_table("modern")
    missed = table.receive(attack(bonus=4, rolled={"attack": 7}))
    result = table.receive(command("amend", missed, overrides={"attack_bonus": 5}))["result"]
    assert (result["attack_total"], result["hit"]) == (16, True)


def test_power_attack_counts_on_the_confirmation_and_is_multiplied():
    def damage(confirm):
        calls = {"attack_bonus": -3, "damage_bonus": 6}
        event = attack(10, overrides=calls, rolled={"attack": 20, "confirm": confirm})
        return play(event)["result"]["damage"]

    assert (damage(7), damage(8)) == (16, 32)


def test_a_bonus_to_a_save_counts_once():
    def saves(**keys):
        calls = {"save_bonus": 5} | keys.pop("calls", {})
        rolled = {"attack": 15, "saving_throw": 10, "save": 5}
        event = attack(120, creature(ref=0), overrides=calls, rolled=rolled, **keys)
        return play(event)["result"]["massive"]["saved"]

    assert saves()
    assert not saves(saving_throw=saving())
    assert saves(saving_throw=saving(), calls={"forced_save_bonus": 5})


@pytest.mark.parametrize(
    "keys",
    [
        {"overrides": {"save": "pass"}},
        {"overrides": {"saving_throw": "pass"}},
        {"rolled": {"saving_throw": 20}},
    ],
)
def test_the_save_against_a_coup_de_grace_answers_to_either_name(keys):
    table = new_table()
    first = table.receive(coup(22, saving_throw=1))
    assert (after(first, "state"), after(table.receive(command("amend", first, **keys)))) == (
        "dead",
        28,
    )


def test_autofire_is_a_weapon_and_what_has_a_caster_level_is_a_spell():
    target = creature(ref=0, dr=["5/-"])
    burst = damage(10, target, mode="autofire", rolled={"saving_throw": 2})
    ray = attack(10, target | {"touch_ac": 9}, against="touch", caster_level=5)
    assert [play(each)["result"]["damage"] for each in (burst, ray)] == [5, 10]


def test_a_save_that_negates_a_poison_leaves_the_bite_alone():
    outcome = play(attack(12, riders=["poison"], saving_throw=saving("fortitude", 14, "negates")))
    assert outcome["result"]["damage"] == 12
    assert "Not applied: poison; Fortitude DC 14 negates" in card(outcome, "gm")
