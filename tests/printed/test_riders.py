"""Riders that change hit points, from a line and from the rest of a block."""

import pytest

from tests.support.messages import after, attack, card, creature, message
from tests.support.tables import new_table, play, scripted
from vtt_bridge.errors import InvalidError
from vtt_bridge.odds.forecast import forecast, read_blow
from vtt_bridge.odds.left_out import left_out
from vtt_bridge.packs.loading import load_pack
from vtt_bridge.printed.creatures import read_creatures
from vtt_bridge.printed.lines import largest_rolls

DAMAGE, DRAIN, LEVELS = "Constitution damage", "Constitution drain", "negative levels"
LAYOUTS = (
    "Bite +5 (1d6 plus {})",
    "+5 melee (1d6 plus {}, bite)",
    "Incorporeal touch +5 ({})",
    "Rend (1d6 plus {})",
)
MIRA = creature("mira", role="pc", hp=50, max_hp=50, hit_dice=6, touch_ac=10)


def inflicted(line):
    return [
        (each["name"], each.get("amount"), each.get("saving_throw", {}).get("dc"))
        for each in largest_rolls(line)[0].get("inflicts", ())
    ]


def block(melee, special="-", prose=""):
    [reading] = read_creatures(
        "Bog Shade\nSize/Type: Medium Undead\nHit Dice: 4d12 (26 hp)\nArmor Class: 15\n"
        f"Full Attack: {melee}\nSpecial Attacks: {special}\nAdvancement: -\n\n{prose}"
    )
    return reading


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("rider", "expected"),
    [
        ("1d6 Con drain", (DRAIN, "1d6", None)),
        ("1d6 Constitution drain, DC 14", (DRAIN, "1d6", 14)),
        ("1d4 Con damage (Fort DC 14 negates)", (DAMAGE, "1d4", 14)),
        ("1 point of Constitution damage", (DAMAGE, "1", None)),
        ("1 Con", (DAMAGE, "1", None)),
        ("2 bleed", ("bleed", "2", None)),
        ("bleed 1d6", ("bleed", "1d6", None)),
        ("bleed (1d6)", ("bleed", "1d6", None)),
        ("energy drain", (LEVELS, None, None)),
        ("energy drain (2 levels)", (LEVELS, "2", None)),
        ("energy drain (2 levels, DC 18)", (LEVELS, "2", None)),
        ("energy drain, Fort DC 18 to remove", (LEVELS, None, None)),
        ("1 negative level", (LEVELS, "1", None)),
        ("two negative levels, Fort DC 18 negates", (LEVELS, "2", 18)),
    ],
)
def test_a_rider_that_changes_hit_points_is_inflicted(layout, rider, expected):
    [keys] = largest_rolls(layout.format(rider))
    assert inflicted(layout.format(rider)) == [expected]
    assert keys["inflicts"][0]["riders"] == keys["riders"]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "rider",
    [
        *("bleed", "1 Con bleed", "wounding", "1d6 Str", "1d4 Wisdom drain", "1d4 Con*"),
        *("poison (DC 14, 1d6 Con)", "poison (1d2 Str and 1d2 Con)", "attach, 1d4 Con"),
        *("2 bleed on a critical", "2 bleed, on a critical", "2 bleed (if flanking)"),
        *("2 bleed, 3 rounds", "1 Con, every round", "1d4 Con, see text"),
        *("1d4 Con, DC 14, see text", "1d4 Con, Fortitude save", "1d4 Con, Fort DC 14 half"),
        *("2 bleed, DC 15", "1d4 Con and 1d4 Str, DC 15", "1d4 Con plus 1d6 fire, DC 14"),
    ],
)
def test_a_rider_that_leaves_a_doubt_is_left_to_the_gm(layout, rider):
    assert inflicted(layout.format(rider)) == []
    assert largest_rolls(layout.format(rider))[0]["riders"]


def test_a_poisons_save_is_not_the_bleedings():
    outcome = play(attack(line="Sting +9 (4 plus 2 bleed and poison, Fort DC 14 negates)"))
    assert "Not applied: poison; Fort DC 14 negates" in card(outcome, "gm")
    assert inflicted("Sting +9 (4 plus 2 bleed and poison, DC 14)") == [("bleed", "2", None)]


def test_a_wounding_weapon_does_what_its_line_spells_out():
    assert inflicted("+1 wounding dagger +9 (1d4+1)") == []
    assert inflicted("+1 wounding dagger +9 (1d4+1 plus 1 bleed)") == [("wounding", "1", None)]
    assert inflicted("+1 wounding dagger +9 (1d4+1 plus 1 Con)") == [(DAMAGE, "1", None)]


def test_the_wounds_of_a_wounding_weapon_add_up():
    table, line = new_table("pf1"), "+1 wounding dagger +9 (4 plus 1 bleed)"
    first = table.receive(attack(target=MIRA, line=line))
    table.receive(attack(target={"id": "mira"}, line=line))
    assert "Not applied" not in card(first, "gm")
    assert after(table.receive(message("turn", target={"id": "mira"}))) == 50 - 4 - 4 - 2


def test_a_drain_needs_no_damage_or_attack_roll_but_a_poison_is_no_line():
    event = message("damage", target=MIRA, line="Blood drain (1d4 Con)")
    assert after(play(event, dice=scripted(2))) == 44
    with pytest.raises(InvalidError):
        largest_rolls("Poison (1d6 Con, DC 14)")


TOUCHED = (
    "Constitution Drain (Su): Those hit by its touch must succeed on a DC 14 Fortitude save or take"
    " 1d6 points of Constitution drain.\n"
)
SLAMMED = "Energy Drain (Su): Those hit by its slam gain two negative levels. The DC is 15.\n"


@pytest.mark.parametrize(
    ("riders", "special", "prose", "whole"),
    [
        ("grab and bleed", "bleed (1d6)", "", "grab and 1d6 bleed"),
        ("bleed", "bleed 2, pounce", "", "2 bleed"),
        ("bleed 5", "bleed (1d6)", "", "bleed 5"),
        ("bleed", "bleed (1 Con drain)", "", "bleed"),
        ("energy drain", "energy drain (1 level, DC 18)", "", "energy drain (1 level)"),
        ("energy drain", "Energy drain", SLAMMED, "energy drain (2 levels)"),
        ("energy drain", "Energy drain", SLAMMED + SLAMMED.replace("two", "one"), "energy drain"),
        ("1d6 Con drain", "Constitution drain", TOUCHED, "1d6 Con drain, Fortitude DC 14 negates"),
        ("1d6 Con drain, DC 20", "Constitution drain", TOUCHED, "1d6 Con drain, DC 20"),
        ("1d8 Con drain", "Constitution drain", TOUCHED, "1d8 Con drain, see text"),
    ],
)
def test_a_block_completes_its_riders(riders, special, prose, whole):
    keys, unread = block(f"Slam +5 melee (1d4 plus {riders})", special, prose)
    assert (keys["attacks"], unread) == ([f"Slam +5 melee (1d4 plus {whole})"], [])


def test_blood_drain_is_a_line_of_its_own_and_a_drain_that_no_line_has_is_named():
    prose = "Blood Drain (Ex): It takes 1d4 points of Constitution drain from one that it pins."
    keys, unread = block("Slam +5 melee (1d4)", "Blood drain, energy drain", prose)
    assert keys["attacks"][1:] == ["Blood drain (1d4 Constitution drain)"]
    assert unread == ["Bog Shade: “energy drain” could not be made into an attack."]


@pytest.mark.parametrize(("save", "hp"), [(8, 50 - 1 - 12), (9, 50 - 1)])
def test_a_pasted_wraiths_touch_drains_one_who_fails_the_save(save, hp):
    [line] = block("Touch +5 melee (1 plus 1d6 Con drain)", prose=TOUCHED).keys["attacks"]
    event = attack(target=MIRA, line=line, rolled={"attack": 15, "saving_throw": save})
    outcome = play(event, dice=scripted(4))
    assert after(outcome) == hp
    assert "Not applied" not in card(outcome, "gm")


def test_a_pasted_spectres_touch_takes_two_levels():
    [line] = block("Touch +5 melee (1 plus energy drain)", prose=SLAMMED).keys["attacks"]
    assert after(play(attack(target=MIRA, line=line))) == 50 - 1 - 10


def test_the_odds_leave_out_what_a_hit_inflicts_and_say_so():
    pack, plain = load_pack("srd35"), {"target": MIRA, "line": "Slam +5 (1d6)"}
    by_line = read_blow(plain | {"line": "Slam +5 (1d6 plus 1d6 Con drain, DC 14)"})
    by_key = read_blow(plain | {"inflicts": [{"name": "energy drain"}]})
    assert forecast(by_line, pack) == forecast(by_key, pack) == forecast(read_blow(plain), pack)
    assert left_out(by_line, [pack]) == "The odds leave out: 1d6 Con drain; DC 14."
    assert left_out(by_key, [pack]) == "The odds leave out: Negative levels."
