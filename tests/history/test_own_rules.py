"""A table's own rules and counters, as cards, statistics, recaps and exports tell of them."""

import csv

import pytest

from tests.history.conftest import HER, MIRA, Evening
from tests.support.messages import attack, card, command, creature, message
from tests.support.own_fight import rule
from tests.support.own_rules import OURS, playing
from tests.support.tables import query
from vtt_bridge.cli.stats import stats

FUMBLES = """
[[rule]]
name = "Second chance"
when = "fumble"
attacker = "pc"
verdict = "miss"

[[rule]]
name = "NPC butterfingers"
when = "miss"
attacker = "ordinary"
if = "roll == 2"
verdict = "fumble"
say = "It drops its weapon"
"""
HURT, OGRE = MIRA | {"hp": 40}, creature(name="Ogre")
BLOODIED = "rule.bloodied pcs v2 1"


@pytest.fixture
def ours(tmp_path):
    evening = Evening(tmp_path / "data")
    evening.play(playing(OURS + FUMBLES))
    yield evening
    evening.table.log.db.close()


def test_a_rule_keeps_its_spelling_on_cards_and_in_figures_once_its_pack_is_gone(ours, capsys):
    ours.play(attack(5, OGRE, attacker=HURT))
    off = ours.play(message("set", options={f"{BLOODIED}.enabled": False}))
    assert "Bloodied PCs v2.1: off" in card(off, "gm")
    assert "Bloodied PCs v2.1: off" in card(ours.play(attack(5, OGRE, attacker=HER)), "gm")
    on = ours.play(message("set", options={f"{BLOODIED}.enabled": None}))
    assert "Bloodied PCs v2.1: restored" in card(on, "gm")
    ours.play(message("set", settings={"rules": "pf1"}))

    figures = ours.ask("statistics")
    assert figures["house_rules"] == {BLOODIED: 1}
    assert figures["rule_titles"] == {BLOODIED: "Bloodied PCs v2.1"}
    stats("test", ours.folder)
    assert "★ Bloodied PCs v2.1 changed 1 result." in capsys.readouterr().out
    rows = csv.DictReader(ours.ask("export", format="csv").splitlines())
    first, second = (row for row in rows if row["type"] == "attack")
    assert (first["house_rules"], second["house_rules"]) == ("Bloodied PCs v2.1", "")
    assert second["rules"] == "Ours on pf1; Bloodied PCs v2.1: off"


def test_fumbles_count_as_the_rules_left_them_and_each_is_in_the_short_recap(ours):
    ours.play(attack(5, OGRE, attacker=MIRA, rolled={"attack": 1}))
    for natural in (1, 2, 2, 3):
        ours.play(attack(5, HER, attacker=OGRE, rolled={"attack": natural}))
    fumbles = {row["name"]: row["fumbles"] for row in ours.ask("statistics")["creatures"]}
    assert fumbles == {"Mira": 0, "Ogre": 3}
    recap = ours.ask("export", format="md", short=True, players=True)
    assert recap.count("Ogre fumbles against Mira. ★ House rule: NPC butterfingers: It drops") == 2


def test_players_recaps_name_each_rule_and_each_point_spent_but_no_secret_counter(ours):
    ours.play(message("effect", target=HURT, counters={"hero points": 3}))
    ours.play(message("effect", target=HER, add_to_counters={"doom": 2}))
    ours.play(message("effect", target=OGRE, add_to_counters={"doom": 5}))
    for _ in range(2):
        miss = ours.play(attack(5, OGRE, attacker=HER, rolled={"attack": 3}))
        ours.play(command("amend", miss, overrides={"offers": ["Hero points: +8"]}))

    short = ours.ask("export", format="md", short=True, players=True)
    assert short.count("★ House rule: Hero points") == 2
    assert "★ House rule: Bloodied PCs" in short
    assert "Ogre: Doom 0 → 5" in ours.ask("export", format="md")
    for form in ("md", "csv", "jsonl"):
        seen = ours.ask("export", format=form, players=True)
        assert "Hero points 1 → 3" in seen
        assert "doom" not in seen.lower()


def test_a_vtt_can_ask_for_the_counters_of_a_creature_that_the_table_has_not_met(ours):
    def counters(target):
        found = query(ours.table, "counters", target=target)["counters"]
        return {each["label"]: (each["amount"], each["shown"]) for each in found}

    assert counters(MIRA) == {"Hero points": (1, True), "Doom": (0, False)}
    assert counters(HER) == {}
    ours.play(message("effect", target=OGRE, counters={"doom": 4}))
    ours.play(message("set", creature="ogre", traits={"role": "pc"}))
    assert counters(OGRE) == counters({"id": "ogre"}) == counters(MIRA) | {"Doom": (4, False)}
    assert query(ours.table, "counters")["key"] == "target.id"


def test_a_held_target_asks_for_its_attackers_number_under_the_attackers_name(ours):
    ogres = [creature(key, name="Ogre", hp_formula="4d8") for key in ("one", "two")]
    bash = {"name": "Bash", "damage": [{"total": 5}]}
    held = ours.play(message("damage", attacker=MIRA, targets=ogres, **bash))
    fill = next(b for g in held["choices"] for b in g["buttons"] if b["label"] == "Fill in")
    assert fill["asks"]["label"] == "Mira's shield bonus"
    filled = ours.play(command("approve", held, part="one", numbers={"shield": 2}))
    assert filled["parts"][0]["result"]["damage"] == 5 + 2 + 8


def test_only_the_dying_are_counted_as_stabilised_whichever_rule_does_it(ours):
    ours.play(playing('extends = "pf1"\n' + rule('when = "turn" | state = "stable"'), revision=1))
    ours.play(message("effect", target=OGRE, name="bleed", amount="1"))
    ours.play(message("first_aid", target={"id": "ogre"}, total=20))
    ours.play(message("turn", target=MIRA | {"hp": -2}, rolled={"stabilise": 1}))
    counts = {each["name"]: each["stabilised"] for each in ours.ask("statistics")["creatures"]}
    assert counts == {"Ogre": 0, "Mira": 1}


def test_a_round_that_begins_with_an_approval_has_its_heading(ours):
    ours.play(message("set", settings={"approval": "pc_death"}))
    ours.play(attack(5, OGRE, attacker=HURT, encounter="Ford", round=1))
    held = ours.play(attack(19, MIRA | {"hp": 5}, encounter="Ford", round=2))
    ours.play(command("approve", held["event"]))
    assert "**Round 2**" in ours.ask("recap")["pieces"][0]


def test_a_counter_that_was_set_by_hand_is_not_replayed(ours):
    ours.play(message("effect", target=HURT, counters={"hero_points": 2}))
    assert ours.ask("replay", rules="pf1")["differences"] == []
