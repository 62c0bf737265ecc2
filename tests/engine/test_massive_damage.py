import pytest

from tests.support.messages import after, attack, card, creature, house_rules
from tests.support.shared import as_creature, stat_blocks
from tests.support.tables import new_table, play, refusal

FAILS = {"attack": 15, "save": 1}


@pytest.mark.parametrize(("con", "hp"), [(8, -11), (18, -18)])
def test_koth_on_pathfinder_kills_at_the_lower_of_the_two_death_points(con, hp):
    outcome = play(attack(60, creature(hp=100, max_hp=100, con=con), rolled=FAILS), "koth", "pf1")
    assert (after(outcome), after(outcome, "state")) == (hp, "dead")


def test_koth_on_pathfinder_has_pathfinders_immunities():
    blow = attack(target=creature(type="undead"), rolled={"attack": 20, "confirm": 15})
    assert play(blow, "koth", "pf1")["result"]["critical"]
    assert not play(blow, "koth")["result"]["critical"]


def test_koth_on_modern_keeps_moderns_exemptions():
    blow = attack(60, creature(type="plant"), rolled=FAILS)
    assert play(blow, "koth", "modern")["result"]["massive"] is None


@pytest.mark.parametrize("book", ["srd35", "pf1"])
def test_alternity_on_any_book_drops_an_ordinary_to_minus_one(book):
    assert after(play(attack(15, rolled=FAILS), "alternity", book)) == -1


def test_the_snipers_override_lowers_the_threshold_and_keeps_the_packs_dc_and_result():
    blow = attack(35, rolled=FAILS, overrides={"massive_damage": "constitution"})
    assert play(blow, "koth")["result"]["massive"] == {"threshold": 14, "dc": 15, "saved": False}
    assert after(play(blow, "srd35"), "state") == "dead"


def test_the_snipers_override_never_raises_a_threshold():
    giant = creature(role="villain", con=60)
    blow = attack(50, giant, rolled=FAILS, overrides={"massive_damage": "constitution"})
    assert play(blow, "alternity")["result"]["massive"]["threshold"] == 50


def test_the_gm_can_skip_the_save_or_decide_it():
    assert play(attack(60, overrides={"massive_damage": "skip"}))["result"]["massive"] is None
    assert after(play(attack(60, creature(fort=None), overrides={"save": "fail"}))) == -10


def test_a_failed_save_takes_the_temporary_hit_points_too():
    outcome = play(attack(45, creature(temp_hp=60), rolled=FAILS), "koth")
    assert (after(outcome), after(outcome, "temp_hp")) == (-1, 0)


def test_a_missing_fortitude_is_refused_only_when_a_save_is_forced():
    table = new_table()
    assert after(table.receive(attack(49, creature(fort=None)))) == 151
    assert "Fortitude (fort) is needed" in refusal(table, attack(50, creature(fort=None)))


def test_no_constitution_is_not_the_same_as_an_unknown_one():
    unknown = {"id": "t", "hp": 90, "max_hp": 90, "ac": 10, "fort": 0}
    assert play(attack(30, unknown | {"con": None}), "modern")["result"]["massive"] is None
    assert "Constitution (con) is needed" in refusal(new_table("modern"), attack(30, unknown))


@pytest.mark.parametrize(
    ("rules", "blow", "marked"),
    [
        ("koth", attack(39), []),
        ("koth", attack(40, rolled=FAILS), ["massive_damage.threshold"]),
        ("koth", attack(55, creature(size="huge")), ["massive_damage.threshold"]),
        ("koth", attack(55, source="spell"), ["massive_damage.threshold"]),
        ("koth", attack(50, rolled=FAILS), ["massive_damage.dc", "massive_damage.failure"]),
        ("koth", attack(55, creature(size="large"), rolled={"attack": 15, "save": 20}), []),
        ("alternity", attack(20, rolled=FAILS), []),
        ("alternity", attack(20, creature(role="pc")), ["massive_damage.threshold"]),
        ("alternity", attack(20, {"id": "t", "role": "pc", "hp": 50, "max_hp": 50, "ac": 9}), []),
    ],
)
def test_the_card_marks_only_where_the_house_differs_from_the_book(rules, blow, marked):
    outcome = play(blow, rules)
    assert house_rules(outcome) == marked
    assert card(outcome, "gm").count("★") == len(marked)


def test_the_thresholds_of_published_modern_creatures_agree():
    table, differing = new_table("modern"), {}
    for block in stat_blocks("modern"):
        printed, con = block["parsed"]["mas"], block["parsed"]["con"]
        # The data lists no feats, so each 3 over Constitution is read as Improved Damage Threshold.
        feats = max(printed - con, 0) // 3 if printed and con else 0
        target = as_creature(block) | {"hp": 999, "max_hp": 999, "dr": [], "threshold_feats": feats}
        blow = attack(500, target, overrides={"verdict": "hit", "save": "pass"})
        massive = table.receive(blow)["result"]["massive"]
        if (massive and massive["threshold"]) != printed:
            differing[block["name"]] = (printed, massive and massive["threshold"])

    # Its stat block lists "immunities" and prints no threshold; a sheet would say `massive_damage`.
    doppelgangers = [name for name in differing if name.endswith("Star Doppelganger")]
    assert [differing.pop(name)[0] for name in doppelgangers] == [None] * 5
    # No number of feats gives these printed thresholds from the Constitution printed beside them.
    assert differing == {
        "Gnome Smart Hero 3/Shadowjack 3": (12, 14),
        "Black Feather: Female Elf; Tough 2/Fast 3/Charismatic 3/Wildlord 6": (10, 12),
        "Murdergaunt (whistling fiend)": (17, 16),
        "Zeikune Smart Hero 2": (13, 12),
    }
