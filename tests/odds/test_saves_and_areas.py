import json
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from tests.odds.brute_force import brute_force
from tests.support.in_process import call
from tests.support.messages import creature
from vtt_bridge.engine.chance import TooLargeError
from vtt_bridge.engine.creature import MissingStatisticError
from vtt_bridge.engine.odds import FACTS, Oddsmaker, chance_of
from vtt_bridge.odds.forecast import forecast, read_blow
from vtt_bridge.odds.left_out import left_out
from vtt_bridge.packs.loading import load_pack

REFLEX = {"kind": "reflex", "dc": 17}


def spell(formula, kind="fire", **keys):
    damage = [{"formula": formula, "type": kind}]
    return {"type": "damage", "source": "spell", "damage": damage, "saving_throw": REFLEX} | keys


def someone(id="ogre", **keys):
    return creature(id, ref=3, will=2, hit_dice=4) | keys


RIDER = [
    {"formula": "1d2", "type": "fire"},
    {"formula": "1d2+4", "type": "fire", "on_crit": "once"},
]
CHANNEL = {"type": "heal", "formula": "1d4*20-25", "energy": "positive", "name": "Channel"}
CASES = {
    "spell resistance, cover and evasion": (
        "pf1",
        spell("1d2+8", caster_level=5, overrides={"cover": "half", "save_bonus": 1}),
        {"spell_resistance": 15, "evasion": "improved", "resistances": {"fire": 2}},
    ),
    "a ghost": ("srd35", spell("7"), {"subtypes": ["incorporeal"]}),
    "a swarm": ("modern", spell("1d2+8"), {"subtypes": ["swarm"], "size": "tiny"}),
    "a rider's save": (
        "pf1",
        {"bonus": -4, "damage": RIDER, "saving_throw": REFLEX, "overrides": {"damage_bonus": 2}},
        {"hp": 8},
    ),
    "a burst": (
        "modern",
        {"bonus": 0, "damage": [{"formula": "1d2"}], "overrides": {"shots": "burst"}},
        {"hp": 5},
    ),
    "a coup de grace": ("modern", {"coup_de_grace": True, "damage": [{"formula": "1d2+6"}]}, {}),
    "healing that hurts": (
        "pf1",
        CHANNEL | {"saving_throw": {"kind": "will", "dc": 12}, "overrides": {"damage_bonus": 1}},
        {"negative_energy_affinity": True, "hp": 60, "max_hp": 60},
    ),
    "healing": ("pf1", CHANNEL, {"hp": 170}),
    "an inflict spell on the undead": (
        "srd35",
        spell("1d4", "negative", type="attack", bonus=0, threat=19),
        {"type": "undead", "hp": 198},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_one_targets_odds_are_those_of_brute_force(case):
    rules, keys, sheet = CASES[case]
    [action], pack = read_blow(keys | {"target": someone(**sheet)}).actions, load_pack(rules)
    odds = Oddsmaker(action, pack).odds()
    assert (odds, len(odds) > 1) == (brute_force(action, pack), True)


def test_autofire_has_one_attack_roll_and_one_damage_roll_for_all():
    targets = [someone("a", hp=2), someone("b", hp=12, ref=9), someone("c", type="animal", hp=4)]
    gun = {"name": "rifle", "bane": ["animal"]}
    keys = {"bonus": 0, "mode": "autofire", "damage": [{"formula": "1d2*13-12"}], "weapon": gun}
    each = {"b": {"overrides": {"cover": "half"}}}
    blow, pack = read_blow(keys | {"targets": targets, "each": each}), load_pack("srd35")

    # A bane's 2d6 is rolled once too, but only one target takes it. On 8 or 9, only a bane hits.
    nobody, spread = Counter(), Counter()
    for (natural, faces), die in product({1: 7, 8: 2, 10: 11}.items(), (1, 2)):
        known, chance = {"attack": (natural,), "damage.0.0.0": (die,)}, Fraction(faces, 40)
        odds = [brute_force(action, pack, known) for action in blow.actions]
        for fact in ("down", "dead", "saved"):
            nobody[fact] += chance * prod(1 - chance_of(one, FACTS[fact]) for one in odds)
        for results in product(*(one.items() for one in odds)):
            spread[sum(r.damage for r, _ in results)] += chance * prod(p for _, p in results)

    result = forecast(blow, pack)
    whole = [Fraction(result["exact"][key]) for key in ("down", "dead", "saved")]
    assert whole == [1 - chance for chance in nobody.values()]
    assert dict(result["damage"]) == pytest.approx(spread)
    assert Fraction(result["exact"]["mean_damage"]) == sum(n * p for n, p in spread.items())
    assert result["down"] < 1 - prod(1 - part["down"] for part in result["parts"])


def test_a_fireball_on_twenty_is_answered_and_one_who_lay_dying_does_not_fall():
    crowd = [someone(f"c{n}", hp=500, max_hp=500, immunities=["massive_damage"]) for n in range(19)]
    keys = spell("20d6", targets=[someone(hp=-3, immunities=["fire"]), *crowd])
    result = forecast(read_blow(keys), load_pack("srd35"), [10])
    assert (result["down"], result["parts"][0]["down"], result["by_ac"]) == (0, 1, [])
    # Each saves 7 times in 20, for a half that rounds down.
    assert result["mean_damage"] == pytest.approx(19 * (0.65 * 70 + 0.35 * 34.75))

    with pytest.raises(TooLargeError, match="fewer targets"):
        forecast(read_blow(keys | {"damage": [{"formula": "400d6"}]}), load_pack("srd35"))


def test_a_target_that_lacks_a_number_is_named():
    blow = read_blow(spell("2d6", targets=[someone(), creature("orc", name="Grub")]))
    with pytest.raises(MissingStatisticError, match=r"Grub's Reflex.* is needed"):
        forecast(blow, load_pack("srd35"))


def test_only_what_is_really_left_out_is_named_with_whom_it_concerns():
    targets = [someone(subtypes=["incorporeal"]), someone("drow", spell_resistance=12)]
    packs = [load_pack("srd35")]
    assert left_out(read_blow(spell("2d6", targets=targets, caster_level=5)), packs) is None
    assert left_out(read_blow(spell("2d6", targets=targets)), packs) == (
        "The odds leave out: spell resistance 12 without a caster level (drow)."
    )


def test_the_command_has_a_row_for_each_target():
    party = [someone("Mira", evasion="evasion"), someone("Koth", hp=5)]
    shown = call("odds", "-", stdin=json.dumps(spell("10", targets=party))).stdout
    rows = [line.split() for line in shown.splitlines()]
    assert ["Anyone", "falls", "65.00%"] in rows
    assert ["Mira", "35.00%", "0.00%", "0.00%", "0.00%", "6.500"] in rows


def test_a_line_needs_no_type_and_its_target_can_be_given_by_flags():
    def figures(line, *flags):
        done = call("odds", "--json", "--line", line, "--hp", 20, "--max-hp", 30, *flags)
        return json.loads(done.stdout), done.stderr

    assert figures("Cure light wounds (heals 1d8+5)")[0]["mean_healed"] == 8.75
    fireball = "Fireball (1d4 fire, Reflex DC 17 half)"
    drow, _ = figures(fireball, "--ref", 6, "--evasion", "evasion", "--sr", 20, "--caster-level", 9)
    assert (drow["resisted"], drow["saved"], drow["mean_damage"]) == (0.5, 0.25, 0.625)
    unknown, remark = figures(fireball)
    assert unknown["mean_damage"] == 2.5
    assert "leave out: Reflex DC 17 half, as the target's Reflex" in remark
