"""What follows from a weapon's name and from its wielder. Every die shows its highest face."""

import pytest

from tests.support.messages import attack, card, creature, message
from tests.support.tables import new_table, play


def hit(line, rules="srd35", attacker=None, rolled=None, **target):
    event = attack(line=line, target=creature(touch_ac=10, **target))
    event["attacker"] |= attacker or {}
    event["rolled"] |= rolled or {}
    return play(event, rules, dice=lambda sides: sides)


def damage_of(*arguments, **keys):
    return hit(*arguments, **keys)["result"]["damage"]


@pytest.mark.parametrize(
    ("line", "sheet", "dealt"),
    [
        ("Great hammer +20 (1d12+7/x3)", {}, 20),
        ("Bite +9 (1d12+7)", {}, 20),
        ("Bite +9 (1d12+7)", {"attacks": ["Bite +9 (1d12+7) and 2 claws +4 (1d4+2)"]}, 19),
        ("Longsword +9 (1d12+7)", {}, 19),
        ("Longsword, two-handed +9 (1d12+7)", {}, 20),
        ("Longsword +9 (1d12+7, two-handed)", {}, 20),
        ("Shortsword +9 (1d12+2, off hand)", {}, 15),
        ("Lance +9 (1d12+5)", {}, 17),
        ("Longbow +9 (1d12+7)", {}, 19),
    ],
)
def test_koths_rounding_follows_the_grip(line, sheet, dealt):
    assert damage_of(line, "koth", {"strength": 21} | sheet) == dealt


def test_the_gms_card_says_what_was_inferred():
    outcome = hit("+1 flaming great hammer +20 (1d12+7/x3)", "koth", {"strength": 21})
    for said in ("two-handed weapon", "deals bludgeoning damage", "Flaming adds 1d6 fire"):
        assert said in card(outcome, "gm")
        assert said not in card(outcome, "all")


def test_a_sheets_levels_correct_a_printed_bonus():
    table = new_table("alternity", dice=lambda sides: 1)
    sheet = {"name": "Cop", "max_hp": 9, "levels": {"average": 3}, "base_attack": 0}
    [cop] = table.receive(message("add", creature=sheet))["event"]["creatures"]
    outcome = table.receive(attack(line="+0 ranged (2d6, Glock 17)", attacker={"id": cop}))
    assert outcome["result"]["attack_total"] == 15 + 2


def test_a_ray_is_a_spell_and_forces_no_save_under_koth():
    assert hit("Scorching ray +7 ranged touch (60 fire)", "koth")["result"]["massive"] is None
    assert hit("Longbow +7 ranged (60)", "koth")["result"]["massive"]


@pytest.mark.parametrize(
    ("rules", "line", "wielder", "dr", "is_bypassed"),
    [
        ("srd35", "Heavy mace +9 (1d8+2)", {}, "5/bludgeoning", True),
        ("srd35", "Longsword +9 (1d8+2)", {}, "5/bludgeoning", False),
        ("srd35", "Longsword +1 +9 (1d8+2)", {}, "5/magic", True),
        ("srd35", "Silver dragon bite +9 (1d8+2)", {}, "5/silver", False),
        ("srd35", "Morningstar +9 (1d8+2)", {}, "5/piercing", True),
        ("srd35", "Claw +9 (1d8+2)", {}, "5/bludgeoning", False),
        ("pf1", "Claw +9 (1d8+2)", {}, "5/bludgeoning", True),
        ("modern", "+9 melee (1d8+2, bite)", {}, "5/slashing", False),
        ("modern", "+9 ranged (1d8+2, Glock 17)", {}, "5/ballistic", True),
        ("srd35", "Mithral longsword +9 (1d8+2)", {}, "5/silver", False),
        ("pf1", "Mithral longsword +9 (1d8+2)", {}, "5/silver", True),
        ("srd35", "Bite +9 (1d8+2)", {"dr": ["5/magic"]}, "5/magic", True),
        ("srd35", "Longsword +9 (1d8+2)", {"dr": ["5/magic"]}, "5/magic", False),
        ("srd35", "Bite +9 (1d8+2)", {"dr": ["5/silver"]}, "5/silver", False),
        ("modern", "Bite +9 (1d8+2)", {"dr": ["5/silver"]}, "5/silver", True),
        ("srd35", "Longsword +9 (1d8+2)", {"subtypes": ["evil"]}, "5/evil", True),
        ("srd35", "Longsword +9 (1d8+2)", {"alignment": "CE"}, "5/evil", False),
    ],
)
def test_what_gets_past_damage_reduction(rules, line, wielder, dr, is_bypassed):
    assert damage_of(line, rules, wielder, dr=[dr]) == (10 if is_bypassed else 5)


@pytest.mark.parametrize(
    ("line", "target", "dealt"),
    [
        ("Greatsword +9 (2d6+10 plus 2d6 holy)", {"alignment": "CE"}, 34),
        ("Greatsword +9 (2d6+10 plus 2d6 holy)", {"alignment": "LG"}, 22),
        ("+1 holy greatsword +9 (2d6+10)", {"subtypes": ["evil"]}, 34),
        ("+1 holy greatsword +9 (2d6+10 plus 2d6 holy)", {"alignment": "NE"}, 34),
        ("+1 flaming sword +9 (1d8)", {}, 14),
        ("+1 flaming sword +9 (1d8 plus 1d6 fire)", {}, 14),
        ("+1 flaming sword +9 (1d8)", {"immunities": ["fire"]}, 8),
        ("+1 flaming sword +9 (1d8+1d6)", {}, 14),
        ("Shock lizard bite +9 (1d8)", {}, 8),
        ("+1 undead bane mace +9 (1d8+1)", {"type": "undead"}, 23),
        ("+1 undead bane mace +9 (1d8+1)", {"type": "giant"}, 9),
        ("Bite +9 (1d8 plus 4d6 electricity, 4d6 fire, and grab)", {}, 56),
    ],
)
def test_a_qualitys_dice_count_once_and_only_against_its_foe(line, target, dealt):
    assert damage_of(line, **target) == dealt


def test_printed_holy_dice_count_when_the_targets_alignment_is_unknown_and_the_gm_is_told():
    outcome = hit("Greatsword +9 (2d6+10 plus 2d6 holy)")
    assert outcome["result"]["damage"] == 34
    assert "evil" in card(outcome, "gm")


def test_a_burst_goes_off_even_against_one_that_takes_no_critical():
    line, rolled = "+1 flaming burst greataxe +9 (1d12/x3)", {"attack": 20, "confirm": 20}
    assert damage_of(line, rolled=rolled, type="construct") == 12 + 6 + 20


@pytest.mark.parametrize(
    ("line", "target", "kind"),
    [
        ("8d6 fire, Reflex half", {}, "allows"),
        ("Cure light wounds +5 touch (1d8+5)", {"touch_ac": 10}, "allows"),
        ("Bite +9 (1d8)", {"regeneration": {"amount": 5}}, "special"),
        ("Magic missile (5d4+5 force)", {"spell_resistance": 18}, "special"),
        ("Bite +9 (1d8)", {"spell_resistance": 18}, None),
    ],
)
def test_a_save_regeneration_or_spell_resistance_holds_a_hit(line, target, kind):
    table = new_table(dice=lambda sides: 1, approval="pc_death")
    holds = table.receive(attack(line=line, target=creature(**target)))["event"]["holds"]
    assert [hold["kind"] for hold in holds] == [kind] * bool(kind)
