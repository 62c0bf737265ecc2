"""Turns and effects in history, statistics, the recap and replay."""

import csv

import pytest

from tests.support.rounds import TROLL, Fight
from vtt_bridge.history.answers import answer_from_history
from vtt_bridge.protocol.reading import read_query


@pytest.fixture
def fight():
    """Mira falls, bleeds for a round and stabilises. The troll is hurt, and regenerates."""
    mira = {"role": "pc", "hp": 5, "con": 10, "dex": 10, "flat_footed_ac": 15}
    fight = Fight("pf1", [3, 20], mira=mira, troll=TROLL | {"flat_footed_ac": 15})
    fight.order("begin", name="The ford", totals={"troll": 9, "mira": 5})
    fight.order("next")
    fight.effect("troll", "haste", rounds=1)
    fight.claw = fight.hit("mira", 7, "troll")
    fight.hit("troll", 8)
    for _ in range(3):
        fight.order("next")
    return fight


def ask(fight, about, **keys):
    sent, query = [], read_query({"id": "q", "about": about, **keys})
    answer = answer_from_history(fight.table.log, query, sent.append)
    return "".join(part["text"] for part in [*sent, answer]) if about == "export" else answer


def figures(fight, *keys):
    rows = ask(fight, "statistics", encounter="The ford")["creatures"]
    return {row["id"]: tuple(row[key] for key in keys) for row in rows if row["id"] != "koth"}


def test_history_has_the_turns_in_which_something_happened(fight):
    entries = ask(fight, "history", encounter="The ford")["entries"]
    kinds = [entry["answers"] for entry in reversed(entries)]
    assert kinds == ["initiative", "effect", "attack", "attack", "turn", "turn", "turn"]
    rows = csv.DictReader(ask(fight, "export", format="csv", creature="mira").splitlines())
    assert [row["stabilised"] for row in rows if row["type"] == "turn"] == ["False", "True"]


def test_statistics_count_bleeding_regeneration_and_stabilising(fight):
    keys = ("taken", "healed", "stabilised")
    assert figures(fight, *keys) == {"mira": (8, 0, 1), "troll": (8, 5, 0)}
    assert sum(figures(fight, "d20s")["mira"][0]) == 2
    fight.about("undo", fight.claw)
    assert figures(fight, *keys) == {"troll": (8, 5, 0)}


def test_the_recap_tells_players_of_her_rolls_and_nothing_of_the_trolls_turns(fight):
    gm, players = (ask(fight, "export", format="md", players=flag) for flag in (False, True))
    assert "Regeneration 5 heals 5 hp. troll: 55 → 60 hp, Haste ends" in gm
    assert "**Round 2**\n\n- **mira — Turn.** To stabilise, DC 10: succeeded with 17" in players
    assert not any(secret in players for secret in ("Haste", "Regeneration", "troll — Turn"))
    fight.about("undo", fight.claw)
    assert "stabilise" not in ask(fight, "export", format="md")


def test_a_replay_judges_the_turns_too_and_invents_no_die(fight):
    assert ask(fight, "replay")["differences"] == []
    differences = ask(fight, "replay", rules="srd35")["differences"]
    first, second = (each["changes"] for each in differences if each["title"] == "mira")
    assert first[0] == "10% chance of mira stabilising"
    assert second[0] == "90% chance of mira not stabilising"


def test_a_death_by_ones_own_attack_is_counted():
    fight = Fight(koth={"hp": -9, "fights_on": True}, ogre={})
    fight.turn("koth")
    hit = fight.hit("ogre")
    assert [row["deaths"] for row in ask(fight, "statistics")["creatures"]] == [1, 0]
    assert ask(fight, "export", format="md").count("koth: -9 → -10 hp, dead") == 1
    fight.about("undo", hit)
    assert ask(fight, "statistics")["creatures"] == []
