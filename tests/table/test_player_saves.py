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
    settings,
)
from tests.support.tables import hit_points, new_table, query, refusal, scripted
from vtt_bridge.table.table import Table

MIRA = creature("mira", role="pc", hp=90, max_hp=90, fort=7)
HER = {"id": "mira"}


@pytest.fixture
def hit(table):
    """52 damage on Mira, at a table whose players roll their own saves."""
    table.receive(settings(saves="ask_pcs"))
    return table.receive(attack(52, MIRA))


def test_the_damage_lands_and_the_save_waits(hit):
    assert (hit["pending"], after(hit), hit["result"]["massive"]["saved"]) == ("save", 38, None)
    assert hit["event"]["save"] == {"dc": 15, "bonus": 7}
    assert "DC 15. mira must roll" in card(hit, "all")


def test_an_8_lives_and_a_second_roll_settles_nothing(table, hit):
    saved = table.receive(command("save", hit, roll=8))
    assert (saved["result"]["massive"]["saved"], saved["updates"]) == (True, [])
    assert "damage rolled" not in card(saved, "all")
    assert refusal(table, command("save", hit, roll=1)).startswith("settled:")
    assert hit_points(table, "mira") == 38


def test_a_7_dies_once_the_gm_has_approved(table, hit):
    failed = table.receive(command("save", hit, roll=7))
    assert (failed["pending"], failed["updates"], audiences(failed)) == ("approval", [], ["gm"])
    assert refusal(table, command("save", hit, roll=20)).startswith("settled:")
    assert after(table.receive(command("approve", hit)), "state") == "dead"
    assert after(table.receive(command("undo", hit))) == 90


def test_the_gm_rolls_for_someone_who_is_away(table, hit):
    outcome = Table(table.log, scripted(19)).receive(command("save", hit))
    assert "saved with 26" in card(outcome, "all")


def test_a_hero_point_rerolls_a_held_failure_and_keeps_the_healing_in_between(table, hit):
    table.receive(heal(60, HER))
    table.receive(command("save", hit, roll=7))
    rerolled = Table(table.log, scripted(15)).receive(command("amend", hit, rolled={"save": None}))
    assert (rerolled["pending"], rerolled["result"]["massive"]["saved"]) == ("approval", True)
    assert Table(table.log).receive(command("approve", hit))["updates"] == []
    assert hit_points(table, "mira") == 90


def test_the_gm_waives_an_open_save(table, hit):
    waived = table.receive(command("amend", hit, overrides={"save": "pass"}))
    assert (waived["pending"], waived["updates"]) == (None, [])


@pytest.mark.parametrize(("meanwhile", "left"), [(heal(30, HER), -1), (attack(39, HER), -6)])
def test_failure_falls_on_the_hit_points_of_the_moment_and_on_the_terms_of_the_hit(meanwhile, left):
    table = new_table("koth")
    table.receive(settings(saves="ask_pcs"))
    hit = table.receive(attack(45, MIRA | {"hp": 78}))
    table.receive(meanwhile)
    table.receive(settings(rules="srd35") | {"options": {"massive_damage.dc": 2}})
    table.receive(command("save", hit, roll=7))
    assert hit_points(table, "mira") == left


def test_monsters_and_rolled_saves_are_not_asked_about(table, hit):
    saved = {"attack": 15, "save": 20}
    assert table.receive(attack(52, MIRA, rolled=saved))["pending"] is None
    assert Table(table.log, scripted(20)).receive(attack(52))["pending"] is None


def test_undo_closes_an_open_save(table, hit):
    assert after(table.receive(command("undo", hit))) == 90
    assert query(table, "table")["waiting"] == []
    assert refusal(table, command("save", hit, roll=1)).startswith("settled:")


def test_a_held_hit_asks_for_its_save_once_it_is_approved(table, hit):
    held = table.receive(attack(52, MIRA, allows="Reflex half"))
    assert "approve it before" in refusal(table, command("save", held, roll=9))
    assert table.receive(command("approve", held))["pending"] == "save"


def test_no_pc_inherits_anothers_roll(table, hit):
    table.receive(command("save", hit, roll=8))
    moved = table.receive(command("amend", hit, target=MIRA | {"id": "koth", "fort": 0}))
    assert (moved["pending"], hit_points(table, "mira", "koth")) == ("save", [90, 38])


def test_a_pc_by_trait_is_asked_too(table, hit):
    table.receive(message("set", creature="ogre", traits={"role": "pc"}))
    assert table.receive(attack(52))["pending"] == "save"


def test_withdrawing_an_amendment_gives_no_second_try_at_a_failed_save(table, hit):
    table.receive(command("save", hit, roll=1))
    table.receive(command("amend", hit, overrides={"half": True}))
    again = table.receive(command("withdraw", hit))
    assert (again["pending"], again["result"]["massive"]["saved"]) == ("approval", False)
    assert after(table.receive(command("approve", hit)), "state") == "dead"
