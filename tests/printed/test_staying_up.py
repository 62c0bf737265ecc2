"""Regeneration, ferocity and Diehard, as blocks print them."""

import pytest

from tests.support.messages import after, attack, message
from tests.support.tables import new_table
from vtt_bridge.printed.creatures import read_creatures


def block(rows, prose=""):
    [reading] = read_creatures(
        "Bog Hulk\nSize/Type: Large Giant\nHit Dice: 6d8+36 (63 hp)\nArmor Class: 16\n"
        f"{rows}\nAbilities: Str 23, Dex 14, Con 23\nAdvancement: -\n\n{prose}"
    )
    return reading.keys


def regenerating(sentences):
    return block("Special Qualities: Regeneration 5", f"Regeneration (Ex): {sentences}")


TAKES = "A bog hulk takes normal damage from"
GOOD_SPELLS = "from spells or effects with the good descriptor."


@pytest.mark.parametrize(
    ("sentences", "ways"),
    [
        ("Fire and acid deal normal damage to a bog hulk. Its limbs regrow.", ["fire", "acid"]),
        ("Bludgeoning weapons and acid deal normal damage to it.", ["bludgeoning", "acid"]),
        (f"{TAKES} cold iron weapons, cold, and fire.", ["cold iron", "cold", "fire"]),
        (f"{TAKES} good-aligned weapons.", ["good and weapon"]),
        (f"{TAKES} good-aligned weapons and {GOOD_SPELLS}", ["good"]),
        (
            f"{TAKES} good-aligned silvered weapons, and {GOOD_SPELLS}",
            ["good and silver", "good and spell"],
        ),
        ("No form of attack deals lethal damage to the bog hulk.", []),
    ],
)
def test_a_description_says_what_gets_past_regeneration(sentences, ways):
    assert regenerating(sentences)["regeneration"] == {"amount": 5, "except": ways}


@pytest.mark.parametrize(
    "sentences",
    [
        "Its limbs regrow.",
        f"{TAKES} fire and from weapons forged at midnight.",
        f"{TAKES} good and silver weapons.",
        f"{TAKES} fire, and double damage from cold.",
        f"{TAKES} fire. A young one also takes normal damage from acid.",
        "Fire deals normal damage to it in sunlight.",
        "Fire does not deal normal damage to it.",
    ],
)
def test_a_description_that_leaves_a_doubt_leaves_it_unknown(sentences):
    assert regenerating(sentences)["regeneration"] == {"amount": 5}


def test_a_pasted_troll_shrugs_off_a_sword_and_burns_with_no_question_asked():
    hulk = regenerating("Fire and acid deal normal damage to it.") | {"id": "hulk"}
    table = new_table(approval="pc_death")
    cut = table.receive(attack(20, hulk))
    burnt = table.receive(message("damage", target={"id": "hulk"}, line="Torch (6 fire)"))
    assert (after(cut), after(cut, "nonlethal"), after(burnt)) == (63, 20, 57)


@pytest.mark.parametrize(
    ("rows", "flags"),
    [
        ("Special Attacks: Ferocity", {"fights_on", "ferocity"}),
        ("Defensive Abilities ferocity", {"fights_on", "ferocity"}),
        ("Feats: Diehard", {"fights_on"}),
        ("Talents: Remain conscious", {"fights_on"}),
        ("Special Attacks: Ferocity\nFeats: Diehard", {"fights_on"}),
        ("Special Qualities: Diehard, ferocity", {"fights_on"}),
        ("Defensive Abilities orc ferocity", set()),
    ],
)
def test_ferocity_fights_on_but_goes_on_dying_unless_it_has_diehard(rows, flags):
    assert block(rows).keys() & {"fights_on", "ferocity"} == flags
