"""A save as a VTT's card describes it, and as its dice roll it."""

import pytest

from tests.support.messages import message, settings
from tests.support.rounds import Fight, warnings


def described(text, kind="reflex"):
    return {"kind": kind, "dc": 15, "typed": text}


@pytest.mark.parametrize(
    ("name", "save", "damage"),
    [
        ("Blast", described("Reflex half"), 10),
        ("Blast", described("Relfex halves damage; see text"), 10),
        ("Blast", described("Reflex negates"), 0),
        ("Breath weapon", described(""), 10),
        ("Inflict", described("Will half (harmless) or Will half; see text", "will"), 10),
        ("Blast", described(""), None),
        ("Blast", described("Reflex half or Reflex negates; see text"), None),
        ("Shout", described("Fortitude partial", "fortitude"), None),
    ],
)
def test_a_save_is_rolled_only_if_its_words_leave_no_doubt(name, save, damage):
    fight = Fight(approval="pc_death", orc={"ref": 0, "will": 0})
    outcome = fight.hurt("orc", 20, name=name, saving_throw=save, rolled={"saving_throw": 20})
    holds = [hold["kind"] for hold in outcome["event"]["holds"]]
    assert (holds, 200 - fight.stands("orc", "hp")) == (["allows"] * (damage is None), damage or 0)


def test_a_save_that_negates_may_be_against_something_else_than_the_damage():
    fight, save = Fight(approval="pc_death", orc={}), described("Fortitude negates", "fortitude")
    assert "Fortitude negates, DC 15" in warnings(fight.hit("orc", saving_throw=save))
    assert fight.hit("orc", saving_throw=save, source="spell")["pending"] == "approval"
    assert fight.hurt("orc", 5, saving_throw=save, riders=["2 Str"])["pending"] == "approval"
    assert fight.stands("orc", "hp") == 190


def test_the_undead_save_for_half_against_heal_which_waits_if_it_would_destroy_them():
    fight = Fight(approval="pc_death", wight={"type": "undead", "con": None, "will": 0, "hp": 70})
    heal = {"name": "Heal", "amount": 110, "energy": "positive", "rolled": {"saving_throw": 20}}
    heal["saving_throw"] = described("Will negates (harmless)", "will")
    assert fight.do("heal", "wight", **heal)["result"]["damage"] == 55
    held = fight.do("heal", "wight", **heal)
    assert "1 hit point" in held["event"]["holds"][0]["text"]
    fight.about("approve", held, overrides={"amount": 14})
    assert fight.stands("wight") == (1, "up")


def test_what_a_players_sheet_added_to_the_die_counts_for_each_save_by_itself():
    fight = Fight(mira={"role": "pc", "ref": 3})
    fight.send(settings(saves="ask_pcs"))
    blast = fight.hurt("mira", 120, saving_throw={"kind": "reflex", "dc": 15})
    dodged = fight.about("save", blast, roll=10, modifier=5)
    assert (dodged["result"]["damage"], dodged["pending"]) == (60, "save")
    assert "amended" not in dodged["cards"][0]["text"]
    assert fight.about("save", blast, roll=10, modifier=4)["result"]["massive"]["saved"] is False


def test_players_are_shown_all_but_the_secret_on_a_pc_and_only_the_plain_on_a_monster():
    fight = Fight(mira={"role": "pc"}, orc={})
    for name, secret in [("Bless", False), ("Prone", False), ("Dazed", True)]:
        targets = [{"id": "mira"}, {"id": "orc"}]
        outcome = fight.send(message("effect", targets=targets, name=name, secret=secret))
    shown = [[e["name"] for e in each["effects"] if e["shown"]] for each in outcome["effects"]]
    assert shown == [["Bless", "Prone"], ["Prone"]]
