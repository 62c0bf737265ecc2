"""What holds whichever of the two game systems a table plays. All data here is synthetic."""

import re

import pytest

from tests.foundry import d35e, pf1
from tests.foundry.reader import UnreadableError, reading
from tests.foundry.synthetic import attack, features
from tests.support import messages
from tests.support.tables import play

SYSTEMS = {
    "pf1 10": ("pf1", pf1, {"layout": 10}),
    "pf1 11": ("pf1", pf1, {"layout": 11}),
    "D35E": ("D35E", d35e, {}),
}
CRITICAL = attack(natural=19, confirm=12, damage=8, crit_damage=21)


@pytest.fixture(scope="module", params=SYSTEMS)
async def game(tabs, request):
    system, builders, options = SYSTEMS[request.param]
    async with reading(tabs, system, builders, **options) as reader:
        yield reader


async def swing(game, one, attacker=None, target=None, **options):
    attacker, target = attacker or game.hero, target or game.ogre
    return await game.result(game.attack(attacker, [target], [one]), attacker, target, **options)


async def test_a_full_attack_is_judged_roll_by_roll_with_the_systems_own_dice(game):
    attacks = [attack(damage=8), attack(natural=4, bonus=5), attack(bonus=0, damage=3)]
    outcomes = await game.play(game.attack(game.hero, [game.ogre], attacks), game.hero, game.ogre)
    assert [outcome["result"]["attack_total"] for outcome in outcomes] == [25, 9, 15]
    assert outcomes[-1]["updates"][0]["after"]["hp"] == 189


async def test_a_card_names_its_attacker_its_targets_and_its_weapon(game):
    use = await game.use(game.attack(game.hero, [game.ogre, game.hero], [attack()]))
    assert use["attacker"] == game.hero.actor_uuid
    assert use["targets"] == [game.ogre.uuid, game.hero.uuid]
    assert (use["ranged"], use["iterative"]) == (False, True)
    assert (use["rolls"][0]["name"], use["rolls"][0]["source"]) == ("Greatsword", "weapon")


async def test_a_fireball_has_no_targets_once_one_of_them_is_gone(game):
    gone = game.cast()
    game.world.server.commit("delete", gone.uuid, {})
    assert (await game.use(game.spell(game.hero, [game.ogre, gone], 30, 17)))["targets"] == []


async def test_a_confirmed_critical_deals_what_the_systems_card_shows(game):
    result = await swing(game, CRITICAL)
    assert (result["critical"], result["damage"]) == (True, 21)


async def test_an_unconfirmed_threat_deals_normal_damage(game):
    result = await swing(game, CRITICAL | {"confirm": 2})
    assert (result["threat"], result["critical"], result["damage"]) == (True, False, 8)


async def test_a_critical_that_the_gm_rules_rolls_the_weapons_dice_again(game):
    result = await swing(game, attack(), dice=(6, 5), overrides={"verdict": "critical"})
    assert result["damage"] == 8 + 11


async def test_a_house_rule_for_critical_dice_gets_the_weapons_formula(game):
    result = await swing(game, CRITICAL, options={"critical.dice": "extra_maximum"})
    assert result["damage"] == 8 + 12


async def test_the_minimum_roll_that_hits_is_no_threat_though_the_system_confirmed_it(game):
    result = await swing(game, CRITICAL | {"confirm": 20}, target=game.cast(ac=29))
    assert (result["hit"], result["threat"], result["damage"]) == (True, False, 8)


async def test_massive_damage_goes_by_the_sheets_size_and_fortitude(game):
    result = await swing(game, attack(damage=40), target=game.cast(fort=5), dice=(10,))
    assert result["massive"] == {"threshold": 40, "dc": 15, "saved": True}


async def test_an_odd_strength_rounds_a_two_handed_blow_up(game):
    hero = game.cast(strength=21)
    if game.system == "pf1":
        row = pf1.attack_row(attack()) | {"damage": [pf1.part("sizeRoll(2,6,4) + 7[Strength]", 15)]}
        message = game.card(hero, [], [row])
    else:
        parts = [d35e.part("2d6", 8), d35e.part("@ablDamage", 7, label="Ability")]
        message = game.card(hero, [], [d35e.attack_row(15, 10, parts)])
    assert (await game.result(message, hero, game.ogre))["damage"] == 16


async def test_pooled_class_levels_raise_base_attack_and_earn_an_attack(game):
    hero = game.cast(levels=[("good", 2), ("average", 3), ("average", 1), ("poor", 2)])
    result = await swing(game, attack(), attacker=hero, rules="alternity")
    assert (result["attack_total"], result["extra_attacks"]) == (26, [-5])


@pytest.mark.parametrize(
    ("feats", "natural", "damage"),
    [([], 13, 30), ([], 14, 15), (["Evasion (Ex)"], 14, 0), (["Improved Evasion"], 13, 15)],
)
async def test_a_fireball_meets_the_sheets_reflex_and_evasion(game, feats, natural, damage):
    rogue = game.cast(items=features(*feats))
    fireball = game.spell(game.hero, [rogue], 30, 17)
    assert (await game.result(fireball, game.hero, rogue, dice=[natural]))["damage"] == damage


@pytest.mark.parametrize(("dice", "damage"), [([10], 0), ([11, 1], 30)])
async def test_the_cards_caster_level_meets_the_sheets_spell_resistance(game, dice, damage):
    drow = game.cast(system={"attributes": {"sr": {"total": 18}}})
    fireball = game.spell(game.hero, [drow], 30, 17)
    assert (await game.result(fireball, game.hero, drow, dice=dice))["damage"] == damage


async def test_a_spell_on_a_golem_waits_for_the_gm(game):
    golem = game.cast(items=features("Immunity to Magic (Ex)"))
    [outcome] = await game.play(game.spell(game.hero, [golem], 30, 17), game.hero, golem, dice=[1])
    assert "immunity to magic" in outcome["event"]["holds"][0]["text"]


async def test_a_cure_hurts_the_undead_and_an_inflict_heals_them(game):
    undead = {"traits": {"creatureTypes": ["undead"]}, "attributes": {"creatureType": "undead"}}
    wight = game.cast(hp=20, max_hp=40, con=None, system=undead)
    cure, inflict = game.cure(game.hero, [wight], 12), game.inflict(game.hero, [wight], 12)
    for message, dice, left in [(cure, [14], 8), (cure, [15], 14), (inflict, [], 32)]:
        [outcome] = await game.play(message, game.hero, wight, dice=dice)
        assert outcome["updates"][0]["after"]["hp"] == left


async def test_what_a_turn_needs_is_read_from_the_sheet(game):
    feats = features("Diehard", "Ferocity (Ex)", "Channel Resistance +4", "Canine Ferocity")
    sheet = await game.sheet(game.cast(items=feats, system=game.healing_traits(5, 2)))
    assert sheet["regeneration"] == {"amount": 5, "except": ["acid", "fire"]}
    keys = "fast_healing", "fights_on", "ferocity", "channel_resistance"
    assert [sheet[key] for key in keys] == [2, True, True, 4]
    plain = await game.sheet(game.cast(items=feats[-1:], system=game.healing_traits()))
    assert not plain.keys() & {"regeneration", *keys}


async def test_what_house_rules_ask_about_is_read_from_the_sheet(game):
    kind = "subType" if game.system == "pf1" else "equipmentType"
    gear = [
        {"name": name, "type": "equipment", "system": {kind: of, "equipped": is_worn}}
        for name, of, is_worn in [("Hide", "armor", True), ("Buckler", "shield", False)]
    ]
    classes = [
        {"name": "Class", "type": "class", "system": {"hd": sides, "level": n, "levels": n}}
        for n, sides in [(4, 8), (1, 12)]
    ]
    items = [*features("Weapon Focus (club)"), *gear, *classes]
    sheet = await game.sheet(game.cast(con=8, items=items))
    assert sheet["features"] == ["Hide", "Weapon Focus (club)"]
    assert sheet["hp_formula"] == "4d8+1d12-5"


async def test_a_total_comes_with_its_dice_if_each_adds_just_what_it_shows(game):
    def faces(sides, *shown):
        return [{"sides": sides, "face": face} for face in shown]

    one = attack(natural=19, confirm=12, damage=6, crit_damage=9)
    [part, *_] = (await game.roll(game.attack(game.hero, [], [one])))["damage"]
    again = (5, 1, 2, 1) if game.system == "pf1" else (6, 1, 1, 1)
    assert (part["faces"], part["crit_faces"]) == (faces(6, 5, 1), faces(6, *again))
    assert (await game.roll(game.cure(game.hero, [], 13)))["faces"] == faces(8, 3, 1, 1, 1)

    untold = [("2*(1d6)", 2), ("1d8-1d4", 0), ("2d6kh", 2), ("101d6", 101), ("1d6", 7)]
    if game.system == "pf1":
        row = pf1.damage_row(*(pf1.part(*each) for each in untold))
    else:
        row = d35e.damage_row(*(d35e.part(*each) for each in untold))
    parts = (await game.roll(game.card(game.hero, [], [row])))["damage"]
    assert [part.get("faces") for part in parts] == [None] * 5


def pack_of(folder, *rules):
    path = folder / "ours.toml"
    path.write_text("\n[[rule]]\n".join(['extends = "srd35"', *rules]), encoding="utf-8")
    return path


async def test_house_rules_know_the_kind_of_attack(game, tmp_path):
    kinds = "melee ranged touch weapon spell natural one_handed two_handed off_hand"
    rules = (f'name = "{k}"\nwhen = "before_damage"\nif = "{k}"\nsay = "So"' for k in kinds.split())
    pack = pack_of(tmp_path, *rules)

    async def kinds_of(message, attacker):
        [outcome] = await game.play(message, attacker, game.ogre, rules=pack, dice=(10,))
        return {step["text"].partition(":")[0] for step in outcome["steps"]} & set(kinds.split())

    async def of_a_swing(**keys):
        hero = game.cast(**keys)  # whose weapon is called a greatsword, whatever it is
        return await kinds_of(game.attack(hero, [game.ogre], [attack()]), hero) - {
            "melee",
            "weapon",
        }

    assert await of_a_swing() == {"two_handed"}
    assert await kinds_of(game.spell(game.hero, [game.ogre], 9, 15), game.hero) == {"spell"}
    if game.system == "pf1":
        assert await of_a_swing(weapon={"subType": "natural"}) == {"natural"}
        assert await of_a_swing(action={"held": "1h", "touch": True}) == {"one_handed", "touch"}
        assert await of_a_swing(action={"held": "oh", "ability": {"damage": "dex"}}) == {"off_hand"}
    else:
        assert await of_a_swing(weapon={"attackType": "natural"}) == {"natural"}
        assert await of_a_swing(weapon={"ability": {"damageMult": 0.5}}) == {"off_hand"}


async def test_a_house_rule_can_roll_a_cure_again(game, tmp_path):
    pack = pack_of(tmp_path, 'name = "Kind healing"\nwhen = "heal"\ndice = "reroll_low"')
    hurt = game.cast(hp=5, max_hp=90)
    cure = game.cure(game.hero, [hurt], 13)
    assert (await game.result(cure, game.hero, hurt, rules=pack, dice=(8,) * 4))["healed"] == 39


async def test_a_save_from_the_sheet_is_read_with_its_modifier(game):
    identifier = await game.gm.post(game.save(game.hero, "reflex", 12, 5))
    read = await game.call("(adapter, id) => adapter.readSave(game.messages.get(id))", identifier)
    assert (read["kind"], read["answer"]) == ("reflex", {"roll": 12, "modifier": 5})
    assert await game.use(game.save(game.hero, "will", 12, 5)) is None


async def test_a_cure_heals(game):
    hurt = game.cast(hp=5, max_hp=40)
    [outcome] = await game.play(game.cure(game.hero, [hurt], 22), game.hero, hurt)
    assert outcome["updates"][0]["after"]["hp"] == 27


async def test_talk_and_manoeuvres_are_not_attacks(game):
    assert await game.use({"content": "I attack for 20 damage"}) is None
    assert await game.use(game.manoeuvre(game.hero, [game.ogre])) is None


async def test_an_unknown_card_with_an_apply_button_is_never_passed_over(game):
    with pytest.raises(UnreadableError, match="laid out in a way"):
        await game.use({"content": '<button data-action="applyDamage">Apply</button>'})


async def test_the_systems_apply_buttons_can_be_found(game):
    content = game.attack(game.hero, [], [attack()])["content"]
    matches = """(adapter, content) => {
        const card = new DOMParser().parseFromString(content, "text/html");
        const buttons = [...card.querySelectorAll("[data-action]")];
        return buttons.map((button) => button.matches(adapter.applyButtons));
    }"""
    assert set(await game.call(matches, content)) == {True}


async def test_a_roll_whose_item_is_gone_is_refused(game):
    with pytest.raises(UnreadableError, match="not on the sheet of Unarmed"):
        await game.use(game.attack(game.place({"name": "Unarmed"}), [], [attack()]))


@pytest.mark.parametrize("forged", [{"natural": 21}, {"natural": 0}, {"damage": "lots"}])
async def test_a_forged_number_is_refused(game, forged):
    with pytest.raises(UnreadableError, match="not as the game system writes it"):
        await game.use(game.attack(game.hero, [], [attack(**forged)]))


async def test_no_damage_to_a_card_makes_the_adapter_crash(game):
    """Puts each kind of wrong value in each place of a card, in turn."""
    crashes = """async (adapter, card) => {
        const { Unreadable } = await import("/modules/vtt-bridge/scripts/systems/unreadable.js");
        const crashes = [];
        let tried = 0;
        const spoil = (holder) => {
            for (const [key, sound] of Object.entries(holder)) {
                for (const wrong of [undefined, null, 7, "x", true, [], [null], {}, "[null]"]) {
                    holder[key] = wrong;
                    tried += 1;
                    try {
                        adapter.readMessage({ system: {}, flags: {}, ...card });
                    } catch (error) {
                        if (!(error instanceof Unreadable)) crashes.push(`${key}: ${error}`);
                    }
                }
                holder[key] = sound;
                if (sound && typeof sound === "object") spoil(sound);
            }
        };
        spoil(card.system ?? card.flags);
        return { tried, crashes };
    }"""
    found = await game.call(crashes, game.attack(game.hero, [game.ogre], [CRITICAL]))
    assert found["tried"] > 200
    assert found["crashes"] == []


async def test_an_unidentified_weapon_keeps_its_secret(game):
    hero = game.cast(weapon={"identified": False, "unidentified": {"name": "Rusty sword"}})
    assert (await game.roll(game.attack(hero, [], [attack()])))["name"] == "Rusty sword"


@pytest.mark.parametrize(
    ("conditions", "melee", "ranged"),
    [(["prone"], -4, 4), (["stunned"], 0, 0), (["helpless"], -4, 0), (["paralyzed"], -4, 0)],
)
async def test_the_bridge_adds_only_what_the_totals_lack(game, conditions, melee, ranged):
    target = game.cast()
    await game.afflict(target, *conditions)
    total = await game.gm.read(target, "system.attributes.ac.normal.total")
    assert await armour_classes(game, target) == [total + melee, total + ranged]


async def test_pinned_counts_once(game):
    target = game.cast(ac=15, system={"attributes": {"ac": {"flatFooted": {"total": 15}}}})
    await game.afflict(target, "pinned")
    assert await armour_classes(game, target) == {"pf1": [11, 11], "D35E": [11, 15]}[game.system]


async def test_the_fallen_are_helpless_by_their_state_which_a_cure_ends(game):
    target = game.cast(hp=10)
    await game.write(target, (10, "up"), (-3, "dying"))
    sheet = await game.sheet(target)
    assert sheet["conditions"] == []
    assert await armour_classes(game, target) == [sheet["ac"] - 4, sheet["ac"]]


async def armour_classes(game, token):
    """Those that a melee and a ranged attack are judged on."""
    target = await game.sheet(token) | {"id": "target"}
    outcomes = [play(messages.attack(1, target, ranged=ranged)) for ranged in (False, True)]
    return [int(re.search(r"hits AC (\d+)", messages.card(each, "gm"))[1]) for each in outcomes]


async def test_a_trolls_regeneration_is_read_as_an_amount(game):
    troll = game.cast(system={"traits": {"regen": 5}})
    assert (await game.sheet(troll))["regeneration"] == {"amount": 5}


async def test_a_creature_without_constitution_has_none(game):
    assert (await game.sheet(game.cast(con=None)))["con"] is None


async def test_a_sheet_without_hit_points_is_refused_by_name(game):
    with pytest.raises(UnreadableError, match="The sheet of Statue has no"):
        await game.sheet(game.place({"name": "Statue"}))


@pytest.mark.parametrize(
    ("hp", "state", "told"),
    [
        (0, "disabled", None),
        (-3, "dying", None),
        (-3, "stable", "stable"),
        (-3, "dead", "dead"),
        (-12, "dying", None),
        (4, "unconscious", "unconscious"),
    ],
)
async def test_a_state_is_shown_and_an_undo_takes_it_away_but_leaves_prone(game, hp, state, told):
    target = game.cast(hp=10)
    await game.afflict(target, "prone")
    await game.write(target, (10, "up"), (hp, state))
    shown = await game.conditions(target)
    carried = {"unconscious", "helpless", "staggered"} - {state}
    assert shown - carried == {"prone", state}
    sheet = await game.sheet(target)
    assert (sheet["hp"], sheet.get("state")) == (hp, told)

    await game.write(target, (hp, state), (10, "up"))
    assert await game.conditions(target) == {"prone"}
    assert (await game.sheet(target))["hp"] == 10
