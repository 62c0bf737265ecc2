import pytest

from tests.support.messages import attack, card, creature, house_rules
from tests.support.tables import new_table, play, refusal, scripted
from vtt_bridge.engine.base_attack import attack_bonuses, pooled_base_attack
from vtt_bridge.engine.creature import Levels
from vtt_bridge.engine.rules import BaseAttackRules

SNEAK_ATTACK = [{"total": 6, "crit_total": 11}, {"precision": True, "total": 10}]
THREAT = {"attack": 20, "confirm": 15}


def test_only_the_dice_that_the_vtt_lacks_are_rolled():
    blow = attack(damage=[{"formula": "1d8+2", "total": 7}], multiplier=3, rolled={"attack": 20})
    outcome = play(blow, dice=scripted(15, 1, 8))
    assert outcome["result"]["damage"] == 7 + 3 + 10


def test_a_total_without_a_formula_is_multiplied_and_the_gm_is_told():
    outcome = play(attack(9, rolled=THREAT))
    assert outcome["result"]["damage"] == 18
    assert "No formula to roll again" in card(outcome, "gm")


def test_a_burst_counts_only_on_a_critical():
    parts = [{"total": 5, "crit_total": 10}, {"type": "fire", "on_crit": "only", "total": 7}]
    assert play(attack(damage=parts))["result"]["damage"] == 5
    assert play(attack(damage=parts, rolled=THREAT))["result"]["damage"] == 17


def test_the_confirmation_bonus_helps_only_the_confirmation():
    result = play(attack(confirm_bonus=4, rolled={"attack": 20, "confirm": 2}))["result"]
    assert (result["attack_total"], result["critical"]) == (30, True)


def test_cover_moves_the_minimum_roll():
    blow = attack(threat=18, bonus=0, rolled={"attack": 19}, overrides={"ac_bonus": 4})
    outcome = play(blow, "koth")
    assert (outcome["result"]["hit"], outcome["result"]["threat"]) == (True, False)
    assert house_rules(outcome) == ["critical.threat_on_minimum"]


@pytest.mark.parametrize(
    ("overrides", "natural", "hit", "critical"),
    [
        ({"verdict": "miss"}, 20, False, False),
        ({"verdict": "hit"}, 1, True, False),
        ({"verdict": "hit"}, 20, True, False),
        ({"verdict": "critical"}, 2, True, True),
        ({"against": "flat_footed"}, 2, True, False),
        ({"miss_chance": 100}, 15, False, False),
    ],
)
def test_the_gm_overrules_the_dice(overrides, natural, hit, critical):
    rolled = {"attack": natural, "miss": 100}
    blow = attack(target=creature(flat_footed_ac=12), rolled=rolled, overrides=overrides)
    result = play(blow)["result"]
    assert (result["hit"], result["critical"]) == (hit, critical)


@pytest.mark.parametrize(
    ("rules", "target", "keys", "damage"),
    [
        ("srd35", {"subtypes": ["swarm"]}, {}, 6),
        ("pf1", {"subtypes": ["swarm"]}, {}, 16),
        ("modern", {"subtypes": ["swarm"], "con": 40}, {}, 21),
        ("pf1", {"subtypes": ["Incorporeal"]}, {"properties": ["magic"]}, 3),
        ("pf1", {"subtypes": ["incorporeal"]}, {"properties": ["ghost touch"]}, 21),
        ("srd35", {"subtypes": ["incorporeal"]}, {"properties": ["ghost touch"]}, 6),
        ("pf1", {"fortification": 100}, {}, 6),
        ("srd35", {"immunities": ["precision"]}, {}, 11),
        ("srd35", {"immunities": ["critical"]}, {}, 6),
        ("srd35", {}, {"miss_chance": 20}, 11),
        ("modern", {"con": 40}, {"miss_chance": 20}, 21),
    ],
)
def test_each_book_has_its_own_immunities(rules, target, keys, damage):
    blow = attack(target=creature(**target), damage=SNEAK_ATTACK, rolled=THREAT | {"miss": 99})
    assert play(blow | keys, rules)["result"]["damage"] == damage


def test_a_missing_armour_class_is_named_not_guessed():
    assert "touch AC (touch_ac) is needed" in refusal(new_table(), attack(against="touch"))


@pytest.mark.parametrize(
    ("levels", "bonuses"),
    [
        ({"average": 3}, (2,)),
        ({"average": 8}, (6, 1)),
        ({"average": 20}, (15, 10, 5)),
        ({"good": 20}, (20, 15, 10, 5)),
        ({"good": 4, "average": 1}, (4,)),
    ],
)
def test_house_base_attack_follows_its_table(levels, bonuses):
    assert attack_bonuses(pooled_base_attack(Levels(**levels), BaseAttackRules(), False)) == bonuses


def test_past_level_20_the_sheet_stands_and_the_gm_is_told():
    epic = {"id": "a", "base_attack": 10, "levels": {"poor": 21}}
    outcome = play(attack(attacker=epic), "alternity")
    assert outcome["result"]["attack_total"] == 25
    assert "ends at level 20" in card(outcome, "gm")


@pytest.mark.parametrize(
    ("rules", "sheet", "extra"),
    [("alternity", 4, [-5]), ("alternity", 6, None), ("modern", 4, None)],
)
def test_an_attack_that_only_the_house_table_earns_is_offered(rules, sheet, extra):
    wizard = {"id": "a", "base_attack": sheet, "levels": {"poor": 8}}
    assert play(attack(attacker=wizard), rules)["result"].get("extra_attacks") == extra
