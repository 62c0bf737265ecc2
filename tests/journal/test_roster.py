"""Who stays on a table's list once the entries about them are no longer recent."""

import pytest

from tests.support.messages import attack, command, creature, message, observe
from tests.support.tables import new_table, query

MIRA = creature("mira", role="pc")


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr("vtt_bridge.journal.log.RECENT_ENTRIES", 3)
    return new_table()


def listed(table):
    return [each["id"] for each in query(table, "table")["creatures"]]


def listed_when_idle(table):
    for _ in range(3):
        table.receive(message("set"))
    return listed(table)


def add_orcs(table):
    orc = {"name": "Orc", "max_hp": 5, "ac": 13, "con": 12}
    return table.receive(message("add", id="orc", creature=orc, count=2))


def test_the_party_and_the_added_stay_and_other_creatures_go(table):
    table.receive(observe(MIRA))
    table.receive(attack(id="hit", target=creature("hit:1"), attacker={"id": "tam", "role": "pc"}))
    add_orcs(table)
    table.receive(attack(1, {"id": "orc:2"}))
    table.receive(observe(creature("zoe")))
    table.receive(message("set", creature="zoe", traits={"role": "PC"}))
    assert listed_when_idle(table) == ["zoe", "tam", "mira", "orc:2", "orc:1"]


def test_one_who_is_a_pc_no_more_goes_until_that_is_undone(table):
    table.receive(observe(MIRA))
    edit = table.receive(observe({"id": "mira"}, changes={"role": "villain"}))
    assert listed_when_idle(table) == []
    table.receive(command("undo", edit))
    assert listed_when_idle(table) == ["mira"]


def test_the_removed_are_hidden_at_once_and_stay_again_after_an_undo(table):
    table.receive(observe(MIRA))
    table.receive(observe(creature("ogre")))
    addition = add_orcs(table)
    removal = table.receive(message("remove", creatures=["mira", "ogre", "orc:1"]))
    assert listed(table) == listed_when_idle(table) == ["orc:2"]
    table.receive(command("undo", removal))
    assert listed_when_idle(table) == ["mira", "orc:1", "orc:2"]
    table.receive(command("undo", addition))
    assert listed(table) == listed_when_idle(table) == ["mira"]


def test_a_removed_pc_that_a_vtt_describes_again_stays_again(table):
    table.receive(observe(MIRA))
    table.receive(message("remove", creatures=["mira"]))
    assert listed_when_idle(table) == []
    table.receive(attack(1, MIRA))
    assert listed_when_idle(table) == ["mira"]
