"""What is particular to pf1, in version 11 unless a test takes `old_game`.

The data is synthetic, except where a test says that it is real.
"""

from itertools import permutations
from random import Random

import pytest

from tests.foundry import pf1
from tests.foundry.pf1 import card, d20, damage_row, part
from tests.foundry.reader import UnreadableError, reading
from tests.foundry.rolls import roll
from tests.foundry.synthetic import attack
from tests.support.shared import shared_json
from tests.support.tables import play
from vtt_bridge.engine.formula import parse_formula


@pytest.fixture(scope="module")
async def game(tabs):
    async with reading(tabs, "pf1", pf1) as reader:
        yield reader


@pytest.fixture(scope="module")
async def old_game(tabs):
    async with reading(tabs, "pf1", pf1, layout=10) as reader:
        yield reader


def hit(token, *parts, natural=15, **row):
    return card(token, [], [damage_row(*parts) | {"attack": d20(natural, 10)} | row])


async def test_a_flaming_burst_axe_adds_its_critical_dice_to_the_normal_ones(game):
    burst = part("2d10", 11, "fire", kind="crit")
    message = hit(
        game.hero,
        part("1d12 + 3", 10),
        part("1d6", 4, "fire", kind="nonCrit"),
        natural=20,
        critConfirm=d20(3, 14),
        critDamage=[part("1d12 + 3", 7), part("1d12 + 3", 5), burst],
    )
    read = await game.roll(message)
    assert (read["multiplier"], read["confirm_bonus"]) == (3, 4)
    assert (await game.result(message, game.hero, game.ogre))["damage"] == 37


async def test_critical_dice_that_match_no_normal_ones_are_refused(game):
    message = hit(game.hero, part("1d8", 4), part("1d6", 2), critDamage=[part("1d8", 4)])
    with pytest.raises(UnreadableError, match="critDamage"):
        await game.use(message)


async def test_a_defence_dc_is_not_taken_for_a_confirmation_roll(game):
    message = hit(game.hero, part("1d8", 4), natural=20, critConfirm=roll("10 + 5", 15))
    with pytest.raises(UnreadableError, match="critConfirm"):
        await game.use(message)
    game.world.set_setting("pf1.critConfirm", False)
    assert (await game.roll(message))["rolled"] == {"attack": 20}
    game.world.set_setting("pf1.critConfirm", True)


async def test_the_d20_that_was_kept_is_the_natural_roll(game):
    twice = roll("2d20kh + 2", 19, critical=20)
    twice["terms"][0]["results"] = [{"result": 3, "active": False}, {"result": 17, "active": True}]
    message = hit(game.hero, part("1d8", 4), attack=twice)
    read = await game.roll(message)
    assert (read["rolled"], read["bonus"]) == ({"attack": 17}, 2)


async def test_manyshots_second_arrow_hits_with_the_first_but_is_not_multiplied(game):
    first = pf1.attack_row(attack(natural=19, confirm=15, damage=8, crit_damage=20))
    message = card(game.hero, [], [first, damage_row(part("1d8", 5))])
    outcomes = await game.play(message, game.hero, game.ogre)
    assert [outcome["result"]["damage"] for outcome in outcomes] == [20, 5]


@pytest.mark.parametrize(
    ("written", "formula"),
    [
        ("1d8 + 3[Strength] + -2[Broken]", "1d8+3+-2"),
        ("sizeRoll(1,8,4) + (2)[Weapon Specialization] + 3[Strength]", "1d8+2+3"),
        ("sizeRoll(1,8,4) + (floor(5 / 2))[Rage]", "1d8+2"),
        ("(sizeRoll(1,6,4) + 1) * 2", "(1d6+1)*2"),
        ("(min(10,2))d6", "2d6"),
        ("1d8 + min(5,3)", "1d8+3"),
        ("floor(17 / 2)", "8"),
        ("max(1d8,3)", None),
        ("1d4 * 1d4", None),
        ("1d8 * 0.5", None),
        ("2d6r1", None),
    ],
)
async def test_damage_has_a_formula_only_if_it_rolls_the_same_dice(game, written, formula):
    [read] = (await game.roll(hit(game.hero, part(written, 8))))["damage"]
    assert (read["total"], read.get("formula")) == (8, formula)


async def test_the_bridge_can_roll_every_formula_that_it_is_sent(game):
    pick = Random(1).choice

    def formula(depth):
        if not depth or pick([True, False, False]):
            return pick(["0", "1", "2", "12", "1.5", "-3", "1d6", "2d4"])
        joined = formula(depth - 1) + pick("++-**/") + formula(depth - 1)
        return pick([joined, f"({joined})"])

    read = """async (_, formulas) => {
        const { plainFormula } = await import("/modules/vtt-bridge/scripts/systems/rolls.js");
        return formulas.map(plainFormula).filter(Boolean);
    }"""
    sent = await game.call(read, [formula(3) for _ in range(3000)])
    assert len([each for each in sent if "*" in each]) > 100
    for each in sent:
        parse_formula(each)


async def test_a_hit_that_the_gm_makes_a_critical_gets_its_burst(game):
    bleed = {"formula": "1d4", "types": ["bleed"]}
    burst = {"critParts": [{"formula": "1d10", "types": ["fire"]}, bleed]}
    hero = game.cast(action={"damage": burst, "ability": {"critMult": 3}})
    message, ruling = hit(hero, part("1d12", 10)), {"verdict": "critical"}
    [plain] = await game.play(message, hero, game.ogre)
    assert (plain["result"]["damage"], plain["pending"]) == (10, None)
    critical = await game.result(message, hero, game.ogre, dice=(1, 2, 4, 8), overrides=ruling)
    assert critical["damage"] == 10 + 1 + 2 + 4 + 8


async def test_an_attack_without_damage_does_not_spoil_the_others_on_its_card(game):
    rows = [damage_row() | {"attack": d20(15, 10)}, pf1.attack_row(attack())]
    assert (await game.roll(card(game.hero, [], rows)))["damage"][0]["total"] == 8
    assert await game.use(card(game.hero, [], rows[:1])) is None


async def test_a_misfire_waits_for_the_gm(game):
    shot = hit(game.hero, part("1d8", 4), natural=2, ammo={"id": "bullet", "misfire": True})
    assert (await game.roll(shot))["allows"] == "a ruling on its misfire"


async def test_the_bite_of_a_creature_with_dr_magic_is_magic(game):
    scales = {"traits": {"dr": {"value": [{"amount": 5, "types": ["magic", ""]}]}}}
    for kind, taken in (("natural", 12), ("martial", 7)):
        dragon = game.cast(system=scales, weapon={"subType": kind})
        assert (await game.result(hit(dragon, part("2d6", 12)), dragon, dragon))["damage"] == taken


@pytest.mark.parametrize(
    ("changes", "added", "multiple"),
    [
        ({}, 7, 1.5),
        ({}, 2, 0.5),
        ({}, 9, None),
        ({"action": {"held": "oh"}}, 2, 0.5),
        ({"action": {"ability": {"max": 2}}}, 2, None),
        ({"action": {"ability": {"damage": "str"}}}, 7, 1.5),
        ({"action": {"ability": {"damage": "dex"}}}, 7, None),
        ({"action": {"actionType": "msak"}}, 7, None),
    ],
)
async def test_the_strength_multiple_is_the_one_that_was_rolled(game, changes, added, multiple):
    hero = game.cast(strength=21, **changes)
    read = await game.roll(hit(hero, part(f"2d6 + {added}[Strength]", 15)))
    assert read["damage"][0].get("strength") == multiple


async def test_a_ray_is_a_spell_against_touch_armour_class(game):
    mage = game.cast(action={"actionType": "rsak", "touch": True, "extraAttacks": None})
    message = hit(mage, part("4d6", 14, "fire"), natural=2)
    use = await game.use(message)
    assert (use["ranged"], use["iterative"], use["rolls"][0]["source"]) == (True, False, "spell")
    assert (await game.result(message, mage, game.ogre))["damage"] == 14


async def test_a_weapons_damage_only_card_meets_damage_reduction(game):
    golem = game.cast(system={"traits": {"dr": {"custom": "DR 5/—"}}})
    message = card(game.hero, [], [damage_row(part("2d6", 8))])
    assert (await game.result(message, game.hero, golem))["damage"] == 3


@pytest.mark.parametrize(
    ("weapon", "taken"),
    [
        ({"material": {"normal": {"value": "mithral"}}}, 2),
        ({"material": {"addon": ["alchemicalSilver"]}, "alignments": {"good": True}}, 12),
        ({"enh": 5}, 12),
    ],
)
async def test_a_devil_needs_both_silver_and_good(game, weapon, taken):
    both = {"amount": 10, "types": ["alchemicalSilver", "good"], "operator": False}
    devil, hero = game.cast(system={"traits": {"dr": {"value": [both]}}}), game.cast(weapon=weapon)
    assert (await game.result(hit(hero, part("2d6", 12)), hero, devil))["damage"] == taken


async def test_a_bite_has_all_three_edges(game):
    edge = {"amount": 5, "types": ["slashing", ""], "operator": True}
    zombie = game.cast(system={"traits": {"dr": {"value": [edge]}}})
    bite = hit(game.hero, part("1d8", 7, "bludgeoning", "piercing", "slashing"))
    assert (await game.result(bite, game.hero, zombie))["damage"] == 7


async def test_energy_defences_are_read_and_odd_ones_are_left_to_the_gm(game):
    traits = {
        "eres": {"value": [{"amount": 10, "types": ["electric", ""]}], "custom": "5 cold; pain"},
        "di": ["fire", "Critical Hits"],
        "dv": ["sonic"],
        "hardness": 8,
    }
    sheet = await game.sheet(game.cast(system={"traits": traits}))
    assert sheet["resistances"] == {"electricity": 10, "cold": 5}
    assert (sheet["immunities"], sheet["vulnerabilities"]) == (["fire", "critical"], ["sonic"])
    assert sheet["special"] == ["hardness 8", "resistances: pain"]


async def test_an_ooze_takes_no_sneak_attack(game):
    ooze = game.cast(system={"traits": {"creatureTypes": ["ooze"]}})
    stab = hit(game.hero, part("1d4", 3), part("3d6", 11, "precision", kind="nonCrit"))
    assert (await game.result(stab, game.hero, ooze, rules="pf1"))["damage"] == 3


async def test_a_sap_deals_nonlethal_damage(game):
    thug = game.cast(action={"nonlethal": True})
    [outcome] = await game.play(hit(thug, part("1d6", 4)), thug, game.ogre)
    assert outcome["updates"][0]["after"]["nonlethal"] == 4


async def test_ability_damage_never_comes_off_hit_points(game):
    drain = part("1d6", 4, "Str damage")
    assert await game.use(hit(game.hero, drain)) is None
    read = await game.roll(hit(game.hero, part("1d8", 5), drain))
    assert ([each["total"] for each in read["damage"]], read["riders"]) == ([5], ["4 str damage"])


async def test_the_save_against_a_bites_poison_does_not_hold_its_damage(game):
    save = {"dc": 14, "type": "fort"}
    bite = game.attack(game.hero, [], [attack()], save=save)
    [outcome] = await game.play(bite, game.hero, game.ogre)
    assert (outcome["pending"], outcome["result"]["damage"]) == (None, 8)
    assert "Not applied: Fortitude, DC 14" in outcome["cards"][-1]["text"]


async def test_a_potion_is_found_in_its_backpack(game):
    drink = {"subType": "potion", "actions": [{"_id": "use", "actionType": "heal"}]}
    potion = {"name": "Potion", "type": "consumable", "system": drink}
    hero = game.cast(items=[{"type": "container", "system": {"items": {"potion": potion}}}])
    message = card(hero, [], [damage_row(part("1d8 + 1", 6, "positive"))], item="potion")
    read = await game.roll(message)
    assert (read["type"], read["name"], read["amount"]) == ("heal", "Potion", 6)


@pytest.mark.parametrize(("health", "kind"), [("damage", "damage"), ("healing", "heal")])
async def test_the_systems_damage_and_heal_commands_are_read(game, old_game, health, kind):
    for reader, layout in ((game, 11), (old_game, 10)):
        use = await reader.use(pf1.command_message(health, layout))
        assert (use["attacker"], use["targets"], use["rolls"][0]["type"]) == (None, [], kind)


async def test_a_sheet_has_the_size_of_the_moment_sets_of_types_and_evasion(game):
    kinds = {"creatureTypes": ["magicalBeast"], "creatureSubtypes": ["swarm"]}
    enlarged = """(adapter, uuid) => {
        const actor = fromUuidSync(uuid);
        actor.system.traits.size.value += 1;
        return adapter.readSheet(actor);
    }"""
    feature = {"name": "Evasion (Ex)", "type": "feat", "system": {}}
    sheet = await game.call(
        enlarged, game.cast(system={"traits": kinds}, items=[feature]).actor_uuid
    )
    assert (sheet["size"], sheet["type"]) == ("large", "magical beast")
    assert (sheet["subtypes"], sheet["evasion"]) == (["swarm"], "evasion")


async def test_version_10_keeps_types_and_immunities_in_its_own_way(old_game):
    traits = {"type": "ooze", "di": {"value": ["fire"], "custom": ["Critical Hits"]}}
    sheet = await old_game.sheet(old_game.cast(system={"traits": traits}))
    assert (sheet["type"], sheet["immunities"]) == ("ooze", ["fire", "critical"])


async def effects_on(game, token):
    names = "(_, uuid) => fromUuidSync(uuid).effects.map(({ name }) => name)"
    return set(await game.call(names, token.actor_uuid))


@pytest.mark.parametrize(
    "states", list(permutations([(0, "disabled"), (4, "staggered"), (4, "unconscious")], 2))
)
async def test_each_state_gets_its_own_marker_though_one_carries_another(game, states):
    target = game.cast(hp=10)
    await game.write(target, (10, "up"), states[0])
    await game.write(target, *states)
    assert await effects_on(game, target) == {states[1][1]}


@pytest.mark.parametrize("spell", ["sleep", "petrified"])
async def test_an_effect_that_only_carries_a_state_is_left_alone(game, spell):
    target = game.cast(hp=10)
    await game.afflict(target, spell)
    await game.write(target, (10, "unconscious"), (-2, "dying"))
    assert await effects_on(game, target) == {spell, "dying"}
    await game.write(target, (-2, "dying"), (10, "unconscious"))
    assert await effects_on(game, target) == {spell}


async def test_a_condition_that_a_buff_gives_gets_no_second_effect(game):
    target, asleep = game.cast(), {"active": True, "conditions": ["unconscious"]}
    buff = {"type": "buff", "system": asleep}
    game.world.server.commit("create", f"{target.actor_uuid}.Item.buff", buff)
    await game.write(target, (10, "up"), (10, "unconscious"))
    assert (await game.conditions(target), await effects_on(game, target)) == (
        {"unconscious"},
        set(),
    )


async def test_a_timed_condition_is_left_to_run_out(game):
    target, slow = game.cast(), {"name": "Slow", "statuses": ["staggered"]}
    effect = f"{target.actor_uuid}.ActiveEffect.slow"
    game.world.server.commit("create", effect, slow | {"duration": {"seconds": 18}})
    await game.write(target, (4, "staggered"), (10, "up"))
    assert await effects_on(game, target) == {"Slow"}


async def test_flat_footed_is_counted_once(game):
    target = game.cast(ac=15)
    await game.afflict(target, "flatFooted")
    sheet = await game.sheet(target)
    assert (sheet["ac"], sheet["flat_footed_ac"]) == (13, 13)


async def test_a_class_with_its_own_progression_leaves_base_attack_alone(game):
    odd = {"type": "class", "system": {"bab": "custom", "level": 3}}
    assert "levels" not in await game.sheet(game.cast(levels={"good": 2}, items=[odd]))


async def test_wounds_and_vigor_are_refused(game, old_game):
    variant = {"useWoundsAndVigor": True}
    game.world.set_setting("pf1.healthConfig", {"pc": {"rules": variant}})
    old_game.world.set_setting("pf1.healthConfig", {"variants": {"pc": variant}})
    for reader in (game, old_game):
        with pytest.raises(UnreadableError, match="wounds and vigor"):
            await reader.sheet(reader.cast(type="character"))


async def test_written_hit_points_are_stored_as_an_offset(game):
    target = game.cast(hp=30)
    await game.write(target, (30, "up"), (22, "up"))
    stored = game.world.server.documents[target.actor_uuid]["system"]["attributes"]["hp"]
    assert stored == {"offset": -8}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("goblin", {"size": "small", "subtypes": ["goblinoid"], "armour": 2, "shield": 1}),
        ("human-bandit", {"levels": {"good": 2, "average": 0, "poor": 0}, "hp_formula": "2d10"}),
        ("human-skeleton", {"type": "undead", "con": None, "dr": ["5/bludgeoning"]}),
        ("stirge", {"size": "tiny", "type": "magical beast"}),
        ("wolf", {"type": "animal", "con": 15, "armour": 0, "natural_armour": 2}),
    ],
)
async def test_real_monsters_are_read(old_game, name, expected):
    source = shared_json(f"foundry/data/pf1/actor-{name}.json")
    sheet = await old_game.sheet(old_game.place(source))
    assert {key: sheet[key] for key in expected} == expected
    scratch = {"type": "damage", "id": "m", "damage": [{"total": 1}]}
    assert play(scratch | {"target": sheet | {"id": name}}, "pf1")["result"]["damage"] == 1


async def test_a_real_swarm_that_is_immune_to_weapon_damage_takes_none(old_game):
    wasps = old_game.place(shared_json("foundry/data/pf1/actor-wasp-swarm.json"))
    sheet = await old_game.sheet(wasps) | {"id": "wasps"}
    for kind, damage in [("slashing", 0), ("fire", 8)]:
        blow = {"type": "damage", "id": "m", "damage": [{"total": 8, "type": kind}]}
        outcome = play(blow | {"target": sheet, "source": "weapon"}, "pf1")
        assert (outcome["result"]["damage"], outcome["pending"]) == (damage, None)


async def test_a_real_bandits_bow_is_read(old_game):
    game = old_game
    bandit = game.place(shared_json("foundry/data/pf1/actor-human-bandit.json"))
    source = game.world.server.documents[f"Actor.{bandit.actor_id}"]
    bow = next(item for item in source["items"] if item["name"] == "Composite Longbow")
    ids = {"item": bow["_id"], "action": bow["system"]["actions"][0]["_id"]}
    use = await game.use(game.attack(bandit, [], [attack()], **ids))
    assert (use["ranged"], use["iterative"], use["rolls"][0]["multiplier"]) == (True, True, 3)


@pytest.mark.parametrize("name", ["plain", "crit"])
async def test_real_cards_of_2021_are_refused_as_an_unknown_layout(game, name):
    message = shared_json(f"foundry/data/pf1/message-attack-{name}-2021-legacy.json")["data"]
    with pytest.raises(UnreadableError, match="laid out in a way"):
        await game.use(message)


def test_synthetic_rolls_are_written_as_the_real_ones_are():
    [real] = shared_json("foundry/data/pf1/message-attack-11.11.json")["system"]["rolls"]["attacks"]
    assert real["damage"] == [part("sizeRoll(1,8,4) + 0[Strength]", 5)]
    formula, options = real["attack"]["formula"], real["attack"]["options"]
    assert real["attack"] == roll(formula, 16, "D20RollPF", **options)
