"""Adding creatures, and removing them."""

from itertools import permutations

import pytest

from tests.support.messages import (
    after,
    attack,
    audiences,
    card,
    command,
    creature,
    message,
    observe,
)
from tests.support.tables import hit_points, new_table, query, refusal, scripted
from vtt_bridge.table.table import Table

ORC = {"name": "Orc", "max_hp": 6, "hp_formula": "1d8-2", "ac": 13}
FIRST, SECOND, IT = {"id": "a:1"}, {"id": "a:2"}, {"id": "ogre"}


def add(count=1, sheet=ORC, **keys):
    return message("add", creature=sheet, count=count) | keys


def remove(*ids):
    return message("remove", creatures=list(ids))


def listed(table, key="id"):
    """As a restart would find them."""
    return sorted(sheet.get(key) for sheet in query(Table(table.log), "table")["creatures"])


def test_several_are_added_by_one_outcome_with_one_card_and_taken_back_by_one_undo(table):
    added = table.receive(add(2, id="a"))
    assert (added["seq"], added["updates"], audiences(added)) == (1, [], ["gm"])
    assert (added["event"]["type"], added["event"]["creatures"]) == ("add", ["a:1", "a:2"])
    assert card(added, "gm") == "Added 2 creatures\nOrc 1: 6 hp, Orc 2: 6 hp"
    assert [button["label"] for group in added["choices"] for button in group["buttons"]] == [
        "Undo"
    ]
    assert after(table.receive(attack(4, FIRST))) == 2
    assert query(table, "event", of="a")["cards"] == added["cards"]
    assert "nothing to amend" in refusal(table, command("amend", added))

    undone = Table(table.log).receive(command("undo", added))
    assert card(undone, "gm") == "Added 2 creatures — Undone\nOff the table's list: Orc 1, Orc 2"
    assert (undone["updates"], audiences(undone), listed(table)) == ([], ["gm"], ["koth"])
    assert refusal(table, command("undo", added)).startswith("settled")


def test_they_are_numbered_after_their_namesakes_on_the_list(table):
    table.receive(add(id="a"))
    table.receive(observe(creature(name="Orc chief 9")))
    table.receive(add(2, id="b"))
    table.receive(remove("b:2"))
    table.receive(add(1, ORC | {"name": "ORC"}))
    assert listed(table, "name") == ["ORC 3", "Orc", "Orc 2", "Orc chief 9"]


def test_rolled_hit_points_are_at_least_one_and_are_not_rolled_again():
    table, sent = new_table(dice=scripted(8, 1)), add(2, id="a", hit_points="rolled")
    assert "rolled from 1d8-2\nOrc 1: 6 hp, Orc 2: 1 hp" in card(table.receive(sent), "gm")
    assert table.receive(sent)["repeat"]
    assert listed(table, "max_hp") == [1, 6]


@pytest.mark.parametrize(
    ("sheet", "numbers"),
    [({"hp": 9}, (9, 9)), ({"hp": 3, "max_hp": 9}, (3, 9)), ({"hp_formula": "3d8+2"}, (15, 15))],
)
def test_average_hit_points_come_from_whatever_the_sheet_has(table, sheet, numbers):
    table.receive(add(1, sheet))
    [added] = query(table, "table")["creatures"]
    assert (added["name"], added["hp"], added["max_hp"]) == ("Creature", *numbers)


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        (add(101), "count"),
        (add(1, {"name": "Orc"}), "Orc's hit point maximum is needed"),
        (add(1, {"max_hp": 5}, hit_points="rolled"), "hit dice, such as 2d8+2, are needed"),
        (add(1, ORC | {"id": "orc"}), "creature.id: leave this out"),
        (add(1, ORC | {"ac": "high"}), "creature.ac"),
        (add(100, ORC | {"attacks": ["x" * 1000] * 11}), "add fewer"),
        (add(3, id="a"), "has a creature 'a:2' already"),
        (remove(), "at least one"),
        (remove("a:2", "nobody"), "not_found: creatures: this table has no creature 'nobody'"),
        (message("set", creature="a:2", traits={"removed": True}), "cannot be a standing trait"),
    ],
)
def test_a_refusal_changes_nothing(table, sent, words):
    table.receive(observe(creature("a:2", hp=77)))
    assert words in refusal(table, sent)
    assert (table.seq, listed(table), hit_points(table, "a:2")) == (1, ["a:2"], 77)


def test_a_full_list_takes_no_more(table, monkeypatch):
    monkeypatch.setattr("vtt_bridge.table.roster.MOST_STAYING", 3)
    table.receive(add(3))
    assert "remove some first" in refusal(table, add())


def test_a_removal_is_undone_whole_even_of_one_that_has_no_hit_points(table):
    table.receive(attack(5, creature(name="Ogre", hp=230)))
    removed = table.receive(remove("koth", "ogre", "ogre"))
    assert (card(removed, "gm"), listed(table)) == ("Removed 2 creatures\nkoth, Ogre", [])
    undone = Table(table.log).receive(command("undo", removed))
    assert card(undone, "gm").endswith("Undone\nBack on the table's list: koth, Ogre")
    assert (listed(table), undone["updates"]) == (["koth", "ogre"], [])


def test_one_that_is_removed_twice_is_back_only_when_both_are_undone(table):
    table.receive(observe(creature()))
    first, second = table.receive(remove("ogre")), table.receive(remove("ogre"))
    assert "Still off the table's list: ogre" in card(table.receive(command("undo", first)), "gm")
    table.receive(command("undo", second))
    assert listed(table) == ["ogre"]


@pytest.mark.parametrize(
    "described",
    [
        observe(creature()),
        observe(IT, changes={"removed": False}),
        attack(1, creature()),
        attack(1, creature("koth"), attacker={"id": "ogre", "name": "Ogre"}),
        attack(1, creature("koth"), attacker=creature()),
    ],
)
def test_one_that_is_described_again_is_back(table, described):
    table.receive(attack())
    table.receive(remove("ogre"))
    table.receive(described)
    assert listed(table) == ["koth", "ogre"]


def test_an_id_alone_neither_hits_one_that_is_removed_nor_brings_it_back(table):
    table.receive(add(2, id="a"))
    hit = table.receive(attack(1, SECOND))
    table.receive(remove("a:1"))
    printed = attack(1, SECOND, attacker=FIRST, weapon={"name": "falchion"})
    for sent in (attack(1, FIRST), command("amend", hit, target=FIRST), printed):
        assert "Orc 1 has been removed" in refusal(table, sent)
    table.receive(attack(1, SECOND, attacker=FIRST))
    table.receive(observe(FIRST, changes={"ac": 9}))
    assert "a:1" not in listed(table)


def test_a_held_hit_on_one_that_is_removed_says_so_and_counts_if_it_comes_back(table):
    held = table.receive(attack(9, allows="Reflex half"))
    removed = table.receive(remove("ogre"))
    [preview] = removed["previews"]
    assert "Check: ogre has been removed" in card(preview, "gm")
    assert after(table.receive(command("approve", held))) == 191
    assert listed(table) == ["koth"]
    table.receive(command("undo", removed))
    assert (listed(table), hit_points(table, "ogre")) == (["koth", "ogre"], 191)


def test_a_removal_holds_down_no_hit_points_that_a_correction_gives_back(table):
    hit = table.receive(attack(40, creature(hp=230)))
    table.receive(remove("ogre"))
    assert after(table.receive(command("undo", hit))) == 230


@pytest.mark.parametrize("order", list(permutations("ahr")))
def test_whatever_is_undone_the_list_is_as_the_rest_would_leave_it(table, order):
    for sent in (add(id="a"), attack(2, FIRST, id="h"), remove("a:1") | {"id": "r"}):
        table.receive(sent)
    standing = set(order)
    for event_id in order:
        table.receive(message("undo", of=event_id))
        standing.remove(event_id)
        assert ("a:1" in listed(table)) == (standing & {"a", "r"} == {"a"})
        assert hit_points(table, "a:1") == (4 if "h" in standing else 6)
