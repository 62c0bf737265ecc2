"""Reading a token's numbers."""

import pytest

from tests.planarally.people import shape
from vtt_bridge.engine.creature import FILLED_IN
from vtt_bridge.planarally.sheet import SheetError, name_of, sheet_of, texts_in, with_data
from vtt_bridge.planarally.tokens import Token
from vtt_bridge.printed.creatures import read_creatures


def sheet(data, effects=(), **keys):
    token = shape("Ogre", 30, data, **keys)
    return sheet_of(
        Token(shape=token, badge="", is_hidden=False, has_a_player=False, effects=effects)
    )


def test_custom_data_is_read_as_people_type_it():
    typed = {"armor class": " 16", "FORT": "+6", "Con ": "—", "Touch-AC": 8.0, "Notes": "smelly"}
    typed |= {"Resist": "Fire 10 and cold 5", "DR": "5/–; 10/silver and good", "Immune": ""}
    found = sheet(typed | {"Good levels": 3})
    assert [found[key] for key in ("ac", "fort", "con", "touch_ac")] == [16, 6, None, 8]
    assert (found["resistances"], found["levels"]) == ({"fire": 10, "cold": 5}, {"good": 3})
    assert found["dr"] == ["5/-", "10/silver and good"]


def test_a_sheet_that_an_earlier_release_kept_reads_the_same():
    kept = {"id": "it", "con": None, "fort": -1, "size": "large", "subtypes": ["evil", "swarm"]}
    kept |= {"dr": ["5/-", "15/+1", "10/silver or good", "5/jade"], "fortification": 25}
    kept |= {"immunities": ["poison", "sleep", "critical", "precision", "massive_damage"]}
    kept |= {"resistances": {"fire": 10, "psychic": 5}, "vulnerabilities": ["cold"]}
    kept |= {"special": ["regeneration 5", "hardness 8"], "fights_on": True, "levels": {"poor": 2}}
    assert with_data({"id": "it"}, texts_in(kept)) == kept


def test_armour_and_feats_go_to_custom_data_and_back():
    found = sheet(
        {"Armor bonus": "+4", "Shield bonus": 0, "Feats and armour": "Focus (a, b), hide"}
    )
    keys = {"armour": 4, "shield": 0, "features": ["Focus (a, b)", "hide"]}
    assert with_data({"id": "it"}, texts_in(found)) == {"id": "it"} | keys


@pytest.mark.parametrize("key", [*FILLED_IN, "hp"])
def test_stats_takes_a_missing_number_as_chat_asks_for_it(key):
    [(keys, unread)] = read_creatures(f"{name_of(key)} 7")
    assert (keys[key], unread) == (7, [])


def test_a_defence_is_not_both_a_key_and_a_special_one():
    found = sheet({"Special defences": "regeneration 5, SR 12, blur", "Regeneration": 5, "SR": 12})
    assert (found["regeneration"], found["special"]) == ({"amount": 5}, ["blur"])


async def test_a_macro_or_a_note_of_a_keys_name_is_left_alone(evening):
    gm, koth = evening.gm, evening.koth
    await gm.type_data(koth, "Initiative", "1d20+3", kind="dice-expression")
    await gm.type_data(koth, "Will", "of iron")
    await gm.type_data(koth, "Regeneration", "no")
    assert "Not understood on Koth, and left out: Will, Regeneration." in await gm.ask("!check")
    lines = ["Axe +9 (1d12/×3)", "+4 ranged (1d6)"]
    await evening.edit_sheet(koth, will=2, initiative=3, attacks=lines)
    await evening.restart()
    data, seen = await gm.data(koth), await evening.sheet(koth)
    assert (data["Initiative"], data["Will"], data["Will save"]) == ("1d20+3", "of iron", 2)
    assert (seen["will"], seen["initiative"], seen["attacks"]) == (2, 3, lines)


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
