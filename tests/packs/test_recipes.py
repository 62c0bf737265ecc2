"""Each recipe of the manual: a blow, and what it comes to with the recipe and without."""

import tomllib

import pytest
from jsonschema import Draft7Validator

from tests.support.messages import attack, card, creature
from tests.support.own_fight import RECIPES
from tests.support.tables import play, scripted
from vtt_bridge.packs.handout import handout
from vtt_bridge.packs.loading import load_pack
from vtt_bridge.packs.reference import json_schema

FAILS = {"attack": 15, "save": 1}
CRITS = {"attack": 20, "confirm": 15, "save": 20}
SWORD = [{"formula": "1d8+4", "total": 7, "crit_total": 13}]
TWO_HANDED = [{"total": 10, "crit_total": 20, "strength": 1.5}]
FLAMING = [{"total": 36}, {"type": "fire", "total": 6}]


def fails(total, **target):
    return attack(total, creature(**target), rolled=FAILS)


def levelled(**levels):
    return {"attacker": {"id": "a", "base_attack": 0, "levels": levels}}


def strong(score):
    return {"attacker": {"id": "a", "strength": score}, "damage": TWO_HANDED}


SNIPED = {"overrides": {"massive_damage": "constitution"}}
UNCONFIRMED = {"attack": 20, "confirm": 1}

# The blow, the figure to look at, and its value with the recipe and under the pack that it extends.
EXPECTED = {
    "No confirmation": (attack(rolled=UNCONFIRMED), "critical", True, False),
    "Maximised dice": (attack(damage=SWORD, rolled=CRITS), "damage", 24, 13),
    "Multiply the dice only": (attack(damage=SWORD, rolled=CRITS), "damage", 9, 13),
    "Death at minus Constitution": (attack(23, creature(hp=10)), "state", "dying", "dead"),
    "Another death point": (attack(26, creature(hp=10)), "state", "dying", "dead"),
    "Different rules for PCs, villains and ordinaries": (fails(50, role="pc"), "hp", -1, -10),
    "With Koth's massive damage": (fails(40) | levelled(average=3), "attack_total", 27, 25),
    "With Alternity's massive damage": (fails(45), "threshold", 14, 40),
    "Threshold by size": (fails(90, size="colossal"), "threshold", 90, 50),
    "Threshold from Constitution": (fails(14), "threshold", 14, None),
    "A threshold of 10": (fails(10), "threshold", 10, None),
    "Constitution plus level in d20 Modern": (fails(20, hit_dice=5), "threshold", 19, 14),
    "Threshold from Hit Dice": (fails(55, hit_dice=15), "threshold", 55, 50),
    "Constitution and Hit Dice": (fails(20, hit_dice=3), "threshold", 20, None),
    "Size and Hit Dice": (fails(40, hit_dice=5, size="large"), "threshold", 40, None),
    "A rising DC": (fails(70), "dc", 19, 15),
    "A failed save leaves you dying": (fails(50), "hp", -8, -10),
    "A failed save leaves you at -1d10": (fails(50), "hp", -4, -10),
    "d20 Modern by its creature chapter": (fails(14, hp=14), "hp", -1, 0),
    "Pathfinder without massive damage": (fails(100), "hp", 100, -14),
    "A natural 20 always threatens": (attack(bonus=-9, rolled=UNCONFIRMED), "threat", True, False),
    "Exactly half kills": (fails(100), "state", "dead", "dying"),
    "Fine and Diminutive have thresholds of their own": (
        fails(20, size="fine"),
        "threshold",
        5,
        20,
    ),
    "Spells and falls count": (fails(40) | {"source": "spell"}, "threshold", 40, None),
    "A flaming sword's fire doesn't count": (fails(0) | {"damage": FLAMING}, "threshold", None, 40),
    "Temporary hit points are part of the maximum": (fails(102, temp_hp=4), "hp", -1, -11),
    "Nothing is exempt": (fails(40, type="undead"), "state", "dead", "up"),
    "A kill always leaves -11": (fails(110, con=18), "hp", -11, -18),
    "Grip scales a penalty": (attack(**strong(6)), "damage", 9, 10),
    "Rounding comes after the multiplier": (attack(**strong(21), rolled=CRITS), "damage", 21, 22),
    "Mixed levels all use the best progression": (
        attack(**levelled(good=4, average=1)),
        *("attack_total", 30, 29),
    ),
    "The table goes on past level 20": (attack(**levelled(good=21)), "attack_total", 46, 25),
    "The feat raises the 50": (fails(53, role="pc", threshold_feats=1), "threshold", 53, 50),
    "Any attack on the flat-footed is a sniper's": (
        fails(15, role="pc", flat_footed_ac=9) | {"against": "flat_footed"},
        *("threshold", 14, None),
    ),
    "The sniper's threshold applies even if it is higher": (
        fails(55, role="pc", con=60) | SNIPED,
        *("threshold", None, 50),
    ),
    "Fists need 50 against heroes too": (
        fails(20, role="pc")
        | {"nonlethal": True, "rolled": {"attack": 15, "save": 1, "unconscious_for": 3}},
        *("state", "up", "unconscious"),
    ),
}
TABLES = "Critical and fumble tables"
OF_KEYS = [name for name, text in RECIPES.items() if name != TABLES and "[[rule]]" not in text]


@pytest.fixture
def recipe(tmp_path):
    def write(name):
        (tmp_path / "recipe.toml").write_text(RECIPES[name], encoding="utf-8")
        return str(tmp_path / "recipe.toml")

    return write


def figure(outcome, key):
    vitals = outcome["updates"][0]["after"] if outcome["updates"] else {"state": "up"}
    return (outcome["result"] | (outcome["result"]["massive"] or {}) | vitals).get(key)


@pytest.mark.parametrize("name", OF_KEYS)
def test_the_recipe_changes_what_it_says(recipe, name):
    blow, key, with_it, without_it = EXPECTED[name]
    keys = tomllib.loads(RECIPES[name])
    outcome = play(blow, recipe(name), dice=scripted(4))
    assert figure(outcome, key) == with_it
    assert figure(play(blow, keys["extends"], keys.get("book")), key) == without_it


@pytest.mark.parametrize(
    ("blow", "face", "entry"),
    [
        (attack(rolled=CRITS), 96, "Critical table, 96 on d100: Loses a hand"),
        (attack(damage=SWORD, rolled=CRITS), 2, "Critical table, 2 on d2: Knocked prone"),
        (attack(rolled={"attack": 1}), 3, "Fumble table, 3 on d3: Hits a friend"),
    ],
)
def test_the_gms_tables_are_rolled_on_by_damage_type(recipe, blow, face, entry):
    outcome = play(blow, recipe(TABLES), dice=scripted(face))
    assert entry in card(outcome, "gm")
    assert entry in card(outcome, "all")


@pytest.fixture(scope="module")
def validator():
    Draft7Validator.check_schema(json_schema())
    return Draft7Validator(json_schema())


@pytest.mark.parametrize("name", RECIPES)
def test_the_recipe_fits_the_schema_and_shows_in_the_handout(recipe, validator, name):
    keys = tomllib.loads(RECIPES[name])
    validator.validate(keys)
    plain = list(handout(load_pack(keys["extends"], keys.get("book"))))
    assert list(handout(load_pack(recipe(name))))[2:] != plain[2:]
