import re

import pytest

from tests.support.messages import attack, card, creature, message
from tests.support.shared import stat_blocks
from tests.support.tables import new_table, play, refusal, scripted, seeded
from vtt_bridge.errors import InvalidError
from vtt_bridge.printed.lines import parse_line, routines
from vtt_bridge.protocol.reading import read_message


def summary(line):
    blow = read_message(attack(line=line))
    parts = " + ".join(f"{part.formula} {part.type} {part.on_crit}" for part in blow.damage)
    return blow.name, blow.bonus, blow.threat, blow.multiplier, parts


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "Greataxe +4 melee (1d12+4/19-20/x3 plus 1d6 fire)",
            ("Greataxe", 4, 19, 3, "1d12+4 untyped multiply + 1d6 fire once"),
        ),
        ("bite –1 melee (1d3–1/×3)", ("Bite", -1, 20, 3, "1d3-1 untyped multiply")),
        ("2 claws + 7 melee* (1d6+5*)", ("Claws", 7, 20, 2, "1d6+5 untyped multiply")),
        ("+11/+6 melee (1d4+2/ 19–20, knife)", ("Knife", 11, 19, 2, "1d4+2 untyped multiply")),
        ("+2 melee (1d3 nonlethal, fist)", ("Fist", 2, 20, 2, "1d3 nonlethal multiply")),
        ("Melee mwk rapier +8/+3 (1d6/18–20)", ("Mwk rapier", 8, 18, 2, "1d6 untyped multiply")),
        (
            "+1 longbow (+4 Str bonus) +11 ranged (1d8+5/x3)",
            ("+1 longbow (+4 Str bonus)", 11, 20, 3, "1d8+5 untyped multiply"),
        ),
        ("Sword +4 (1d8+3, 19-20/x3)", ("Sword", 4, 19, 3, "1d8+3 untyped multiply")),
        ("Touch +3 melee (1d6 Str)", ("Touch", 3, 20, 2, "")),
        ("Arms +4 melee (0)", ("Arms", 4, 20, 2, "")),
        ("Swarm (2d6 plus poison)", ("Swarm", None, 20, 2, "2d6 untyped multiply")),
        ("contract (whip) +20 (1d4+7)", ("Contract (whip)", 20, 20, 2, "1d4+7 untyped multiply")),
        ("tongue +9 (4d6; DC 17)", ("Tongue", 9, 20, 2, "4d6 untyped multiply")),
        ("Sword +5 (1d8+3; 19-20)", ("Sword", 5, 19, 2, "1d8+3 untyped multiply")),
        ("Sword +5 (1d8+3) (19-20/x3)", ("Sword", 5, 19, 3, "1d8+3 untyped multiply")),
        ("Axe +5 (1d8+3, crit x3)", ("Axe", 5, 20, 3, "1d8+3 untyped multiply")),
        ("Axe +8 ((two handed) 1d12+6/x3)", ("Axe", 8, 20, 3, "1d12+6 untyped multiply")),
        ("net +4", ("Net", 4, 20, 2, "")),
    ],
)
def test_a_printed_attack_is_read(line, expected):
    assert summary(line) == expected


@pytest.mark.parametrize(
    ("line", "against"),
    [
        ("incorporeal touch +6 (1d8)", "touch"),
        ("touch +11 (energy drain)", "touch"),
        ("bomb +6 (1d6+2 fire)", "touch"),
        ("net +4", "touch"),
        ("Shock +16 melee touch (2d8 electricity)", "touch"),
        ("+1 ghost touch longsword +8 (1d8+4)", "normal"),
        ("Dagger +3 (1d4) vs flat-footed", "flat_footed"),
    ],
)
def test_a_line_says_which_armour_class_it_meets(line, against):
    assert read_message(attack(line=line)).against == against


@pytest.mark.parametrize(
    ("line", "counts"),
    [
        ("2 flails +13/+13 (1d8)", [2]),
        ("2 flails +13/+8 (1d8)", [4]),
        ("3 magic missiles (1d4+1 force)", [3]),
        ("2 claws +7 (1d6) bite +2 (1d8)", [3]),
        *((f"{claws} +5 (1d4)", [2]) for claws in ("two claws", "claw x2", "2x claw", "claws (2)")),
        ("javelins (4) +5 (1d6)", [1]),
        ("2 claws +9 each (1d6+6)", [2]),
        ("Magic missile x3 (1d4+1)", [3]),
        ("100 claws +5 (1d4)", [100]),
        ("1d4 rays +6 (2d6)", [1, 2, 3, 4]),
        ("2 claws +7 (1d6) and bite +2 (1d8) or rock +5 (2d6)", [3, 1]),
        ("Slam +22 (2d6 plus 3d6 sonic or 3d6 cold)", [1, 1]),
    ],
)
def test_how_many_rolls_each_alternative_has(line, counts):
    assert [len(routine["attacks"]) for routine in routines(line)] == counts


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        *((line, ["damage"]) for line in ("damage 12", "Potion of inflict light wounds 1d8+1")),
        *(
            (line, ["heal"])
            for line in ("heal 2d8+3", "Lay on hands (3d6, 5/day)", "Mass heal 150")
        ),
        *((line, ["heal"]) for line in ("CLW 1d8+5", "Potion 1d8+1", "Regain 5 hp", "+5 hp")),
        ("Empowered cure light wounds 1d8+5", ["heal"]),
        ("Channel positive energy 3d6", ["heal", "damage"]),
    ],
)
def test_a_line_without_an_attack_roll_damages_or_heals(line, kinds):
    assert [routine["attacks"][0]["type"] for routine in routines(line)] == kinds


@pytest.mark.parametrize(
    ("line", "source", "damage"),
    [
        ("Nonlethal 12", "other", ["12 nonlethal"]),
        ("Sap +3 (1d6+9)", "weapon", ["1d6+9 nonlethal"]),
        ("Ray of enfeeblement +4 ranged touch (1d6+3)", "spell", []),
        ("Shocking grasp +7 melee touch (5d6)", "spell", ["5d6 electricity"]),
        ("Inflict light wounds +7 melee touch (1d8+5)", "spell", ["1d8+5 negative"]),
        ("Acid arrow +7 (2d4 acid)", "spell", ["2d4 acid"]),
        ("Disintegrate (22d6)", "spell", ["22d6 untyped"]),
        ("Alchemist's fire +3 (1d6)", "weapon", ["1d6 fire"]),
    ],
)
def test_a_name_says_what_kind_of_damage_it_is(line, source, damage):
    [[roll]] = (routine["attacks"] for routine in routines(line))
    assert roll.get("source", "weapon") == source
    assert [f"{part['formula']} {part['type']}" for part in roll["damage"]] == damage


def test_the_weapons_name_says_what_it_bypasses():
    blow = read_message(
        attack(line="+2 holy cold iron greatsword +9 melee (2d6)", properties=["x"])
    )
    assert set(blow.properties) == {"x", "+2", "good", "cold iron"}


def test_a_rider_is_named_to_the_gm_alone_and_deals_no_damage():
    outcome = play(attack(line="Bite +9 melee (1d4 plus 1d6 Str plus poison)"), dice=scripted(3))
    assert outcome["result"]["damage"] == 3
    assert "1d6 Str; poison" in card(outcome, "gm")
    assert "poison" not in card(outcome, "all")


def test_a_damage_event_takes_a_line_and_rolls_no_attack():
    event = message("damage", target=creature(), line="Claw +2 melee (1d4+1)")
    assert play(event, dice=scripted(4))["result"]["damage"] == 5


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("", "cannot read an empty line"),
        ("Bite +13 melee (1d8+5", "'(1d8+5' at character 16"),
        ("Bite +2 melee (1d8+3/3)", "'/3)' at character 21"),
        ("Bite +2 melee (1d)", "'1d)' at character 16"),
        ("Sword +4 (1d8+3+1d6 fire)", "which dice are fire?"),
        ("Longsword +7 1d8+3", "its damage in brackets"),
        ("Longsword +5 to hit, 1d8+3 damage", "its damage in brackets"),
        ("claw +5 x2 (1d4+2)", "its damage in brackets"),
        ("Powerful charge (gore +11, 2d6+6)", "its damage in brackets"),
        ("Longsword +5 (1d8+3) 19-20", "its damage in brackets"),
        ("Longsword +1, +9 (1d8+4)", "its damage in brackets"),
        ("Con damage 1d6", "no hit point damage"),
        ("Temporary hp 1d10+5", "no hit point damage"),
        ("-5", "its damage in brackets"),
        ("Cure light wounds (heals 1d8+5)", "this heals"),
        ("Bite +2 melee (999d6)", "at most 500 dice"),
        ("Slam +22 melee (2d6 plus 3d6 sonic or 3d6 cold)", "a choice of damage"),
        ("Claw +7 melee (1d6) and bite +2 melee (1d8)", "second attack begins at 'bite +2"),
    ],
)
def test_a_line_that_cannot_be_read_is_refused_saying_where(line, complaint):
    assert complaint in refusal(new_table(), attack(line=line))


MISPRINTED = {"Barghest", "Greater Barghest", "Earth Elemental, Greater", "Pixie"}
MISPRINTED |= {"Werewolf Lord, Human Form", "Thought Eater"}


@pytest.mark.parametrize(("game", "readable"), [("srd35", 871), ("modern", 566)])
def test_every_published_line_plays_or_is_refused_for_a_good_reason(game, readable):
    table, read = new_table(game, dice=seeded(1)), 0
    for block in stat_blocks(game):
        for line in filter(None, (block.get("attack"), block.get("full_attack"))):
            try:
                attacks = parse_line(line)
            except InvalidError as error:
                excused = line in ("—", "none") or "choice of damage" in str(error)
                if not excused and block["name"] not in MISPRINTED:
                    raise
                continue
            read += 1
            for printed in attacks:
                outcome = table.receive(attack(line=printed.text, target=creature(touch_ac=10)))
                bonus = re.search(r"([+-] ?\d+)[-+/_\d]* ?(melee|ranged|\(\d)", printed.text)
                total = bonus and 15 + int(bonus[1].replace(" ", ""))
                assert outcome["result"]["attack_total"] == total, line
    assert read == readable
