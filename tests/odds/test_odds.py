import json
from math import sqrt

import pytest
from attrs import evolve

from tests.odds.brute_force import brute_force
from tests.support.in_process import call
from tests.support.messages import creature
from tests.support.tables import seeded
from vtt_bridge.engine.chance import TooLargeError
from vtt_bridge.engine.dice import Cup
from vtt_bridge.engine.odds import Oddsmaker
from vtt_bridge.engine.resolution import resolve
from vtt_bridge.odds.forecast import forecast, read_blow
from vtt_bridge.packs.files import SHIPPED
from vtt_bridge.packs.keys import read_settings
from vtt_bridge.packs.loading import load_pack

AXE = {"line": "Greataxe +4 (1d12+4/x3)", "target": creature()}
ASSASSIN = {
    "line": "Scythe +15 (2d6+20/17-20/x3 plus 10d6 precision plus 1d6 fire)",
    "target": creature(hp=110, ac=25, dr=["10/-"], fortification=25, resistances={"fire": 3}),
}


def test_the_textbook_axe_has_a_mean_of_exactly_231_fortieths():
    exact = forecast(read_blow(AXE), load_pack("srd35"))["exact"]
    assert (exact["mean_damage"], exact["hit"], exact["critical"]) == ("231/40", "1/2", "1/40")


SMALL = {
    "attacker": {"id": "a", "strength": 13},
    "target": creature(size="tiny", hp=30, max_hp=44, con=20, dr=["2/-"], vulnerabilities=["fire"]),
    "bonus": -3,
    "threat": 18,
    "damage": [
        {"formula": "1d3+9", "strength": 1.5},
        {"formula": "2d2-3", "type": "fire", "on_crit": "once"},
    ],
}
VARIANT = {"critical.multiplies_bonuses": False, "massive_damage.dying_hp": "-1d2"}


@pytest.mark.parametrize(
    ("name", "options"), [*((name, {}) for name in SHIPPED), ("koth", VARIANT)]
)
def test_the_odds_are_those_of_brute_force(name, options):
    [blow], pack = read_blow(SMALL).actions, evolve(load_pack(name), options=read_settings(options))
    assert Oddsmaker(blow, pack).odds() == brute_force(blow, pack)


def test_a_miss_chance_and_fortification_agree_with_brute_force():
    parts = [{"formula": "2"}, {"formula": "1d2", "precision": True}]
    sneak = {"bonus": -9, "damage": parts, "overrides": {"verdict": "hit"}}
    for keys in (sneak, {"bonus": -9, "damage": parts, "miss_chance": 50}):
        target = creature(fortification=25 * ("miss_chance" not in keys))
        [blow] = read_blow(keys | {"target": target}).actions
        assert Oddsmaker(blow, load_pack("modern")).odds() == brute_force(blow, load_pack("modern"))


MIXED = ("slashing", "nonlethal", "piercing", "fire", "acid", "negative")


@pytest.mark.parametrize(
    ("rules", "sheet", "keys", "heaps"),
    [
        ("srd35", {}, {}, 3),
        ("srd35", {"dr": ["3/-"]}, {}, 5),
        ("srd35", {"resistances": {"fire": 1}, "vulnerabilities": ["acid"]}, {}, 5),
        ("pf1", {"regeneration": {"amount": 5, "except": ["acid"]}}, {}, 4),
        ("pf1", {"subtypes": ["incorporeal"]}, {"properties": ["magic"]}, 6),
        ("srd35", {"subtypes": ["swarm"], "size": "tiny"}, {}, 6),
        ("srd35", {}, {"overrides": {"half": True}}, 6),
        ("srd35", {}, {"damage": [{"formula": "1d4-3"}, {"formula": "1d2", "type": "fire"}]}, 2),
    ],
)
def test_only_types_that_the_defences_cannot_tell_apart_are_added_up(rules, sheet, keys, heaps):
    parts = [{"formula": "1d2", "type": kind} for kind in MIXED]
    blow = {"type": "damage", "source": "weapon", "damage": parts, "target": creature(**sheet)}
    [action], pack = read_blow(blow | keys).actions, load_pack(rules)
    maker = Oddsmaker(action, pack)
    assert maker.odds() == brute_force(action, pack)
    assert [len(maker.heaps(course.dealing)) for course in maker.courses()] == [heaps]


def test_a_large_case_agrees_with_seeded_sampling():
    blow, pack, throw, samples = read_blow(ASSASSIN), load_pack("koth"), seeded(1), 8000
    figures = forecast(blow, pack)
    results = [resolve(*blow.actions, pack, Cup(throw)) for _ in range(samples)]
    seen = {
        "critical": sum(result.strike.critical for result in results),
        "massive": sum(result.save is not None for result in results),
        "dead": sum(result.after.state == "dead" for result in results),
    }
    for name, count in seen.items():
        chance = figures[name]
        assert abs(count / samples - chance) < 4 * sqrt(chance * (1 - chance) / samples)
    mean = sum(result.damage for result in results) / samples
    assert mean == pytest.approx(figures["mean_damage"], rel=0.04)
    assert sum(chance for _, chance in figures["damage"]) == pytest.approx(1)


def test_other_armour_classes_give_what_each_would_by_itself():
    [row] = forecast(read_blow(AXE), load_pack("koth"), [24])["by_ac"]
    alone = forecast(read_blow(AXE | {"target": creature(ac=24)}), load_pack("koth"))
    assert row == {"ac": 24} | {key: alone[key] for key in alone["exact"]}
    assert (row["hit"], row["critical"]) == (0.05, 0)


@pytest.mark.parametrize("dice", ["500d1000", "40d6 plus 40d6 fire plus 40d6 cold"])
def test_a_question_that_is_too_large_is_refused(dice):
    target = creature(resistances={"fire": 5, "cold": 5})
    with pytest.raises(TooLargeError):
        forecast(read_blow({"line": f"Doom +9 ({dice})", "target": target}), load_pack("koth"))


def test_the_command_takes_a_file_or_a_line_and_prints_a_line_for_each_pack():
    packs = ("odds", "--json", "--rules", "srd35", "--rules", "modern")
    target = creature("t", name="the target")
    rolled = AXE | {"type": "attack", "id": "x", "target": target, "rolled": {"attack": 1}}
    from_file = call(*packs, "-", stdin=json.dumps(rolled, indent=2)).stdout
    flags = ("--line", AXE["line"], "--ac", 15, "--hp", 200, "--fort", 5)
    assert call(*packs, *flags, "--con", 14).stdout == from_file
    lines = [json.loads(line) for line in from_file.splitlines()]
    assert [(line["rules"], line["mean_damage"]) for line in lines] == [
        ("srd35", 5.775),
        ("modern", 5.775),
    ]
    assert call(*packs, *flags).stderr.startswith("--con: the target's Constitution is needed")


async def test_the_server_compares_packs_beside_the_tables_own_rules(shared_bridge):
    async with shared_bridge.client(**shared_bridge.new_table()) as client:
        await client.ask({"type": "set", "id": "s", "options": {"critical.enabled": False}})
        query = {"type": "query", "id": "q", "about": "odds", "attack": AXE}
        answer = await client.ask(query | {"packs": [None, "koth"]})
        refusal = await client.ask(query | {"packs": ["rules/koth.toml"]})
    assert [result["critical"] for result in answer["results"]] == [0, 0.025]
    assert "is not a pack" in refusal["message"]
