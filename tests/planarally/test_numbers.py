"""Giving tokens their numbers, and reading them back."""

import re

import pytest

from tests.planarally.people import shape
from tests.support.shared import stat_blocks
from vtt_bridge.errors import InvalidError
from vtt_bridge.planarally.sheet import SheetError, sheet_of, with_data
from vtt_bridge.planarally.stat_line import read_stat_line, unread_defences
from vtt_bridge.planarally.tokens import Token

FIEND = {"hp": "61", "ac": "21", "touch_ac": "9", "flat_footed_ac": "20", "fort": "8"}
FIEND |= {"con": "17", "size": "large", "type": "outsider", "subtypes": "evil", "hit_dice": "8"}
FIEND |= {"dr": "5/silver or good", "immunities": "fire", "resistances": "acid 10, cold 10"}


def sheet(data, effects=(), **keys):
    token = shape("Ogre", 30, data, **keys)
    return sheet_of(
        Token(shape=token, badge="", is_hidden=False, has_a_player=False, effects=effects)
    )


async def test_a_stat_line_makes_a_bare_token_ready(evening):
    gm = evening.gm
    troll = await gm.add("Troll", layer="dm")
    assert (
        await gm.ask("!check")
        == "Troll (hidden) lacks HP, AC, Fort, Con, Size, Type.  \nReady: Koth (PC), Ogre."
    )
    reply = await gm.ask("!stats Troll: hp 36; AC 16; regeneration 5")
    assert reply.endswith("It still lacks: Fort, Con, Size, Type.")
    await gm.set_hp(await gm.look_at(troll), 30)
    reply = await gm.ask("!stats Troll\nType: Large giant; hp 69; AC 17; Fort –1; Con —; DR/iron 5")
    assert "before: Special defences.  \nNot read, so add by hand if it matters: DR" in reply
    assert await gm.ask("!check") == "Ready: Koth (PC), Ogre, Troll (hidden)."

    seen = await evening.sheet(troll)
    assert (await gm.hp(troll), seen["ac"], seen["fort"]) == (63, 17, -1)
    assert (seen["max_hp"], seen["con"], seen["special"]) == (69, None, ["regeneration 5"])


@pytest.mark.parametrize(
    "line",
    [
        "Large Outsider (Evil)\nHit Dice:\t8d8+25 (61 hp)\n"
        "Armor Class:\t21 (–1 size, +12 natural), touch 9, flat-footed 20\n"
        "Attack: Claw +9 melee touch (1d6 plus 1d4 Con)\n"
        "Special Qualities: Damage reduction 5/silver or good, immunity to poison and fire,"
        " resistance to acid 10 and cold 10, spell resistance 17\n"
        "Saves: Fort +8, Ref +6\nAbilities: Str 19, Con 17, Int 6",
        "Fiend: CR 7; Large outsider (evil); HD 8d8+25; hp 61; Mas 17; Defense 21, touch 9, flat-"
        " footed 20; SQ DR 5/silver or good, fire immunity, acid and cold resistance 10;"
        " SV Fort +8, Ref +6; Str 19, Con 17.",
        "LE Large outsider (evil)\nDEFENSE\nAC 21, touch 9, flat-footed 20\nhp 61 (8d10+17)\n"
        "Fort +8, Ref +6\nDR 5/silver or good; Immune fire, poison; Resist acid 10, cold 10\n"
        "Space 10 ft.\nStr 19, Dex 12, Con 17",
    ],
    ids=["3.5", "d20 Modern", "Pathfinder"],
)
def test_each_books_layout_gives_the_same_numbers(line):
    assert read_stat_line(line) == FIEND


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("AC 16 or AC 18", "both 16 and 18"),
        ("DR 5; hp 9", "past DR 5"),
        ("hp 20/29", "just the maximum"),
    ],
)
def test_a_line_that_could_mean_two_things_is_refused(line, complaint):
    with pytest.raises(InvalidError, match=complaint):
        read_stat_line(line)


@pytest.mark.parametrize(
    ("line", "stats", "unread"),
    [
        ("hp 1,200; Languages Common, Giant", {"hp": "1200"}, []),
        ("AC 15; death touch 1/day", {"ac": "15"}, []),
        (
            "Immunities: fire/cold; fire resist 10",
            {"immunities": "fire, cold", "resistances": "fire 10"},
            [],
        ),
        (
            "immune to piercing weapons; Weakness fire",
            {"immunities": "piercing", "vulnerabilities": "fire"},
            [],
        ),
        ("Immune fire cold, crits; regen 5", {}, ["fire", "cold", "crit", "regeneration"]),
    ],
)
def test_a_loose_line_is_read_or_its_unread_defences_are_named(line, stats, unread):
    assert (read_stat_line(line), unread_defences(line)) == (stats, unread)


@pytest.mark.parametrize(
    ("game", "of_two_forms"),
    [("srd35", ["Ghaele"]), ("modern", ["Elohim", "Elohim Charismatic Hero 4"])],
)
def test_published_stat_blocks_give_their_numbers(game, of_two_forms):
    headings = {"hit_dice": "Hit Dice", "armor_class": "Armor Class", "defense": "Defense"}
    parts = ("size_type", *headings, "attack", "special_qualities", "saves", "abilities")
    refused = []
    for block in stat_blocks(game):
        printed = block["parsed"] | ({} if block.get("saves") else {"fort": None})
        lines = [f"{headings.get(part, part)}: {block[part]}" for part in parts if block.get(part)]
        lines += [f"hp {printed['hp']}"] if game == "modern" else []
        try:
            stats = read_stat_line("\n".join(lines))
        except InvalidError:
            refused.append(block["name"])
            continue
        for key in ("hp", "ac", "fort", "con", "size", "type", "dr"):
            if printed[key] is not None:
                assert stats.get(key) == re.sub("[–—]", "-", str(printed[key])), block["name"]
        read = with_data({"id": "it"}, {key: text for key, text in stats.items() if key != "hp"})
        assert ("swarm" in read.get("subtypes", ())) == ("Swarm" in block["name"])
    assert refused == of_two_forms


def test_custom_data_is_read_as_people_type_it():
    typed = {"armor class": " 16", "FORT": "+6", "Con ": "—", "Touch-AC": 8.0, "Notes": "smelly"}
    typed |= {"Resist": "Fire 10 and cold 5", "DR": "5/–; 10/silver and good", "Immune": ""}
    found = sheet(typed | {"Good levels": 3})
    assert [found[key] for key in ("ac", "fort", "con", "touch_ac")] == [16, 6, None, 8]
    assert (found["resistances"], found["levels"]) == ({"Fire": 10, "cold": 5}, {"good": 3})
    assert found["dr"] == ["5/-", "10/silver and good"]


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ({"AC": 16, "Defense": 14}, "its AC is both '14' and '16'"),
        ({"AC": 16.5}, "AC: expected a whole number"),
        ({"Size": "larg"}, "Size: 'larg' is not a size; did you mean 'large'"),
    ],
)
def test_a_faulty_number_is_named_as_the_token_has_it(data, complaint):
    with pytest.raises(SheetError, match=complaint):
        sheet(data)


def test_only_a_state_that_the_numbers_cannot_tell_is_read_from_the_token():
    assert sheet({}, is_defeated=True)["state"] == "dead"
    assert sheet({}, ("unconscious",))["state"] == "unconscious"
    assert sheet({}, ("stable", "dying", "staggered"))["state"] is None
