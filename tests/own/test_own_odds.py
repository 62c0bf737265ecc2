"""The odds under a table's own rules are those of the whole engine, run for every face."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest

from tests.odds.brute_force import brute_force
from tests.support.messages import creature, message, saving
from tests.support.own_fight import SHEET, OwnFight, own_pack, rule
from vtt_bridge.engine.chance import Budget, TooLargeError
from vtt_bridge.engine.odds import Oddsmaker
from vtt_bridge.odds.answers import answer_odds
from vtt_bridge.odds.bearing import with_what_bears
from vtt_bridge.odds.forecast import forecast, read_blow
from vtt_bridge.odds.left_out import left_out
from vtt_bridge.protocol.reading import read_query

MIRA = creature("mira", **SHEET, role="pc")
KNIGHT = {"ac": 18, "armour": 6, "natural_armour": 2, "base_attack": 1}
FLAMING = [
    {"type": "slashing", "formula": "1d2+5"},
    {"type": "fire", "total": 3, "on_crit": "once"},
]
SNEAK = [{"formula": "1d2+2"}, {"total": 9, "precision": True}]
BURNING = {"type": "damage", "damage": [{"type": "fire", "formula": "1d3+5"}], "source": "spell"}


def blow(target=None, **keys):
    aimed = {} if {"type", "line"} & keys.keys() else {"bonus": 5, "damage": [{"total": 7}]}
    sheet = creature(**SHEET | (target or {}))
    return read_blow({"attacker": MIRA, "target": sheet} | aimed | keys)


@pytest.mark.parametrize(
    ("text", "target", "keys"),
    [
        ("Instant kill", {}, {"threat": 19}),
        ("A fumble must be confirmed", {}, {}),
        ("Only heroes and villains draw cards", {}, {}),
        ("Criticals and sneak attacks bleed", {"hp": 14}, {"damage": SNEAK}),
        ("Grazes", {"resistances": {"fire": 1}}, {"damage": FLAMING + SNEAK[1:]}),
        ("Half of armour is damage reduction", KNIGHT, {"damage": FLAMING}),
        ("Exploding dice", {"hp": 8}, {"type": "damage", "damage": [{"formula": "2d2"}]}),
        ("Poor healing is rolled again", {"hp": 35}, {"type": "heal", "formula": "2d3"}),
        ("Wounds", {"hp": 30}, BURNING | {"saving_throw": saving()}),
        (
            "A penalty for each quarter lost",
            {"hp": 70, "max_hp": 99},
            BURNING | {"damage": [{"total": 50}]},
        ),
        ("A save at 0 hit points", {"hp": 7}, BURNING),
        ("A second pool below 0", {"hp": 2, "con": 5}, BURNING),
        (
            "Hero points",
            {"hp": 1, "role": "pc"},
            {"overrides": {"offers": ["hero point: attack again"]}},
        ),
        (
            rule('when = "threat" | dice = "best_of_two" | set.multiplier = 1'),
            {},
            {"damage": SNEAK},
        ),
        (
            rule('when = "hit" | add.damage = "attack_total - ac" | dice = "reroll_ones"'),
            {},
            {"damage": SNEAK},
        ),
        (rule('when = "miss" | add.hp = "-1d2" | add.attacker.hp = -1'), {"hp": 1}, {}),
        (
            rule('when = "death" | if = "roll = 19" | state = "stable"'),
            {"hp": 99},
            {"damage": [{"total": 50}]},
        ),
        (
            rule('when = "heal" | add.healing = "healing / 2" | add.temp_hp = "1d2"'),
            {"hp": 5},
            {"type": "heal", "formula": "1d4"},
        ),
    ],
    ids=lambda each: each[:40] if isinstance(each, str) else "",
)
def test_the_odds_are_those_of_brute_force(tmp_path, text, target, keys):
    [action], pack = blow(target, **keys).actions, own_pack(tmp_path, text)
    assert Oddsmaker(action, pack).odds() == dict(brute_force(action, pack))


def figures(tmp_path, text, supposed, *names):
    exact = forecast(supposed, own_pack(tmp_path, text))["exact"]
    return [Fraction(exact[name]) for name in names]


def test_a_fumble_has_its_chance(tmp_path):
    assert figures(tmp_path, "A fumble must be confirmed", blow(), "fumble") == [Fraction(9, 400)]


@pytest.mark.parametrize(
    "first_hit",
    [
        rule('when = "attack" | if = "hp < max_hp" | add.ac = -4'),
        rule('when = "attack" | add.ac = "-4 * cuts"') + rule('when = "hit" | add.cuts = 1'),
        rule('when = "attack" | add.attack = "4 * attacker.run"')
        + rule('when = "hit" | add.attacker.run = 1'),
    ],
)
def test_a_full_attack_meets_what_its_first_hit_left(tmp_path, first_hit):
    text, claws = f"critical.enabled = false\n{first_hit}", blow(line="2 claws +4 (1)")
    second = Fraction(1, 2) * Fraction(14, 20) + Fraction(1, 2) * Fraction(10, 20)
    assert figures(tmp_path, text, claws, "mean_damage") == [Fraction(1, 2) + second]


BLEEDS = rule('when = "damaged" | effect = { name = "bleed", amount = 1 } | add.cuts = 1', "Bleeds")


@pytest.mark.parametrize(
    ("reader", "kept"),
    [
        ('when = "turn" | add.hp = "-cuts"', 0),
        ('when = "attack" | add.ac = "-cuts"', 2),
        ('when = "attack" | add.ac = "-bleeding"', 2),
        ("when = 'attack' | if = \"has('bleed')\" | add.ac = -1", 2),
        ('when = "hit" | effect = { name = "stunned", rounds = "1d2" }', 1),
    ],
)
def test_only_rules_that_bear_on_the_figures_are_run(tmp_path, monkeypatch, reader, kept):
    pack = own_pack(tmp_path, f"counters.cuts.max = 9\n{BLEEDS}{rule(reader)}")
    claws = blow(line="2 claws +4 (1)")
    assert len(with_what_bears(pack, claws.actions).own.rules) == kept
    found = forecast(claws, pack)
    monkeypatch.setattr("vtt_bridge.odds.forecast.with_what_bears", lambda pack, _: pack)
    assert found == forecast(claws, pack)


def test_the_work_of_own_rules_counts_against_the_budget(tmp_path):
    def is_answered(count):
        pack = own_pack(tmp_path, rule('when = "damaged" | add.hp = -1') * count)
        with suppress(TooLargeError):
            return Oddsmaker(
                blow(line="Axe +4 (1d8)").actions[0], pack, budget=Budget(30_000)
            ).odds()

    assert is_answered(1)
    assert not is_answered(20)


def test_the_tables_creatures_bring_their_counters_and_effects(tmp_path):
    fight = OwnFight(tmp_path, "Wounds")
    fight.do("effect", "mira", counters={"wounds": 2})
    fight.do("effect", "ogre", counters={"wounds": 1})
    fight.effect("ogre", "prone")

    def asked(attacker):
        keys = {"attacker": attacker, "target": creature("ogre", **SHEET), "line": "Axe +5 (3)"}
        answer = answer_odds(
            fight.table.log, read_query(message("query", about="odds", attack=keys))
        )
        return answer["results"][0]["hit"], answer["remark"]

    counted = "The odds count what is now on"
    assert asked(MIRA) == (0.7, f"{counted} mira (Wounds 2), ogre (Wounds 1, Prone).")
    assert [fight.swing(roll, 0)["result"]["hit"] for roll in (6, 7)] == [False, True]
    assert asked({"id": "stranger"})[1].endswith("at their start, except those of ogre.")


def test_other_armour_classes_give_what_each_would_by_itself(tmp_path):
    pack = own_pack(tmp_path, "Grazes")
    for row in forecast(blow(), pack, [12, 24])["by_ac"]:
        alone = forecast(blow({"ac": row["ac"], "touch_ac": row["ac"] - 5}), pack)
        assert row == {"ac": row["ac"]} | {key: alone[key] for key in alone["exact"]}


def test_several_targets_share_dice_that_explode(tmp_path):
    targets = [creature(key, hp=1, max_hp=1) for key in "ab"]
    supposed = read_blow({"type": "damage", "targets": targets, "damage": [{"formula": "1d2"}]})
    spread = Counter(dict(forecast(supposed, own_pack(tmp_path, "Exploding dice"))["damage"]))
    assert [spread[total] for total in (2, 4, 6, 10)] == [1 / 2, 0, 1 / 4, 1 / 8]


def test_the_answer_names_what_it_leaves_out(tmp_path):
    packs = [own_pack(tmp_path, "Hero points")]
    assert left_out(blow(), packs) == "The odds leave out: the choices that Hero point offers."
    clumsy = own_pack(tmp_path, rule('when = "fumble" | effect = "prone"', "Clumsy"))
    assert not left_out(blow(line="2 claws +4 (1)"), [clumsy])
    said = left_out(blow(line="2 claws +4 (1)", attacker={"id": "a"}), [clumsy])
    assert "what Clumsy does to an attacker whose hit points are not given" in said
