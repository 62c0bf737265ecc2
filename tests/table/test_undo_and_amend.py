import pytest

from tests.support.messages import (
    after,
    attack,
    audiences,
    card,
    command,
    creature,
    heal,
    message,
    observe,
    settings,
)
from tests.support.tables import hit_points, new_table, refusal, scripted
from vtt_bridge.table.table import Table

IT = {"id": "ogre"}
FAILS = {"attack": 15, "save": 1}


def test_undo_gives_back_what_was_lost_and_keeps_later_hits(table):
    first = table.receive(attack(12, creature(hp=40, temp_hp=5)))
    table.receive(attack(4, IT, nonlethal=True))
    table.receive(attack(9, IT))
    [update] = table.receive(command("undo", first))["updates"]
    assert update["after"] == {"hp": 36, "temp_hp": 0, "nonlethal": 4, "state": "up"}


def test_undo_of_a_failed_save_brings_the_dead_back(table):
    hit = table.receive(attack(55, creature(hp=90), rolled=FAILS))
    [update] = table.receive(command("undo", hit))["updates"]
    assert (update["before"]["state"], update["after"]["state"]) == ("dead", "up")
    assert update["after"]["hp"] == 90


def test_undo_stops_at_the_maximum(table):
    hit = table.receive(attack(12, creature(hp=40, max_hp=40)))
    table.receive(observe(creature(hp=35, max_hp=40)))
    assert after(table.receive(command("undo", hit))) == 40


def test_healing_is_undone_without_a_save(table):
    healed = table.receive(heal(110, creature(hp=20, max_hp=150)))
    assert (after(healed), after(table.receive(command("undo", healed)))) == (130, 20)


def test_undoing_the_heal_that_stabilised_leaves_it_dying(table):
    hit = table.receive(attack(3, creature(hp=-2)))
    healed = table.receive(heal(1, IT))
    assert after(table.receive(command("undo", hit)), "state") == "stable"
    assert after(table.receive(command("undo", healed)), "state") == "dying"


def test_undoing_a_knock_out_wakes_it_even_after_another_hit():
    table = new_table("modern", dice=scripted(2))
    punch = table.receive(attack(14, nonlethal=True, rolled=FAILS))
    assert after(table.receive(attack(3, IT)), "state") == "unconscious"
    assert after(table.receive(command("undo", punch)), "state") == "up"


def test_a_hand_edit_is_undone_too(table):
    table.receive(observe(creature(hp=40)))
    slip = table.receive(observe(creature(hp=4)))
    undone = table.receive(command("undo", slip))
    assert (after(undone), audiences(undone)) == (40, ["gm"])


def test_a_stale_snapshot_takes_in_an_undo(table):
    hit = table.receive(attack(12, creature(hp=40)))
    table.receive(command("undo", hit))
    assert after(table.receive(attack(5, creature(hp=28, seq=1)))) == 35


def test_a_blind_attack_stays_blind_through_every_command(table):
    hit = table.receive(attack(secret=True))
    later = [command("amend", hit, overrides={"half": True}), command("undo", hit)]
    assert [audiences(table.receive(each)) for each in later] == [["gm"], ["gm"]]


def test_amending_keeps_the_dice_and_rolls_only_what_is_missing():
    table = new_table(dice=scripted(6, 3, 8))
    hit = table.receive(attack(damage=[{"formula": "1d8"}], rolled={}))
    covered = table.receive(command("amend", hit, overrides={"ac_bonus": 4}))
    assert (after(hit), covered["result"]["hit"], after(covered)) == (197, False, 200)
    assert after(table.receive(command("amend", hit, overrides={"ac_bonus": None}))) == 197
    assert after(table.receive(command("amend", hit, overrides={"verdict": "critical"}))) == 189


def test_the_wrong_target_is_put_right_in_one_outcome(table):
    hit = table.receive(attack(15, creature("a", hp=30)))
    moved = table.receive(command("amend", hit, target=creature("b", hp=20)))
    assert {u["creature"]: u["after"]["hp"] for u in moved["updates"]} == {"a": 30, "b": 5}
    table.receive(command("undo", hit))
    assert hit_points(table, "a", "b") == [30, 20]


def test_an_old_event_is_amended_under_the_rules_and_armour_that_it_first_had():
    table = new_table("koth")
    hit = table.receive(attack(90, rolled={"attack": 15, "save": 20}))
    table.receive(settings(rules="srd35"))
    table.receive(observe(creature(hp=110, ac=40, dr=["10/-"])))
    amended = Table(table.log).receive(command("amend", hit, overrides={"half": True}))
    assert (after(amended), amended["result"]["massive"]["threshold"]) == (155, 40)


def test_a_hero_point_undoes_a_death_and_the_journal_keeps_both_rolls(table):
    hit = table.receive(attack(55, creature(role="pc", hp=90), rolled=FAILS))
    table.receive(command("approve", hit))
    lives = table.receive(command("amend", hit, rolled={"save": 18}))
    assert (after(lives), after(lives, "state")) == (35, "up")
    history = "".join(card(outcome, "gm") for outcome in table.log.outcomes(0, table.seq))
    assert "failed with 6" in history
    assert "saved with 23" in history


def test_a_hit_that_was_healed_does_not_land_again_when_it_is_amended(table):
    hit = table.receive(attack(40))
    table.receive(heal(40, IT))
    assert table.receive(command("amend", hit, overrides={"half": True}))["updates"] == []


def test_amended_healing_still_counts_for_one_who_would_have_died_without_it(table):
    healed = table.receive(heal(20, creature(hp=5)))
    table.receive(attack(20, IT))
    assert after(table.receive(command("amend", healed, overrides={"amount": 18}))) == 3


@pytest.mark.parametrize(("answer", "left"), [("approve", -12), ("withdraw", 8), ("undo", 28)])
def test_an_amendment_that_newly_kills_a_pc_changes_nothing_until_it_is_settled(
    table, answer, left
):
    hit = table.receive(attack(20, creature(role="pc", hp=28)))
    held = table.receive(command("amend", hit, overrides={"verdict": "critical"}))
    assert (held["pending"], held["updates"], audiences(held)) == ("approval", [], ["gm"])
    assert held["event"]["amendment"]
    assert table.receive(command(answer, hit))["pending"] is None
    assert hit_points(table, "ogre") == left


def test_a_command_that_is_wrong_or_late_changes_nothing(table):
    hit, gone, change = (table.receive(m) for m in (attack(), attack(), settings(apply=True)))
    undo = table.receive(command("undo", gone))
    refusals = {
        "not_found: of": [
            message("undo", of="nothing"),
            command("undo", change),
            command("undo", undo),
        ],
        "not_found: target.id": [command("amend", hit, target={"id": "nobody"})],
        "settled: of": [
            *(command(kind, gone) for kind in ("undo", "amend", "approve", "save")),
            *(command(kind, hit) for kind in ("approve", "save", "withdraw")),
        ],
        "invalid: overrides.hlaf": [command("amend", hit, overrides={"hlaf": None})],
        "invalid: rolled.save": [command("amend", hit, rolled={"save": 21})],
        "invalid: roll": [command("save", hit, roll=0)],
    }
    for complaint, commands in refusals.items():
        assert all(refusal(table, each).startswith(complaint) for each in commands), complaint
    assert (table.log.last_seq(), hit_points(table, "ogre")) == (4, 200)


@pytest.mark.parametrize(("later", "left"), [(attack(12, IT), -13), (heal(20, IT), 19)])
def test_amending_a_hit_whose_save_still_fails_keeps_what_came_after(later, left):
    table = new_table("koth")
    hit = table.receive(attack(45, rolled=FAILS))
    table.receive(later)
    for amount in (44, 46):
        assert table.receive(command("amend", hit, overrides={"amount": amount}))["updates"] == []
    assert hit_points(table, "ogre") == left


def test_a_later_hit_does_not_excuse_an_amended_one_from_its_save():
    table = new_table("modern")
    hit = table.receive(attack(15, creature(hp=40), rolled={"attack": 15, "save": 20}))
    table.receive(attack(12, IT))
    table.receive(attack(12, IT))
    failed = table.receive(command("amend", hit, overrides={"amount": 16, "save": "fail"}))
    assert after(failed) == -1
    assert after(table.receive(command("undo", hit))) == 16


def test_one_who_was_stabilised_since_stays_stable_when_the_hit_is_amended(table):
    hit = table.receive(attack(10, creature(hp=5)))
    table.receive(heal(1, IT))
    amended = table.receive(command("amend", hit, overrides={"amount": 11}))
    assert (after(amended), after(amended, "state")) == (-5, "stable")


def test_a_hit_moved_to_a_hidden_target_is_secret_from_then_on(table):
    hit = table.receive(attack(12))
    moved = table.receive(command("amend", hit, target=creature("lurker"), secret=True))
    halved = table.receive(command("amend", hit, overrides={"half": True}))
    undone = table.receive(command("undo", hit))
    assert [audiences(outcome) for outcome in (moved, halved, undone)] == [["gm"]] * 3


@pytest.mark.parametrize(
    "order", [{"type": "undo"}, {"type": "amend", "overrides": {"half": True}}]
)
def test_a_later_secret_name_stays_off_an_old_events_card(order):
    table = new_table()
    hit = table.receive(attack(30, creature(name="Beggar", hp=25)))
    table.receive(observe(creature(name="Vampire", hp=-5), secret=True))
    outcome = table.receive(command("undo", hit) | order)
    assert card(outcome, "all").endswith("Beggar is back in the fight")
