"""What is particular to D35E. The data is synthetic, except where a test says that it is real."""

import json

import pytest

from tests.foundry import d35e
from tests.foundry.d35e import attack_row, button, card, damage_row, part
from tests.foundry.reader import UnreadableError, reading
from tests.foundry.rolls import roll
from tests.foundry.synthetic import attack
from tests.support.shared import shared_json
from tests.support.tables import new_table, seeded

HP = "system.attributes.hp.value"


@pytest.fixture(scope="module")
async def game(tabs):
    async with reading(tabs, "D35E", d35e) as reader:
        yield reader


def hit(token, *parts, natural=15, data=None, **row):
    return card(token, [], [attack_row(natural, 10, parts, **row)], data=data)


async def test_a_critical_replaces_every_part_of_the_normal_damage(game):
    sneak = "(${this.featDamagePrecisionList[0].value})"

    def parts(dice, plus, fire, sneaked):
        return [
            part("2d6", dice),
            part("@item.enh", plus, label="Enhancement"),
            part("1d6", fire, "energy-fire"),
            part(sneak, sneaked, None, "Sneak Attack", formula="(2d6)"),
        ]

    critical = parts(15, 2, 1, 9)
    critical.insert(1, part("@ablDamage * @critMult", 0, label="Ability (1.5)"))
    message = hit(game.hero, *parts(7, 1, 6, 4), natural=19, confirm=15, critical=critical)
    assert (await game.result(message, game.hero, game.ogre))["damage"] == 15 + 2 + 1 + 9

    wight = game.cast(system={"attributes": {"fortification": {"total": 100}}})
    assert (await game.result(message, game.hero, wight))["damage"] == 7 + 1 + 6


@pytest.mark.parametrize(
    ("usual", "natural", "confirm", "threat", "multiplier"),
    [("19", 17, 10, 17, 2), ("19", 19, None, 20, 2), ("21", 20, None, 20, 1), ("@x", 5, 0, 20, 2)],
)
async def test_the_card_decides_what_threatened(game, usual, natural, confirm, threat, multiplier):
    hero, parts = game.cast(weapon={"ability": {"critRange": usual}}), [part("2d6", 8)]
    read = await game.roll(hit(hero, *parts, natural=natural, confirm=confirm, critical=parts))
    assert (read["threat"], read["multiplier"]) == (threat, multiplier)


@pytest.mark.parametrize(
    ("written", "times", "formula"),
    [
        ("1d8", 1, "1d8"),
        ("1d8+2", 1, "1d8+2"),
        ("1d8+min(5,3)", 1, "1d8+3"),
        ("(min(10, 4))d6", 1, "4d6"),
        ("(min(15, 8))*1*1", 1, "8"),
        ("4d6", 1.5, "(4d6)*3/2"),
        ("(min(10, 4))d6", 1.5, "(4d6)*3/2"),
        ("2*4", 2, "2*((2*4))"),
    ],
)
async def test_a_first_part_keeps_its_formula_behind_the_multiplier(game, written, times, formula):
    [read] = (await game.roll(hit(game.hero, part(written, 8, times=times))))["damage"]
    assert read["formula"] == formula


async def test_every_bonus_has_a_formula_and_is_multiplied_as_the_system_does(game):
    power = "floor(@powerAttackBonus * @weaponHands) * @critMult"
    parts = [
        part("1d8", 5),
        part("@item.enh", 1, label="Enhancement"),
        part(power, 4, label="Power Attack", formula="floor(2 * 2) * 1"),
        part("@critMult*(${this.featDamageBonusList[0].value})", 2, formula="1*(2)"),
        part("@damageBonus", 3, label="Damage Bonus"),
    ]
    ruled = {"dice": (6,), "overrides": {"verdict": "critical"}}
    [outcome] = await game.play(hit(game.hero, *parts), game.hero, game.ogre, **ruled)
    assert outcome["result"]["damage"] == 5 + 6 + 2 * (1 + 4 + 2) + 3
    assert [step for step in outcome["steps"] if step["kind"] == "warning"] == []


async def test_version_2_names_its_item_by_another_key(game):
    message = hit(game.hero, part("1d8", 5))
    message["flags"]["D35E"]["chatTemplateData"]["item"] = {"_id": d35e.WEAPON}
    assert (await game.roll(message))["name"] == "Greatsword"


async def test_a_sap_is_nonlethal_unless_the_dialog_said_otherwise(game):
    thug, rows = game.cast(weapon={"nonLethal": True}), [attack_row(15, 10, [part("1d6", 4)])]
    assert (await game.roll(card(thug, [], rows)))["nonlethal"]
    assert "nonlethal" not in await game.roll(card(thug, [game.ogre], rows))


async def test_a_spell_that_armour_has_spoiled_waits_for_the_gm(game):
    ray = hit(game.hero, part("4d6", 14), data={"spellFailureSuccess": False})
    assert (await game.roll(ray))["allows"] == "a ruling on its arcane spell failure"


async def test_manyshots_further_arrows_hit_with_the_first(game):
    row = attack_row(19, 10, [part("1d8", 4)], 15, [part("1d8", 11)])
    row["cards"].append(button(part("1d8", 6)))
    outcomes = await game.play(card(game.hero, [], [row]), game.hero, game.ogre)
    assert [outcome["result"]["damage"] for outcome in outcomes] == [11, 6]


async def test_a_touch_attack_is_against_touch_armour_class(game):
    touch = hit(game.hero, part("1d8", 5), natural=2, data={"item": {"vsTouchAc": True}})
    assert (await game.result(touch, game.hero, game.ogre))["hit"]


async def test_the_dialogs_nonlethal_box_is_honoured(game):
    assert (await game.roll(hit(game.hero, part("1d6", 4), data={"nonLethal": True})))["nonlethal"]


@pytest.mark.parametrize(
    ("weapon", "source"),
    [
        ({"actionType": "other"}, "weapon"),
        ({"actionType": "save", "attackType": "natural"}, "other"),
    ],
)
async def test_a_damage_only_card_takes_its_source_from_the_item(game, weapon, source):
    read = await game.roll(card(game.cast(weapon=weapon), [], [damage_row(part("2d6", 8))]))
    assert (read["type"], read["source"]) == ("damage", source)


async def test_an_only_natural_attack_adds_strength_and_a_half(game):
    bite = {"attackType": "natural", "ability": {"damageMult": -1}}
    wolf = game.cast(strength=13, weapon=bite, system={"naturalAttackCount": 1})
    use = await game.use(hit(wolf, part("1d6", 4), part("@ablDamage", 1, label="Ability")))
    assert (use["rolls"][0]["damage"][0]["strength"], use["iterative"]) == (1.5, False)


async def test_negative_levels_never_come_off_hit_points(game):
    enervation = [part("1d4", 3, None, "Negative Levels"), part("@item.enh", 1, None, "General")]
    assert await game.use(hit(game.hero, *enervation)) is None


async def test_a_shadows_touch_waits_for_the_gm(game):
    touch = hit(game.hero, part("1d6", 4, None, "Touch"))
    [outcome] = await game.play(touch, game.hero, game.ogre)
    assert outcome["event"]["holds"][0]["text"] == "It allows a ruling on “touch” damage"


async def test_a_choice_of_damage_waits_for_the_gm(game):
    row = attack_row(15, 10, [part("1d8", 4)]) | {"hasAltDamage": True}
    assert (await game.roll(card(game.hero, [], [row])))["allows"] == "a choice of damage"


async def test_damage_of_the_healing_type_heals(game):
    message = card(game.hero, [], [damage_row(part("2d4", 5, "damage-healing"))])
    assert (await game.roll(message))["amount"] == 5


async def test_a_damage_actions_card_is_read(game):
    data = {"json": json.dumps([{"roll": roll("1d6", 4), "damageTypeUid": "energy-acid"}])}
    read = await game.roll(d35e.message(game.hero, "simple-attack-roll.html", data))
    assert (read["source"], read["damage"][0]["type"]) == ("other", "acid")


async def test_a_template_over_hidden_tokens_leaves_the_targets_to_the_gm(game):
    hidden = {"hiddenTargets": [{"name": "Lurker"}]}
    message = card(game.hero, [game.ogre], [damage_row(part("6d6", 20))], data=hidden)
    assert (await game.use(message))["targets"] == []


async def test_attacks_stored_as_empty_objects_are_refused(game):
    with pytest.raises(UnreadableError, match="laid out in a way"):
        await game.use(card(game.hero, [game.ogre], [{}]))


SILVER = json.dumps({"system": {"isAlchemicalSilverEquivalent": True}})


@pytest.mark.parametrize(
    ("either", "weapon", "taken"),
    [
        (False, {"material": SILVER}, 2),
        (False, {"material": SILVER, "alignment": '{"good": true}'}, 12),
        (True, {"material": SILVER}, 12),
        (True, {"enh": 3}, 2),
    ],
)
async def test_damage_reduction_needs_either_or_both_of_its_rows(game, either, weapon, taken):
    rows = [{"uid": uid, "value": 10, "or": either} for uid in ("silver", "good")]
    devil = game.cast(system={"combinedDR": {"any": 0, "types": rows}})
    message = hit(game.hero, part("2d6", 12), **weapon)
    assert (await game.result(message, game.hero, devil))["damage"] == taken


async def test_energy_defences_are_read_and_odd_ones_are_left_to_the_gm(game):
    system = {
        "combinedDR": {"any": 2, "types": [{"uid": "coldiron", "immunity": True}]},
        "combinedResistances": [
            {"uid": "energy-electric", "value": "10"},
            {"uid": "energy-fire", "immunity": True},
            {"uid": "energy-cold", "vulnerable": True},
            {"uid": "energy-acid", "half": True},
        ],
        "attributes": {"hardness": {"total": 8}, "concealment": {"total": 20}},
        "traits": {"incorporeal": True},
        "details": {"type": "Swarm"},
    }
    sheet = await game.sheet(game.cast(system=system))
    assert (sheet["dr"], sheet["resistances"]) == (["2/-"], {"electricity": 10})
    assert (sheet["immunities"], sheet["vulnerabilities"]) == (["fire"], ["cold"])
    assert sheet["subtypes"] == ["swarm", "incorporeal"]
    assert sheet["special"] == [
        "immunity to weapons but cold iron",
        "half damage from acid",
        "hardness 8",
        "concealment 20%",
    ]


async def test_the_system_rewrites_conditions_and_reads_text_as_a_change(game):
    target = game.cast(hp=2)
    await game.gm.update(target, {HP: "-5", "system.attributes.conditions.dead": True})
    assert await game.gm.read(target, HP) == -3
    assert await game.conditions(target) == {"dying", "unconscious", "helpless"}


async def test_one_who_fights_on_below_0_is_not_left_dying(game):
    boar = game.cast(hp=5)
    await game.write(boar, (5, "up"), (-4, "disabled"))
    assert await game.conditions(boar) == {"disabled"}


async def test_the_dead_stay_dead_when_hit_again_above_the_books_threshold(game):
    target = game.cast(hp=5)
    await game.write(target, (5, "up"), (0, "dead"))
    await game.write(target, (0, "dead"), (-4, "dead"))
    assert await game.conditions(target) == {"dead"}


async def test_a_slowed_creature_stays_staggered_when_hit(game):
    target = game.cast(hp=20)
    await game.afflict(target, "staggered")
    await game.write(target, (20, "up"), (12, "up"))
    assert await game.conditions(target) == {"staggered"}


async def test_armour_and_shield_count_only_as_far_as_they_explain_the_armour_class(game):
    async def bonuses(gap, *buffs, **plate):
        suit = {"equipped": True, "equipmentType": "armor", "armor": {"value": 8, "enh": 1}}
        items = [{"name": "Full Plate", "type": "equipment", "system": suit | plate}]
        for formula, target, kind in buffs:
            system = {"active": True, "changes": [[formula, "ac", target, kind]]}
            items.append({"name": "Spell", "type": "buff", "system": system})
        attributes = {"naturalACTotal": 2, "ac": {"touch": {"total": 28 - gap}}}
        sheet = await game.sheet(game.cast(ac=30, items=items, system={"attributes": attributes}))
        return sheet.get("armour"), sheet.get("shield"), sheet["natural_armour"]

    mage_armour, shield = ("4", "aac", "base"), ("4", "sac", "base")
    assert await bonuses(13, mage_armour, shield) == (9, 4, 2)
    assert await bonuses(4, mage_armour, melded=True) == (4, 0, 2)
    assert await bonuses(15, shield, ("floor(@item.level/4)", "aac", "enh")) == (11, 4, 2)
    assert await bonuses(12) == (None, None, 2)


def real_actor(name, *items):
    """The pack keeps each item in a file of its own."""
    return shared_json(f"foundry/data/D35E/actor-{name}.json") | {"items": list(items)}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("cat", {"size": "tiny", "type": "animal", "natural_armour": 0, "armour": 0}),
        ("iron-golem", {"con": None, "fortification": 100}),
        ("ogre", {"size": "large", "temp_hp": 0, "nonlethal": 0}),
        ("purple-worm", {"size": "gargantuan", "type": "magical beast"}),
        ("troll", {"hp": 63, "regeneration": {"amount": 5}, "special": None}),
        ("wight", {"type": "undead", "con": None, "natural_armour": 4, "initiative": 1}),
    ],
)
async def test_a_real_barbarians_axe_hits_real_monsters(game, name, expected):
    axe = shared_json("foundry/data/D35E/item-attack-greataxe.json")
    gruk, monster = game.place(real_actor("pc-gruk-barbarian", axe)), game.place(real_actor(name))
    sheet = {"special": None} | await game.sheet(monster)
    assert {key: sheet[key] for key in expected} == expected
    message = game.attack(gruk, [monster], [attack(bonus=30)], item=axe["_id"])
    assert (await game.roll(message))["multiplier"] == 3
    assert (await game.result(message, gruk, monster))["hit"]


def as_actor(row):
    numbers = {"hp": row["hpMax"], "fort": row["fort"], "con": row["con"], "strength": row["str"]}
    classes = {"normal": row["ac"], "touch": row["touch"], "flatFooted": row["flatFooted"]}
    attributes = {
        "ac": {kind: {"total": total} for kind, total in classes.items()},
        "creatureType": row["creatureType"],
        "fortification": {"total": row["fortification"]},
    }
    system = {"attributes": attributes, "traits": {"actualSize": row["size"]}}
    return d35e.actor(row["name"], **numbers, system=system) | {"items": []}


async def test_the_real_bestiary_takes_a_massive_critical_but_for_one_without_hit_points(game):
    rows = shared_json("foundry/data/D35E/bestiary-summary.json")
    read_all = """(adapter, json) => JSON.parse(json).map((actor) => {
        try {
            return adapter.readSheet(actor);
        } catch (error) {
            return error.message;
        }
    })"""
    sheets = await game.call(read_all, json.dumps([as_actor(row) for row in rows]))
    refusals = [sheet for sheet in sheets if isinstance(sheet, str)]
    assert (len(sheets), refusals) == (645, ["The sheet of Psicrystal has no maximum hit points."])

    critical = attack(natural=20, confirm=20, damage=60, crit_damage=120)
    blow = await game.roll(game.attack(game.hero, [], [critical])) | {"attacker": {"id": "hero"}}
    table = new_table("koth", dice=seeded(1))
    for number, sheet in enumerate(sheet for sheet in sheets if sheet not in refusals):
        outcome = table.receive(blow | {"id": str(number), "target": sheet | {"id": str(number)}})
        assert outcome["result"]["damage"] in (60, 120)
        assert [step for step in outcome["steps"] if step["kind"] == "warning"] == []
