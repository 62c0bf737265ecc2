"""A creature's keys, on the cards that tell of traits and of hand edits."""

import pytest

from tests.support.messages import attack, card, command, creature, message, observe
from tests.support.tables import new_table

IT = {"id": "ogre"}
BITES = [f"bite +{bonus} (1d6 plus {'very ' * 150}slow poison)" for bonus in range(100)]


@pytest.mark.parametrize(
    ("key", "value", "words", "default"),
    [
        ("ref", -1, "Reflex -1", "none"),
        ("dex", 14, "Dexterity 14", "none"),
        ("hp_formula", "4d8+8", "hit dice 4d8+8", "none"),
        ("alignment", "chaotic evil", "alignment chaotic evil", "none"),
        ("evasion", "improved", "evasion improved", "none"),
        ("spell_resistance", 17, "spell resistance 17", "0"),
        ("fortification", 25, "fortification 25%", "0%"),
        ("fights_on", True, "fights on yes", "no"),
        ("resistances", {"cold": 5, "fire": 10}, "resistances cold 5, fire 10", "none"),
        ("immunities", ["massive_damage"], "immunities massive damage", "none"),
        ("levels", {"good": 1, "poor": 2}, "levels 1 good, 2 poor", "none"),
        ("regeneration", {"amount": 5}, "regeneration 5", "none"),
        ("regeneration", {"amount": 5, "except": ["acid"]}, "regeneration 5 (except acid)", "none"),
        ("name", "big_one", "name big_one", "ogre"),
    ],
)
def test_each_key_is_told_in_a_gms_words(key, value, words, default):
    table = new_table()
    table.receive(observe(creature()))
    edit = table.receive(observe(IT, changes={key: value}))
    assert f"\n{words} → {default}\n" in card(table.receive(command("undo", edit)), "gm")
    traits = table.receive(message("set", creature="ogre", traits={key: value}))
    assert card(traits, "gm").endswith(f"Your changes to ogre: {words}")
    assert f"ogre: {words}\n" in card(table.receive(attack(1, IT)), "gm")


def test_a_change_of_attacks_tells_only_of_those_that_changed():
    table = new_table()
    table.receive(observe(creature(attacks=[*BITES[:99], "claw +3 (1d4)"])))
    edit = table.receive(observe(IT, changes={"attacks": [*BITES[:99], "claw +5 (1d4)"]}))
    words = "\nattacks now with “claw +3 (1d4)”, and now without “claw +5 (1d4)”\n"
    assert words in card(table.receive(command("undo", edit)), "gm")


def test_long_lists_do_not_flood_a_card():
    table, keys = new_table(), {"attacks": BITES, "subtypes": [f"kind {n}" for n in range(100)]}
    table.receive(observe(creature()))
    undone = table.receive(command("undo", table.receive(observe(IT, changes=keys))))
    traits = table.receive(message("set", creature="ogre", traits=keys))
    for text in (card(each, "gm") for each in (undone, traits, table.receive(attack(1, IT)))):
        assert " and 97 more" in text
        assert len(text) < 600
