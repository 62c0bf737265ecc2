"""Conditions and spells: what they add, how they stack, and that nothing counts twice."""

import pytest

from tests.support.messages import attack, creature, fireball, house_rules, message
from tests.support.rounds import BOOKS, Fight, warnings
from tests.support.tables import play

NIMBLE = {"ac": 18, "flat_footed_ac": 15, "touch_ac": 13, "dex": 16}
CLUMSY = {"ac": 14, "flat_footed_ac": 14, "touch_ac": 9, "dex": 8}
UNCANNY = NIMBLE | {"flat_footed_ac": 18}


def melee_and_ranged(fight, key="mira"):
    return fight.armour_class(key), fight.armour_class(key, ranged=True)


@pytest.mark.parametrize("rules", ["srd35", "pf1"])
@pytest.mark.parametrize("sheet", [NIMBLE, CLUMSY, UNCANNY])
@pytest.mark.parametrize(
    "down", [{"hp": -1}, {"state": "unconscious"}, {"conditions": ["helpless"]}]
)
def test_the_helpless_have_dexterity_0_and_4_less_in_melee(rules, sheet, down):
    assert melee_and_ranged(Fight(rules, mira=sheet | down)) == (6, 10)


def test_in_modern_the_helpless_have_defense_5_plus_size():
    assert melee_and_ranged(Fight("modern", mira=NIMBLE | {"hp": -1, "size": "small"})) == (6, 6)


@pytest.mark.parametrize("rules", BOOKS)
def test_without_dexterity_the_helpless_keep_the_armour_class_sent_and_the_gm_is_told(rules):
    outcome = play(attack(1, creature(hp=-1, flat_footed_ac=12)), rules)
    assert "hits AC 15" in str(outcome["steps"])
    assert "Helpless, but its Dexterity is unknown" in warnings(outcome)


@pytest.mark.parametrize(
    ("rules", "names", "expected"),
    [
        ("srd35", ["pinned"], (6, 10)),
        ("pf1", ["pinned"], (11, 15)),
        ("srd35", ["prone"], (14, 22)),
        ("srd35", ["prone", "paralysed"], (6, 14)),
        ("srd35", ["stunned", "haste"], (13, 13)),
        ("srd35", ["flat-footed"], (15, 15)),
        ("srd35", ["entangled"], (16, 16)),
        ("srd35", ["grappled"], (15, 15)),
        ("pf1", ["grappled"], (16, 16)),
        ("modern", ["blinded"], (11, 11)),
        ("modern", ["haste"], (20, 20)),
        ("srd35", ["haste", "Haste", "fighting defensively"], (21, 21)),
    ],
)
def test_conditions_change_armour_class_as_the_book_says(rules, names, expected):
    fight = Fight(rules, mira=NIMBLE)
    for name in names:
        fight.effect("mira", name)
    assert melee_and_ranged(fight) == expected


@pytest.mark.parametrize("rules", ["srd35", "pf1"])
def test_mage_armor_and_shield_stop_only_an_incorporeal_touch(rules):
    fight = Fight(rules, mira={"ac": 12, "touch_ac": 12})
    for name in ("mage armour", "shield"):
        fight.effect("mira", name)
    assert fight.armour_class("mira", against="touch") == 12
    wraith = {"id": "wraith", "subtypes": ["incorporeal"]}
    touch = attack(1, {"id": "mira"}, attacker=wraith, against="touch")
    assert "AC 20" in str(fight.send(touch)["steps"])


def test_the_gm_is_told_that_worn_armour_is_hidden_in_the_total():
    assert "doesn't stack with any armour" in warnings(
        Fight(mira=NIMBLE).effect("mira", "mage armor")
    )


@pytest.mark.parametrize(
    ("rules", "names", "expected"),
    [
        ("srd35", ["bless", "inspire courage", "prayer", "haste"], (3, 2)),
        ("pf1", ["bless", "inspire courage", "prayer", "haste"], (4, 2)),
        ("srd35", ["shaken", "frightened"], (-2, 0)),
        ("srd35", ["shaken", "sickened", "prone"], (-8, -2)),
        ("srd35", ["fatigued", "exhausted"], (-3, -3)),
        ("pf1", ["rage"], (2, 2)),
    ],
)
def test_bonuses_and_penalties_to_an_attack_stack_as_the_book_says(rules, names, expected):
    fight = Fight(rules, koth={"hit_dice": 4}, ogre={"ac": 5})
    for name in names:
        fight.effect("koth", name)
    assert fight.bonuses("koth", "ogre") == expected


@pytest.mark.parametrize(
    ("rules", "kind", "amount", "total"),
    [
        *(("srd35", "circumstance", 2, 4), ("srd35", "morale", 2, 2), ("srd35", "untyped", 2, 4)),
        *(("srd35", "morale", -2, -2), ("modern", "morale", -2, -4)),
    ],
)
def test_two_of_one_type_from_different_sources(rules, kind, amount, total):
    fight = Fight(rules, koth={}, ogre={"ac": 5})
    for name in ("Torchlight", "Good footing"):
        fight.effect("koth", name, modifiers=[{"to": "attack", "amount": amount, "type": kind}])
    assert fight.bonuses("koth", "ogre") == (total, 0)


def test_an_effects_own_modifier_takes_the_place_of_the_packs():
    fight = Fight(koth={}, ogre={})
    better = [{"to": "attack", "amount": 3, "type": "morale"}]
    fight.effect("koth", "inspire courage", modifiers=better)
    assert fight.bonuses("koth", "ogre") == (3, 1)


def test_a_critical_multiplies_a_bonus_to_damage_and_a_spell_gets_none():
    fight = Fight(koth={}, ogre={})
    fight.effect("koth", "prayer")
    assert fight.bonuses("koth", "ogre", overrides={"verdict": "critical"}) == (1, 12)
    assert fight.bonuses("koth", "ogre", source="spell") == (1, 0)


def test_effects_count_for_every_save():
    fight = Fight(mira={"ref": 3})
    fight.effect("mira", "shaken")
    burnt = fight.send(fireball(10, {"id": "mira"}, rolls=[13]))
    assert burnt["result"]["saving_throw"]["saved"] is False
    assert not fight.hit("mira", 50, rolled={"attack": 15, "save": 11})["result"]["massive"][
        "saved"
    ]


def test_the_blind_and_the_invisible_bring_a_miss_chance():
    fight = Fight(koth={}, mira=NIMBLE)
    fight.effect("mira", "invisible")
    assert not fight.hit("mira", rolled={"attack": 15, "miss": 50})["result"]["hit"]
    fight.effect("koth", "invisible")
    assert fight.armour_class("mira") == 15


@pytest.mark.parametrize("names", [["stunned"], ["frightened", "shaken"]])
def test_an_attack_by_one_who_cannot_act_is_held(names):
    fight = Fight(approval="pc_death", koth={}, ogre={})
    for name in names:
        fight.effect("koth", name)
    assert [hold["kind"] for hold in fight.hit("ogre")["event"]["holds"]] == ["cannot_act"]


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"conditions": ["stunned", "haste", "something of its own"]}, (18, 18)),
        ({"conditions": ["prone"]}, (14, 22)),
        ({"conditions": ["helpless"]}, (14, 18)),
        ({"conditions": ["helpless", "pinned"], "hp": -1}, (14, 18)),
        ({"hp": -1}, (14, 18)),
    ],
)
def test_totals_gain_only_what_depends_on_the_kind_of_attack(keys, expected):
    assert melee_and_ranged(Fight(mira=NIMBLE | {"totals": True} | keys)) == expected


@pytest.mark.parametrize("totals", [True, False])
def test_a_condition_that_is_listed_and_sent_counts_once(totals):
    fight = Fight(mira=NIMBLE | {"totals": totals, "conditions": ["prone", "Haste"]})
    for name in ("prone", "haste"):
        fight.effect("mira", name)
    assert fight.armour_class("mira") == 14 + (not totals)


def test_an_attackers_totals_have_its_conditions_already():
    koth = {"id": "koth", "conditions": ["shaken", "prone"]}
    totals = [play(attack(attacker=koth | {"totals": it})) for it in (True, False)]
    assert [each["result"]["attack_total"] for each in totals] == [25, 19]


def test_a_condition_that_the_pack_does_not_know_is_named():
    assert "knows no condition slowed" in warnings(play(attack(1, creature(conditions=["slowed"]))))


@pytest.mark.parametrize(("rules", "damage"), [("srd35", 6), ("modern", 3), ("pf1", 9)])
def test_two_handed_power_attack(rules, damage):
    keys = {"weapon": {"name": "greatsword", "grip": "two_handed"}}
    fight = Fight(rules, ogre={})
    assert fight.bonuses("koth", "ogre", overrides={"power_attack": 3}, **keys) == (-3, damage)


@pytest.mark.parametrize(("rules", "damage"), [("srd35", 0), ("pf1", 6)])
def test_power_attack_with_a_light_weapon(rules, damage):
    keys = {"name": "Dagger", "overrides": {"power_attack": 3}}
    assert Fight(rules, ogre={}).bonuses("koth", "ogre", **keys) == (-3, damage)


def test_a_house_pack_changes_one_effect_and_adds_another(tmp_path):
    (tmp_path / "ours.toml").write_text(
        """
        extends = "pf1"
        [effects.Bless]
        modifiers = [{ to = "attack", amount = 2, type = "morale" }]
        [effects."War cry"]
        modifiers = [{ to = "damage", amount = 3 }]
        rounds = 2
        """
    )
    fight = Fight(tmp_path / "ours.toml", koth={}, ogre={})
    for name in ("blessed", "war-cry"):
        fight.effect("koth", name)
    assert (fight.bonuses("koth", "ogre"), fight.effects("koth")) == (
        *((2, 3), ["Bless", "War cry (2 rounds)"]),
    )
    assert house_rules(fight.hit("ogre")) == ["modifiers"] * 2


def test_an_option_changes_an_effect_too():
    fight = Fight(koth={}, ogre={})
    fight.send(message("set", options={"effects.bless.modifiers": [{"to": "attack", "amount": 5}]}))
    fight.effect("koth", "bless")
    assert fight.bonuses("koth", "ogre") == (5, 0)


def test_a_rage_adds_half_as_much_again_in_two_hands():
    fight = Fight(koth={"hit_dice": 4}, ogre={})
    fight.effect("koth", "rage")
    assert fight.bonuses("koth", "ogre", weapon={"name": "greataxe", "grip": "two_handed"}) == (
        2,
        3,
    )


def test_an_effects_heading_with_nothing_under_it_changes_nothing(tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "pf1"\n[effects.bless]\n')
    fight = Fight(tmp_path / "ours.toml", koth={}, ogre={})
    fight.effect("koth", "bless")
    assert fight.bonuses("koth", "ogre") == (1, 0)
