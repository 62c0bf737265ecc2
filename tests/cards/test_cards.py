import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.messages import attack, card, creature, heal
from tests.support.tables import play


def test_the_gms_card_shows_the_working():
    blow = attack(57, creature(name="Ogre", dr=["5/-"]), rolled={"attack": 15, "save": 6})
    assert card(play(blow, "koth"), "gm").splitlines() == [
        "koth → Ogre — Hit",
        "Attack 15 + 10 = 25 hits AC 15",
        "57 rolled, DR 5, 52 taken",
        "★ House rule: DC 16, not the book's 15",
        "Medium threshold 40, DC 16; failed with 11 (6 + 5)",
        "★ House rule: Failure means dying; by the book it kills",
        "Ogre: 200 → -1 hp, dying",
        "koth on srd35",
    ]


secrets = st.fixed_dictionaries(
    {
        "hp": st.integers(150, 400),
        "max_hp": st.just(400),
        "ac": st.integers(1, 29),
        "temp_hp": st.integers(0, 9),
        "size": st.sampled_from(["tiny", "medium", "colossal"]),
        "role": st.sampled_from(["ordinary", "villain"]),
        "type": st.sampled_from(["giant", "undead"]),
        "dr": st.sampled_from([[], ["5/-"], ["100/-"]]),
        "immunities": st.sampled_from([[], ["fire"], ["precision"]]),
        "special": st.sampled_from([[], ["regeneration 5"]]),
    }
)


@given(secrets, st.sampled_from(["koth", "alternity", "pf1"]))
def test_the_players_card_is_the_same_whatever_a_monsters_numbers_are(secret_numbers, rules):
    parts = [{"total": 41}, {"type": "fire", "total": 6}, {"precision": True, "total": 9}]
    rolled = {"attack": 19, "confirm": 1, "save": 20}
    blow = attack(target=creature(**secret_numbers), damage=parts, threat=19, rolled=rolled)
    assert card(play(blow, rules), "all") == "koth → ogre — Hit\nAttack 29, 56 damage rolled"


FAILS = "Massive damage: ogre fails its Fortitude save"


@pytest.mark.parametrize(
    ("hp", "save", "lines"),
    [
        (79, 1, [FAILS, "ogre is dead"]),
        (200, 1, [FAILS, "ogre falls"]),
        (79, 20, []),
        (40, 20, ["ogre falls"]),
    ],
)
def test_players_are_told_that_a_monster_fell_to_massive_damage_and_of_no_other_save(
    hp, save, lines
):
    blow = attack(45, creature(hp=hp, max_hp=hp), rolled={"attack": 15, "save": save})
    assert card(play(blow, "koth"), "all").splitlines()[2:] == lines


def test_a_failed_save_that_changes_nothing_in_sight_stays_secret():
    blow = attack(45, creature(hp=40), rolled={"attack": 15, "save": 1})
    assert card(play(blow, "koth"), "all").splitlines()[2:] == ["ogre falls"]


def test_players_are_told_that_a_monster_was_knocked_out():
    punch = attack(20, nonlethal=True, rolled={"attack": 15, "save": 1, "unconscious_for": 3})
    assert card(play(punch, "modern"), "all").splitlines()[2:] == [
        "Nonlethal blow: ogre fails its Fortitude save",
        "ogre falls",
    ]


def test_healing_a_monster_does_not_show_how_hurt_it_was():
    assert card(play(heal(30, creature(hp=193))), "all") == "ogre — Healing\n30 healing"


def test_players_see_a_pcs_own_numbers():
    outcome = play(attack(12, creature("Mira", role="pc", dr=["2/-"])))
    assert "12 damage rolled, 10 taken\nMira: 200 → 190 hp" in card(outcome, "all")


def test_a_secret_roll_has_no_card_for_the_players():
    assert [card["audience"] for card in play(attack(secret=True))["cards"]] == ["gm"]


def test_names_stay_text():
    name = "<img src=x onerror=alert(1)>{{7*7}}\n\x1b[2J"
    outcome = play(attack(target=creature(name=name, role="pc"), name=name, riders=[name]))
    for audience in ("all", "gm"):
        assert "<img" not in card(outcome, audience, "html")
        assert "&lt;img src=x onerror=alert(1)&gt;{{7*7}}" in card(outcome, audience, "html")
        assert "{{7*7}}  [2J" in card(outcome, audience)
