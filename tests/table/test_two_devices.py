"""Changes from pages that have not heard of each other's."""

import pytest

from tests.support.messages import attack, card, creature, message, observe, settings
from tests.support.tables import query, refusal


def arm(**calls):
    return message("set", arm=calls)


def test_calls_that_two_devices_arm_both_count_and_null_disarms_one(table):
    table.receive(arm(massive_damage="constitution"))
    told = card(table.receive(arm(attack_bonus=2, cover="half")), "gm")
    assert "Sniper shot" in told
    table.receive(arm(cover=None))
    both = {"massive_damage": "constitution", "attack_bonus": 2}
    assert query(table, "table")["next"] == both
    assert table.receive(attack())["event"]["overrides"] == both
    table.receive(arm(attack_bonus=None))
    assert query(table, "table")["next"] is None


def test_next_still_replaces_all_and_arm_goes_on_top_of_it(table):
    table.receive(arm(cover="half"))
    table.receive(arm(half=True) | {"next": {"verdict": "hit"}})
    assert query(table, "table")["next"] == {"verdict": "hit", "half": True}
    assert refusal(table, arm(covre=None)).startswith("invalid: arm.covre")


def test_disarming_one_call_leaves_the_others_on_the_rest_of_a_full_attack(table):
    table.receive(arm(attack_bonus=2, cover="half"))
    table.receive(attack(group="full"))
    table.receive(arm(cover=None))
    assert table.receive(attack(group="full"))["event"]["overrides"] == {"attack_bonus": 2}


def traits(**keys):
    return message("set", creature="ogre", traits=keys)


def option(path, **edit):
    return message("set", options={path: edit})


def test_kinds_of_hold_are_put_in_and_taken_out_one_at_a_time(table):
    table.receive(settings(never_ask=["special", "allows"]))
    table.receive(settings(never_ask={"remove": ["special"], "add": ["dropped"]}))
    table.receive(settings(never_ask={"remove": ["allows", "special"]}))
    assert table.state.settings.never_ask == ("dropped",)


def test_a_standing_list_is_edited_by_any_spelling_and_goes_once_it_says_nothing(table):
    table.receive(observe(creature(immunities=["cold"], never_ask=["allows"])))
    table.receive(traits(immunities=["Massive Damage"]))
    table.receive(traits(immunities={"add": ["fire"]}, never_ask={"add": ["special"]}))
    table.receive(traits(immunities={"remove": ["massive_damage"]}))
    standing = {"immunities": ["fire"], "never_ask": ["allows", "special"]}
    assert table.state.traits == {"ogre": standing}
    table.receive(traits(immunities={"remove": ["Fire"]}, never_ask={"remove": ["special"]}))
    assert table.state.traits == {}


def test_a_packs_list_is_edited_as_it_stands_and_restored_once_it_is_the_packs_again(table):
    table.receive(option("massive_damage.sources", remove=["spell"]))
    table.receive(option("massive_damage.sources", remove=["other"]))
    table.receive(option("massive_damage.sources.pc", add=["spell"]))
    assert table.state.options == {
        "massive_damage.sources": ["weapon"],
        "massive_damage.sources.pc": ["weapon", "spell"],
    }
    table.receive(option("massive_damage.sources.pc", remove=["spell"]))
    table.receive(option("massive_damage.sources", add=["other", "spell"]))
    assert table.state.options == {}


@pytest.mark.parametrize(
    ("sent", "named"),
    [
        (settings(never_ask={"add": ["specail"]}), "settings.never_ask[0]"),
        (settings(never_ask={"drop": []}), "settings.never_ask.drop"),
        (traits(immunities={"add": "fire"}), "traits.immunities.add"),
        (option("death.hp", add=["1"]), "options.death.hp"),
        (option("massive_damage.sources", add=[{}]), "options.massive_damage.sources[0]"),
    ],
)
def test_a_faulty_edit_of_a_list_is_refused(table, sent, named):
    assert refusal(table, sent).startswith(f"invalid: {named}:")
