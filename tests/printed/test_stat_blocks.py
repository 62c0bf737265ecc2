import csv
import io
import textwrap

import pytest

from tests.printed.blocks import FIEND, HERO_LAB, MODERN, PATHFINDER, ROW, SRD35
from tests.support.tables import new_table, query
from vtt_bridge.printed.creatures import read_creatures, text_of
from vtt_bridge.printed.lines import routines

BOOKS = {"Pathfinder": PATHFINDER, "3.5": SRD35, "d20 Modern": MODERN, "Hero Lab": HERO_LAB}


def wrapped(text, width):
    return "\n".join(textwrap.fill(line.replace("\t", " "), width) for line in text.split("\n"))


def numbers(reading):
    return {key: value for key, value in reading.keys.items() if key not in ("attacks", "features")}


def read_one(text):
    [reading] = read_creatures(text)
    return reading


@pytest.mark.parametrize("book", BOOKS)
def test_a_block_reads_the_same_wherever_its_lines_break(book):
    whole = read_one(BOOKS[book])
    assert (numbers(whole), whole.unread) == (FIEND, [])
    for width in range(30, 70):
        assert read_one(wrapped(BOOKS[book], width)) == whole, width


@pytest.mark.parametrize(
    "pasted",
    [
        PATHFINDER.replace("\n", " "),
        PATHFINDER.replace("\n", "\r\n\r\n"),
        PATHFINDER.replace("Marsh Fiend CR", "MARSH FIEND\nCR").replace("fl", "ﬂ"),
        PATHFINDER.replace("electricity", "elec-\ntricity").replace("flat-", "f lat- "),
        PATHFINDER.replace("\nAC", "\n**AC**").replace("DEFENSE", "### DEFENSE"),
        PATHFINDER.replace(" ", "\N{NO-BREAK SPACE}").replace("claws", "cl\N{SOFT HYPHEN}aws"),
    ],
    ids=["one line", "double spaced", "ligatures", "hyphenated", "Markdown", "odd spaces"],
)
def test_the_marks_of_a_source_change_nothing(pasted):
    assert read_one(pasted) == read_one(PATHFINDER)


@pytest.mark.parametrize("book", BOOKS)
def test_a_creature_keeps_its_attacks_and_its_rend(book):
    first, *_, rend = (
        routines(line)[0]["attacks"] for line in read_one(BOOKS[book]).keys["attacks"]
    )
    assert [(roll["bonus"], roll["threat"]) for roll in first] == [(11, 19), (11, 19)]
    assert [(roll["type"], roll["damage"][0]["formula"]) for roll in rend] == [("damage", "2d6+6")]


def test_several_at_once_keep_apart():
    described = PATHFINDER.replace(
        "\nInit", "\n" + 5 * "It drips with mud, and reeks of the deep marsh.\n" + "Init"
    )
    readings = read_creatures(
        "\n".join([*BOOKS.values(), described, "Imp: AC 20, hp 13\nRat AC 14 hp 1"])
    )
    assert [numbers(each) for each in readings] == [
        *5 * [FIEND],
        {"name": "Imp", "ac": 20, "hp": 13, "max_hp": 13},
        {"name": "Rat", "ac": 14, "hp": 1, "max_hp": 1},
    ]


@pytest.mark.parametrize("name", ["Iron Gear Golem", "Large Elemental", "Tactics Officer"])
@pytest.mark.parametrize("block", [PATHFINDER.partition("SPECIAL")[0], MODERN.split("\n\n")[1]])
def test_a_name_may_have_a_labels_words(name, block):
    readings = read_creatures(2 * block.replace("Marsh Fiend", name))
    assert [numbers(each) for each in readings] == 2 * [FIEND | {"name": name}]


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        ("Orc: AC 13, hp 5", "Skeleton: DR 5/-, AC 15, hp 6", "Skeleton"),
        ("Orc: AC 13, hp 5", "Sgt. Krag: Fort +6, AC 16, hp 29", "Sgt. Krag"),
        ("Orc: AC 13, hp 5", "Krag - AC 16, hp 29", "Krag"),
        ("Orc: AC 13", "Wolf: hp 13, DR 5/silver", "Wolf"),
        ("Orc\nAC 13\nhp 5\nEvasion", "\nOoze\nRegeneration 5\nAC 16\nhp 63", "Ooze"),
        ("Orc\nAC 13\nhp 5", "Giant\nAC 16\nhp 63", "Giant"),
    ],
)
def test_a_gms_own_notes_keep_apart(first, second, name):
    assert read_creatures(f"{first}\n{second}") == [read_one(first), read_one(second)]
    assert read_one(second).keys["name"] == name


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("hp -3/40", {"hp": -3, "max_hp": 40}),
        ("hp 12 (max 40)", {"hp": 12, "max_hp": 40}),
        ("29hp (3 HD)", {"hp": 29, "max_hp": 29, "hit_dice": 3}),
        ("hp 4d8+12", {"hit_dice": 4, "hp_formula": "4d8+12"}),
        ("hp 9 ((2d6)+2)", {"hp": 9, "max_hp": 9, "hit_dice": 2, "hp_formula": "2d6+2"}),
        ("hp 9 (fast healing 2)", {"hp": 9, "max_hp": 9, "fast_healing": 2}),
        ("Imp, CR 1, undead, hp 9", {"name": "Imp", "type": "undead", "hp": 9, "max_hp": 9}),
        (
            'Name,Armor Class,Size,Type,Immunities\nImp,9,T,undead,"cold; fire"',
            {"name": "Imp", "ac": 9, "size": "tiny", "type": "undead"}
            | {"immunities": ["cold", "fire"]},
        ),
    ],
)
def test_a_gms_own_way_of_writing_it(text, keys):
    assert read_one(text) == (keys, [])


@pytest.mark.parametrize(
    ("text", "bonuses"),
    [
        ("AC 21 (+1 Dex, +8 +2 mithral chain shirt, +2 heavy shield)", (8, 2, 0)),
        ("Defense 15, touch 12 (+2 class, +1 leather jacket, +2 natural)", (1, 0, 2)),
        ("AC 19, touch 10 (+9 natural)(+2 deflection vs. evil)", (0, 0, 9)),
        ("AC 18, touch 14 (+4 armor, +4 shimmer)", (4, 0, 0)),
        ("AC 18, touch 10 (+4 armor, +4 shimmer)", (None, None, None)),
        ("AC 18 (+4 armor)", (4, None, None)),
        ("AC 12, touch 12", (0, 0, 0)),
        ("AC 16, touch 8", (None, None, None)),
        ("AC 12; SQ natural armor +2 while it rages", (None, None, None)),
        ("Armour bonus 4; shield bonus +1; Natural armour 2", (4, 1, 2)),
    ],
)
def test_a_bonus_to_armour_class_is_read_only_where_it_is_sure(text, bonuses):
    keys = read_one(text).keys
    assert (keys.get("armour"), keys.get("shield"), keys.get("natural_armour")) == bonuses


def test_features_are_its_feats_and_the_armour_that_it_wears():
    text = (
        "AC 18 (+5 breastplate, +3 Dex)\nFeats DodgeB, Skill Focus (Heal, Ride)M, and Imp. Trip.\n"
        "Gear wand of mage armor, +1 breastplate (worn), amulet of natural armor +1, buckler"
    )
    feats = ["Dodge", "Skill Focus (Heal, Ride)", "Improved Trip"]
    assert read_one(text).keys["features"] == ["+1 breastplate", *feats]


SIDE_BY_SIDE = """\
\tNewt\tNewt Chief, 2nd-Level Rogue
\tSmall Humanoid (Aquatic)\tSmall Humanoid (Aquatic)
Hit Dice:\t1/2 d8 (2 hp)\t2d6+2 (9 hp)
Armor Class:\t12, touch 11, flat-footed 12\t15, touch 13, flat-footed 13
Base Attack/Grapple:\t+0/–4\t+1/–3
Special Qualities:\tFerocity
Saves: Fort +2, Ref +0, Will +0\tFort +1, Ref +5, Will +0\t
"""


def test_a_table_of_several_columns_gives_a_creature_for_each():
    newt, chief = (each.keys for each in read_creatures(SIDE_BY_SIDE))
    assert (newt["name"], newt["hp"], newt["ac"], newt["hp_formula"]) == ("Newt", 2, 12, "1d8/2")
    assert (chief["hp"], chief["ref"], chief["levels"]) == (9, 5, {"average": 2})
    assert newt["fights_on"] is chief["fights_on"] is True


def test_columns_that_do_not_line_up_are_named_and_not_guessed():
    flattened = read_one(SIDE_BY_SIDE.replace("\t", " "))
    assert flattened.keys is None
    assert "side by side" in flattened.unread[0]
    for each in read_creatures(SIDE_BY_SIDE.replace("Ferocity", "DR 5/-\tDR 10/-\tDR 15/-")):
        assert "dr" not in each.keys
        assert "“special qualities” has no cell for each creature" in each.unread[0]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Defensive Abilities amorphous", {"immunities": ["critical", "precision"]}),
        ("DR 10/cold iron, 5/-", {"dr": ["10/cold iron", "5/-"]}),
        ("DR 15/adamantine and law", {"dr": ["15/adamantine and lawful"]}),
        ("DR 10/cold-iron", {"dr": ["10/cold iron"]}),
        ("DR 10/silver or\ngood", {"dr": ["10/silver or good"]}),
        ("Resist\nfire 10", {"resistances": {"fire": 10}}),
        ("acid, cold and fire resistance 5", {"resistances": {"acid": 5, "cold": 5, "fire": 5}}),
        ("light fortification", {"fortification": 25}),
        ("Gear +1 moderate fortification plate\nCMB +3", {"fortification": 50}),
        ("immune to lightning", {"immunities": ["electricity"]}),
        ("Immune undead traits, fire", {"immunities": ["fire"], "subtypes": ["undead"]}),
        ("Undead (Incorporeal)", {"type": "undead", "subtypes": ["incorporeal"]}),
        ("Weaknesses vulnerable to fire and sonic", {"vulnerabilities": ["fire", "sonic"]}),
        ("SQ fire subtype", {"immunities": ["fire"], "vulnerabilities": ["cold"]}),
        ("fast healing 3, improved evasion", {"fast_healing": 3, "evasion": "improved"}),
        ("Talents (Fast Hero): Evasion, uncanny dodge 1.", {"evasion": "evasion"}),
        ("Speed 50, immune to cold", {"immunities": ["cold"]}),
        ("AC 9\nUndead\nEvasion", {"ac": 9, "type": "undead", "evasion": "evasion"}),
        ("AC 9\nGreatclub +8 (2d8+7)", {"ac": 9, "attacks": ["Greatclub +8 (2d8+7)"]}),
        (
            "AC 9 (touch 8, 50% miss chance)",
            {"ac": 9, "touch_ac": 8, "special": ["50% miss chance"]},
        ),
        ("Def 15, saves +3/+2/-1, Con 0", {"ac": 15, "fort": 3, "ref": 2, "will": -1, "con": None}),
        ("immune fire; cold; poison", {"immunities": ["fire", "cold"]}),
        ("SA rend (2 claws +8, 1d6+7)", {"attacks": ["Rend (1d6+7)"]}),
        (
            "Melee bite +5 (1d6) and\nMelee 2 claws +3 each (1d4)",
            {"attacks": ["bite +5 (1d6) and 2 claws +3 each (1d4)"]},
        ),
        (
            "Atk +8 melee (1d4, dagger); SA sneak attack +2d6",
            {"attacks": ["+8 melee (1d4, dagger)", "+8 melee (1d4 plus 2d6 sneak attack, dagger)"]},
        ),
        ("hardness 5", {"special": ["hardness 5"]}),
        ("Con —; Mas —", {"con": None}),
        ("Con 14; Mas 20", {"con": 14, "threshold_feats": 2}),
        ("Con 14; Mas —", {"con": 14, "immunities": ["massive_damage"]}),
        (
            "Feats: Improved Damage Threshold (×2)",
            {"threshold_feats": 2, "features": ["Improved Damage Threshold (x2)"]},
        ),
        ("death touch 1/day; Languages Common, Giant", {}),
        ("Falchion +4 (2d4+4)", {"attacks": ["Falchion +4 (2d4+4)"]}),
        ("Ranged dagger +3 (1d4)", {"attacks": ["Ranged dagger +3 (1d4)"]}),
        ("Special Attacks rake (2 claws +7, 1d4+3)", {"attacks": ["2 rakes +7 (1d4+3)"]}),
        (
            "Melee sap +4 (1d6); Special Attacks sneak attack +2d6",
            {"attacks": ["sap +4 (1d6)", "sap +4 (1d6 plus 2d6 sneak attack)"]},
        ),
        (
            "Special Attacks: Breath weapon\nBreath Weapon (Su): A cone, every 1d4 rounds, damage"
            " 2d6 fire, Reflex DC 13 half.",
            {"attacks": ["Breath weapon (2d6 fire, Reflex DC 13 half)"]},
        ),
    ],
)
def test_one_line_of_a_few_numbers(text, keys):
    assert read_one(f"hp 1,200; {text}") == ({"hp": 1200, "max_hp": 1200} | keys, [])


@pytest.mark.parametrize("text", ["undead", "Diehard", "vulnerable to fire", "cold resistance 10"])
def test_a_line_need_not_begin_with_a_number_nor_have_one(text):
    assert read_one(f"{text}; hp 5").keys == read_one(text).keys | {"hp": 5, "max_hp": 5}


@pytest.mark.parametrize(
    ("text", "named", "is_held"),
    [
        ("DR 10/adamantine (130 points)", "130 points", True),
        ("DR 5", "DR 5", True),
        ("Immune fire (120 points)", "120 points", True),
        ("Immune fire cold", "fire cold", True),
        ("Immune weapon damage", "weapon damage", True),
        ("Immune nonmagical weapons", "nonmagical weapons", True),
        ("Immune fier", "fier", False),
        ("no crits", "no crits", False),
        ("SQ summoned creatures gain DR 2/good", "summoned creatures", False),
        ("greatclub +8, 2d8+7", "2d8+7", False),
        ("Str 8/12", "8/12", False),
        ("Resist fire", "fire", True),
        ("Resist most things", "most things", False),
        ("Defensive Abilities orc ferocity", "orc ferocity", False),
        ("Weaknesses slowed by electricity, cold", "“cold”", False),
        ("SQ immunities", "immunities", False),
        ("regeneration 5 (sunlight)", "sunlight", True),
        ("AC 16; AC 18", "both 16 and 18", False),
        ("Melee bite +4 (1d)", "bite +4 (1d)", False),
        ("Special Attacks breath weapon", "breath weapon", False),
        ("Large outsider (fire)", "no immunity to fire", False),
        ("Con 14; Mas 15", "Mas 15", False),
        ("AC 1.200", "AC was not understood", False),
        ("Fort 1-", "Fortitude was not understood", False),
        ("AC 9999999", "AC is left out", False),
    ],
)
def test_what_is_not_understood_is_named(text, named, is_held):
    keys, unread = read_one(f"Imp: hp 9; {text}")
    assert any(said.startswith("Imp: ") and named in said for said in unread), unread
    assert bool(keys.keys() & {"special", "regeneration"}) == is_held
    assert "attacks" not in keys
    assert "dr" not in keys or is_held


@pytest.mark.parametrize(
    ("header", "rest", "levels"),
    [
        ("Guard CR 4\nHuman fighter 2/rogue (thug) 3", "5d8; BAB +4", {"good": 2, "average": 3}),
        ("Cop (Strong Ordinary 1/Smart Ordinary 2): CR 2;", "3d8; BAB +2", {"good": 1, "poor": 2}),
        ("Ogre, 4th-Level Barbarian", "4d8 plus 4d12; BAB +7", {"good": 4, "average": 4}),
        ("Ash\nFemale elf kineticist 4", "4d8; BAB +3", {"average": 4}),
        ("Krag, orc Ftr2/Rog3", "5d8; BAB +4", {"good": 2, "average": 3}),
        ("Orc 2", "2d8; BAB +1", None),
    ],
)
def test_levels_are_those_that_its_base_attack_comes_from(header, rest, levels):
    keys, unread = read_one(f"{header}\nMedium humanoid; HD {rest}; AC 12")
    assert (keys.get("levels"), unread) == (levels, [])


def test_levels_that_do_not_add_up_are_left_out():
    keys, [said] = read_one("Guard CR 4\nHuman fighter 5\nMedium humanoid; HD 5d10; BAB +3")
    assert "levels" not in keys
    assert "do not add up" in said


@pytest.mark.parametrize(
    ("separator", "encoding", "ending", "title"),
    [
        (",", "utf-8", "\n", ""),
        (";", "cp1252", "\r\n", "My monsters;;\r\n\r\n"),
        ("\t", "utf-16", "\r", ""),
        (",", "utf-8-sig", "\r\n", "sep=,\r\n"),
    ],
)
def test_a_spreadsheet_however_it_is_saved(separator, encoding, ending, title):
    file = io.StringIO(newline="")
    writer = csv.writer(file, delimiter=separator, lineterminator="\r\n")
    writer.writerows([ROW, ROW.values(), [], (ROW | {"Name": "Bête CR 2"}).values()])
    data = (title + file.getvalue().replace("\r\n", ending)).encode(encoding)
    first, second = read_creatures(text_of(data))
    assert (numbers(first), first.unread) == (FIEND, [])
    assert second.keys == first.keys | {"name": "Bête CR 2"}


def test_a_spreadsheets_decimals_and_total_are_passed_over():
    [(keys, _)] = read_creatures("Name,HP,SR\nImp,13.0,12.00\nTotal,13,12")
    assert keys == {"name": "Imp", "hp": 13, "max_hp": 13, "spell_resistance": 12}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("CR,AC,HP,Fort,Ref\n1,13,5,3,0", "no column called Name"),
        ('Name,AC,HP\nOrc,13,5\n"Imp,20,13\nRat,14,1', "out of place in creature 2"),
        ("Name,AC,HP\nOrc,13, 10,5", "'Orc' has more cells than the header"),
        ("Name,AC,HP\nOrc,,", "'Orc' has no numbers"),
    ],
)
def test_a_faulty_spreadsheet_gives_no_wrong_creature_and_says_why(text, said):
    answer = query(new_table(), "stat_block", text=text)
    assert not answer.get("creatures")
    assert said in (answer.get("message") or answer["unread"][0])


def test_the_query_answers_with_creatures_and_says_when_there_is_none():
    table = new_table()
    answer = query(table, "stat_block", text="Imp: hp 9; DR 5")
    assert [each["name"] for each in answer["creatures"]] == ["Imp"]
    assert answer["unread_each"] == [answer["unread"]] != [[]]
    answer = query(table, "stat_block", text="Three imps come round the corner.")
    assert (answer["creatures"], answer["unread"][0][:23]) == ([], "No stat block was found")
    assert "100000" in query(table, "stat_block", text="a" * 100_001)["message"].replace(",", "")
