"""Creatures that were added and removed, printed lines and rolled healing, in history."""

import csv
import json

import pytest

from tests.support.messages import attack, creature, message, observe
from tests.support.tables import scripted
from vtt_bridge.table.table import Table

ORCS = message("add", id="a", creature={"name": "Orc", "max_hp": 9, "ac": 13}, count=2)


@pytest.fixture
def orcs(evening):
    evening.play(ORCS)
    evening.play(attack(4, {"id": "a:2"}, id="hit"))
    evening.play(message("remove", id="r", creatures=["koth", "a:1", "a:2"]))
    return evening


def test_a_removed_creature_keeps_its_history(orcs):
    assert orcs.found(creature="Orc 2") == ["a", "hit", "r"]
    orcs.play(message("undo", id="u", of="r"))
    _, removal, _, addition = orcs.ask("history", limit=4)["entries"]
    assert (removal["later"], removal["now"], removal["edit"]) == ("undone", None, None)
    assert addition["names"] == {"a:1": "Orc 1", "a:2": "Orc 2"}


def test_adding_and_removing_are_in_the_gms_rows_and_nowhere_in_the_story(orcs):
    rows = csv.DictReader(orcs.ask("export", format="csv").splitlines())
    assert [row["card"] for row in rows if row["type"] in ("add", "remove")] == [
        "Added 2 creatures · Orc 1: 9 hp, Orc 2: 9 hp",
        "Removed 3 creatures · koth, Orc 1, Orc 2",
    ]
    lines = orcs.ask("export", format="jsonl").splitlines()
    assert json.loads(lines[-3])["message"] == ORCS
    for form in ("csv", "jsonl", "md"):
        assert "Orc 1" not in orcs.ask("export", format=form, players=True)
    assert "Orc 1" not in orcs.ask("export", format="md")
    figures = orcs.ask("statistics", fight=orcs.ask("fights")["fights"][0]["fight"])
    assert (figures["events"], list(figures["hit_points"])) == (2, ["mira", "a:2"])
    assert "None of 8 blows" in orcs.ask("replay")["summary"]


def test_preparing_an_encounter_begins_no_fight(evening):
    evening.now += 3600
    evening.play(ORCS)
    assert evening.ask("history", limit=1)["entries"][0]["fight"] is None


def test_replay_uses_a_printed_lines_attacker_as_it_then_stood(evening):
    evening.play(observe(creature("koth", strength=21)))
    hammer = {"damage": [{"formula": "1d12+7", "total": 14}], "weapon": {"grip": "two_handed"}}
    evening.play(attack(encounter="Yard", **hammer))
    evening.play(observe({"id": "koth"}, changes={"strength": 20}))
    assert evening.ask("replay", encounter="Yard")["differences"] == []
    [difference] = evening.ask("replay", encounter="Yard", rules="srd35")["differences"]
    assert difference["changes"] == ["14 damage, not 15"]


def test_rolled_healing_counts_for_what_it_rolled(evening):
    evening.table = Table(evening.table.log, scripted(4))
    cure = message("heal", target={"id": "mira"}, formula="1d8+1", encounter="Camp")
    evening.table.receive(cure)
    assert evening.ask("statistics", encounter="Camp")["creatures"][0]["healed"] == 5
    recap = evening.ask("export", format="md", encounter="Camp")
    assert recap.endswith("Healing.** 5 healing, 5 regained. Mira: 70 → 75 hp.\n")
