"""Hand edits as the console's sheet sends them: with what it showed, and into standing traits."""

import orjson
import pytest

from tests.support.messages import card, command, creature, damage, heal, message, observe
from tests.support.tables import hit_points, query, refusal
from vtt_bridge.table.table import Table

OGRE = {"id": "ogre"}
SHOWN = {"hp": 20, "max_hp": 30, "temp_hp": None, "nonlethal": None, "state": "up"}


def start(table, **keys):
    table.receive(observe(creature(**{"name": "Ogre", "hp": 20, "max_hp": 30} | keys)))


def edit(changes, was=(), **keys):
    return observe(OGRE, changes=changes, was=SHOWN | dict(was), standing=True, **keys)


def ogre(table, *keys):
    [sheet] = orjson.loads(orjson.dumps(query(table, "table")["creatures"]))
    return [sheet.get(key) for key in keys]


def told(outcome, kind):
    return [step["text"] for step in outcome["steps"] if step["kind"] == kind]


def test_an_edit_from_a_fresh_sheet_is_taken_as_typed_and_told_in_one_step(table):
    start(table)
    outcome = table.receive(edit({"hp": 35, "ac": 18, "role": "villain"}, {"ac": 15}))
    assert told(outcome, "working") == ["20 → 35 hp; AC 15 → 18; role ordinary → villain"]
    assert told(outcome, "warning") == []
    stored = orjson.loads(table.log.body(outcome["id"]).record)["parts"][0]["standing"]["event"]
    assert not stored.keys() & {"was", "standing"}


def test_a_stale_edit_keeps_the_damage_done_meanwhile_and_either_can_be_undone(table):
    start(table)
    hit = table.receive(damage(12, OGRE))
    outcome = table.receive(edit({"typed": {"hp": "25"}}))
    assert told(outcome, "working") == ["8 → 13 hp"]
    assert told(outcome, "warning") == [
        "Ogre had 8 hit points by then, not the 20 that your sheet showed, so your change of +5"
        " leaves 13, not 25"
    ]
    table.receive(command("undo", hit))
    assert hit_points(table, "ogre") == 25
    table.receive(command("undo", outcome))
    assert hit_points(table, "ogre") == 20


@pytest.mark.parametrize(
    ("meanwhile", "changes", "left", "warns"),
    [
        ({"hp": 28}, {"hp": 25}, [30, 30, None, "up"], True),
        ({"hp": 28}, {"hp": 40, "max_hp": 40}, [40, 40, None, "up"], False),
        ({"hp": 28}, {"max_hp": 22}, [22, 22, None, "up"], True),
        ({"hp": 8}, {"max_hp": 40}, [8, 40, None, "up"], False),
        ({"max_hp": 22}, {"hp": 30}, [22, 22, None, "up"], True),
        ({"hp": 8}, {"hp": 5}, [-7, 30, None, "dying"], True),
        ({"hp": 50}, {"temp_hp": 5}, [50, 30, 5, "up"], False),
        ({"temp_hp": 3}, {"temp_hp": 5}, [20, 30, 8, "up"], True),
        ({"hp": -1, "state": "dead"}, {"hp": 25}, [4, 30, None, "dead"], True),
        ({"state": "dead"}, {"state": "unconscious"}, [20, 30, None, "dead"], True),
        ({"hp": 8}, {"state": "unconscious"}, [8, 30, None, "unconscious"], False),
        ({"hp": 8}, {"state": "dead"}, [8, 30, None, "dead"], False),
        ({"hp": -3}, {"ac": 18}, [-3, 30, None, "dying"], False),
    ],
)
def test_a_stale_edit_counts_as_its_difference_within_the_maximum(
    table, meanwhile, changes, left, warns
):
    start(table)
    table.receive(observe(OGRE, changes=meanwhile))
    outcome = table.receive(edit(changes))
    assert ogre(table, "hp", "max_hp", "temp_hp", "state") == left
    assert bool(told(outcome, "warning")) == warns


def test_hit_points_alone_are_enough_to_say_what_was_shown(table):
    start(table)
    table.receive(damage(23, OGRE))
    table.receive(observe(OGRE, changes={"hp": 30}, was={"hp": 20}))
    assert ogre(table, "hp", "state") == [7, "up"]


@pytest.mark.parametrize(
    ("hp", "state", "worked_out"),
    [(10, "dead", "up"), (-3, "up", "dying"), (-20, "stable", "dead")],
)
def test_a_cleared_state_is_worked_out_from_the_numbers(table, hp, state, worked_out):
    start(table, hp=hp, state=state)
    table.receive(edit({}, {"hp": hp, "state": state}, clear=["state"]))
    assert ogre(table, "hp", "state") == [hp, worked_out]


def test_stable_from_a_stale_sheet_does_not_fell_one_who_has_been_healed(table):
    start(table, hp=-3)
    table.receive(heal(10, OGRE))
    outcome = table.receive(edit({"state": "stable"}, {"hp": -3, "state": "dying"}))
    assert told(outcome, "warning") == ["Ogre is up, not stable, as your sheet was out of date"]
    assert ogre(table, "hp", "state") == [7, "up"]


def test_a_stale_list_or_level_changes_only_what_the_gm_changed(table):
    was = {"levels": {"good": 1}, "resistances": {"fire": 5}, "dr": ["5/magic", "2/-"], "ac": 15}
    start(table, **was)
    others = {"levels": {"good": 2}, "resistances": {"fire": 10}, "dr": ["5/magic", "5/good"]}
    table.receive(observe(OGRE, changes=others | {"ac": 17}))
    typed = {"levels.good": "1", "levels.poor": "3", "resistances": "fire 5, cold 5", "ac": "18"}
    outcome = table.receive(edit({"typed": typed | {"dr": "2/-, 10/silver"}}, was))
    assert ogre(table, *was) == [
        {"good": 2, "poor": 3},
        {"fire": 10, "cold": 5},
        ["10/silver", "5/good"],
        18,
    ]
    [warning] = told(outcome, "warning")
    assert warning.endswith("didn't show yet: AC 15 → 17")


def test_a_role_and_an_immunity_outlast_the_vtts_sheet_and_one_undo_takes_all_back(table):
    start(table, immunities=["cold", "acid"])
    changes = {"role": "villain", "hp": 25, "typed": {"immunities": "cold, fire"}}
    saved = table.receive(edit(changes))
    assert table.state.traits == {"ogre": {"role": "villain", "immunities": ["fire"]}}
    assert ogre(table, "immunities") == [["cold", "fire"]]

    table = Table(table.log)
    table.receive(damage(1, creature(name="Ogre", hp=25, max_hp=30, immunities=["cold"])))
    assert ogre(table, "role", "immunities") == ["villain", ["cold", "fire"]]
    table.receive(message("set", creature="ogre", traits={"immunities": {"add": ["sonic"]}}))
    assert "role villain → ordinary" in card(table.receive(command("undo", saved)), "gm")
    assert ogre(table, "hp", "role", "immunities") == [19, None, ["cold", "acid", "sonic"]]


def test_undoing_an_edit_leaves_a_role_that_was_changed_since(table):
    start(table)
    first = table.receive(edit({"role": "villain"}))
    table.receive(edit({"role": "pc"}))
    table.receive(command("undo", first))
    assert ogre(table, "role") == ["pc"]


def test_a_held_undo_keeps_the_traits_until_it_is_approved(table):
    start(table, role="pc", hp=5)
    saved = table.receive(edit({"hp": 30, "immunities": ["fire"]}, {"hp": 5}))
    table.receive(damage(20, OGRE))
    assert table.receive(command("undo", saved))["pending"] == "approval"
    assert table.state.traits == {"ogre": {"immunities": ["fire"]}}
    table.receive(command("approve", saved))
    assert (table.state.traits, hit_points(table, "ogre")) == ({}, -15)


def test_a_key_that_is_a_trait_is_edited_there_and_goes_when_it_matches_the_sheet(table):
    start(table, role="villain", regeneration={"amount": 5})
    standing = {"role": "pc", "dr": ["5/-"], "regeneration": {"amount": 5, "except": ["fire"]}}
    table.receive(message("set", creature="ogre", traits=standing))
    table.receive(edit({"role": "ordinary", "typed": {"dr": "10/silver"}}, clear=["regeneration"]))
    assert table.state.traits == {"ogre": {"role": "ordinary", "dr": ["10/silver"]}}
    assert ogre(table, "regeneration") == [None]
    table.receive(edit({"role": "villain"}, clear=["dr"]))
    assert table.state.traits == {}


def test_a_refused_edit_changes_no_trait(table):
    start(table)
    assert "hp" in refusal(table, edit({"role": "pc"}, clear=["hp"]))
    assert refusal(table, edit({}, {"hp": "lots"})).startswith("invalid: was.hp")
    assert "'was'" in refusal(table, observe(creature(), was={}))
    assert table.state.traits == {}
