import pytest

from tests.support.messages import after, attack, card, command, creature, heal, observe, settings
from tests.support.tables import query, refusal


@pytest.mark.parametrize(
    ("before", "shown", "state"),
    [
        ({"hp": 13}, {"hp": -4}, "dying"),
        ({"hp": 13}, {"hp": 0}, "disabled"),
        ({"hp": -9}, {"hp": -10}, "dead"),
        ({"hp": -11}, {"hp": 5, "state": "dead"}, "up"),
        ({"hp": -11}, {"hp": -3, "state": "dead"}, "dying"),
        ({"hp": -11}, {"hp": -4, "max_hp": 207, "state": "dead"}, "dead"),
        ({"hp": 12, "state": "dead"}, {"hp": 0, "state": "dead"}, "dead"),
        ({"hp": 12}, {"hp": 0, "state": "dead"}, "dead"),
        ({"hp": -3}, {"hp": 5, "state": "unconscious"}, "up"),
        ({"hp": -3}, {"hp": -3, "state": "stable"}, "stable"),
        ({"hp": -5, "state": "stable"}, {"hp": -2, "state": "stable"}, "stable"),
        ({"hp": -5, "state": "stable"}, {"hp": -6, "state": "stable"}, "dying"),
        ({"hp": -5, "state": "stable"}, {"hp": -12, "state": "stable"}, "dead"),
        ({"hp": 5, "nonlethal": 9}, {"hp": 5, "state": "unconscious"}, "up"),
        ({"hp": 5, "state": "unconscious"}, {"hp": 4, "state": "unconscious"}, "unconscious"),
        ({"hp": 5, "state": "dead"}, {"hp": 5}, "up"),
    ],
)
def test_a_hand_edit_brings_its_state_whatever_marker_is_left_over(table, before, shown, state):
    former = table.receive(observe(creature(**before)))["event"]["state"]
    event = table.receive(observe(creature(**shown), marked=True))["event"]
    assert (event["former_state"], event["state"]) == (former, state)
    assert query(table, "table")["creatures"][0]["state"] == state


def test_a_state_that_is_not_read_from_a_marker_is_taken_as_it_is_sent(table):
    table.receive(observe(creature(hp=-11)))
    assert table.receive(observe(creature(hp=5, state="dead")))["event"]["state"] == "dead"


IT = {"id": "ogre"}


def sheet(table):
    return next((each for each in query(table, "table")["creatures"] if each["id"] == "ogre"), None)


@pytest.mark.parametrize(
    "keys", [{"ac": 20}, {"max_hp": 250}, {"name": "Chief"}, {"role": "pc"}, {"con": None}]
)
@pytest.mark.parametrize("watches", [False, True])
def test_undoing_an_edit_gives_the_old_sheet(table, keys, watches):
    table.receive(observe(creature()))
    table.receive(settings(apply=not watches))
    old, edit = sheet(table), table.receive(observe(creature(hp=150, **keys)))
    undone = table.receive(command("undo", edit))
    assert (sheet(table), after(undone)) == (old, 200)
    assert query(table, "sheet", of=undone["id"])["sheet"] == old


def test_an_undo_names_the_keys_that_it_restores_and_leaves_those_edited_since(table):
    table.receive(observe(creature()))
    first = table.receive(observe(IT, changes={"ac": 16, "fort": 9}))
    second = table.receive(observe(IT, changes={"ac": 17}))
    assert "\nFortitude 9 → 5\n" in card(table.receive(command("undo", first)), "gm")
    assert (sheet(table)["ac"], sheet(table)["fort"]) == (17, 5)
    table.receive(command("undo", second))
    assert sheet(table)["ac"] == 15


def test_healing_is_applied_again_up_to_the_maximum_that_then_stands(table):
    table.receive(observe(creature(hp=30, max_hp=30)))
    edit = table.receive(observe(IT, changes={"max_hp": 50}))
    table.receive(heal(20, IT))
    assert after(table.receive(command("undo", edit))) == 30


def test_undoing_a_creatures_first_edit_removes_it_unless_something_stands_on_it(table):
    first = table.receive(observe(creature()))
    table.receive(command("undo", table.receive(attack(5, IT))))
    assert "forgets ogre" in card(table.receive(command("undo", first)), "gm")
    assert sheet(table) is None
    assert refusal(table, attack(5, IT)).startswith("not_found")

    again = table.receive(observe(creature(hp=50)))
    table.receive(attack(5, IT))
    assert "keeps ogre" in card(table.receive(command("undo", again)), "gm")
    assert sheet(table)["hp"] == 45


def test_an_edit_of_some_keys_keeps_the_rest_as_the_table_has_them(table):
    table.receive(attack(25, creature(hp=10, dr=["5/-"])))
    table.receive(observe(IT, changes={"ac": 18}, clear=["dr", "con"]))
    kept = {"id": "ogre", "hp": -10, "max_hp": 200, "fort": 5, "state": "dead"}
    assert sheet(table) == kept | {"ac": 18}
    assert table.receive(observe(IT, changes={"hp": 5}))["event"]["state"] == "up"


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (observe(IT, changes={"acc": 1}), "did you mean 'ac'"),
        (observe(IT, changes={"id": "other"}), "changes: 'id' is no key"),
        (observe(IT, changes={"ac": "high"}), "changes.ac: expected a whole number"),
        (observe(IT, clear=["hp"]), "hit point total"),
        (observe(creature(), changes={"ac": 1}), "send only its 'id'"),
        (observe({"id": "nobody"}, changes={"ac": 1}), "no hit points for 'nobody'"),
    ],
)
def test_a_faulty_edit_says_why(table, edit, complaint):
    table.receive(observe(creature()))
    assert complaint in refusal(table, edit)


def test_an_undone_edits_card_has_the_name_that_comes_back_and_what_the_edit_was(table):
    table.receive(observe(creature(name="Beggar")))
    edit = table.receive(observe(IT, changes={"name": "Vampire", "hp": 150}))
    assert card(table.receive(command("undo", edit)), "gm").splitlines()[:-1] == [
        "Beggar — Undone",
        "The edit was 200 → 150 hp",
        "name Vampire → Beggar",
        "Beggar: 150 → 200 hp",
    ]


@pytest.mark.parametrize(("hp", "state"), [(-12, "stable"), (-3, "up"), (5, "disabled")])
def test_an_edit_of_other_keys_leaves_a_state_that_was_set_by_hand(table, hp, state):
    table.receive(observe(creature(hp=20)))
    mercy = table.receive(observe(IT, changes={"hp": hp, "state": state}))
    table.receive(observe(IT, changes={"ac": 18}))
    table.receive(observe(creature(hp=hp, state=state, ac=19), marked=True))
    table.receive(attack(target=creature(hp=hp, state=state, ac=20), rolled={"attack": 1}))
    assert sheet(table)["state"] == state
    assert after(table.receive(command("undo", mercy)), "state") == "up"


def test_an_edit_that_changes_what_the_numbers_mean_changes_the_state(table):
    table.receive(observe(creature(hp=-3)))
    edit = table.receive(observe(IT, changes={"fights_on": True}))
    assert edit["event"]["state"] == "disabled"
    assert after(table.receive(command("undo", edit)), "state") == "dying"


def test_a_stale_sheet_does_not_bring_back_an_undone_maximum(table):
    table.receive(observe(creature(hp=40, max_hp=40)))
    edit = table.receive(observe(IT, changes={"hp": 60, "max_hp": 60}))
    table.receive(command("undo", edit))
    table.receive(attack(5, creature(hp=60, max_hp=60, seq=edit["seq"])))
    assert (sheet(table)["hp"], sheet(table)["max_hp"]) == (35, 40)


def test_undoing_the_first_edit_of_an_attacker_gives_its_old_name_and_role(table):
    table.receive(attack(attacker={"id": "ogre", "name": "Goblin"}, target=creature("other")))
    table.receive(command("undo", table.receive(observe(creature(name="Ogre", role="pc")))))
    assert (sheet(table)["name"], sheet(table).get("role")) == ("Goblin", None)
