"""Repeats, stale snapshots, and creatures that the table remembers."""

import pytest

from tests.support.messages import after, attack, card, command, creature, heal, observe
from tests.support.tables import new_table, refusal


def test_a_repeated_id_changes_nothing_whatever_comes_with_it():
    table = new_table()
    first = table.receive(attack(12, creature(hp=29), id="hit"))
    assert table.receive({"id": "hit", "type": "nonsense"}) == first | {"repeat": True}
    assert after(table.receive(attack(12, {"id": "ogre"}))) == 5


def test_two_hits_that_both_report_40_end_at_24():
    table = new_table()
    table.receive(attack(7, creature(hp=40, seq=0)))
    assert after(table.receive(attack(9, creature(hp=40, seq=0)))) == 24


def test_numbers_without_a_seq_are_taken_as_current():
    table = new_table()
    table.receive(attack(7, creature(hp=40)))
    assert after(table.receive(attack(9, creature(hp=40)))) == 31


def test_outcomes_that_the_vtt_has_applied_are_not_added_again():
    table = new_table()
    table.receive(attack(7, creature(hp=40, temp_hp=5, seq=0)))
    table.receive(attack(3, creature(hp=40, temp_hp=5, seq=0)))
    assert after(table.receive(attack(9, creature(hp=38, seq=1)))) == 26


def test_a_stale_snapshot_gets_its_state_worked_out_again():
    table = new_table()
    table.receive(attack(12, creature(hp=8, state="up", seq=0)))
    table.receive(heal(1, creature(hp=9, state="up", seq=0)))
    [update] = table.receive(attack(1, creature(hp=8, state="up", seq=0)))["updates"]
    assert (update["before"]["hp"], update["before"]["state"]) == (-3, "stable")


def test_a_hand_edit_wins_over_a_snapshot_from_before_it():
    table = new_table()
    table.receive(attack(12, creature(hp=40, seq=0)))
    edit = table.receive(observe(creature(hp=35, seq=0)))
    assert (edit["updates"], edit["cards"]) == ([], [])
    assert after(table.receive(attack(5, creature(hp=40, seq=0)))) == 30


def test_a_hand_edit_of_any_size_forces_no_save():
    table = new_table()
    table.receive(observe(creature()))
    assert table.receive(observe(creature(hp=1)))["result"] is None


def test_creatures_with_one_name_keep_their_own_hit_points():
    table = new_table()
    for number in "123":
        table.receive(observe(creature(number, name="Goblin", hp=5)))
    table.receive(attack(4, {"id": "3"}))
    assert [table.log.creature(number).hp for number in "123"] == [5, 5, 1]


def test_an_attacker_is_remembered_and_keeps_its_hit_points():
    table = new_table()
    table.receive(attack(attacker=creature("koth", name="Koth", hp=50)))
    assert card(table.receive(attack(attacker={"id": "koth", "strength": 21})), "all")[:4] == "Koth"
    assert after(table.receive(attack(5, {"id": "koth"}, attacker={"id": "ogre"}))) == 45


def test_an_unknown_target_is_not_found():
    assert refusal(new_table(), attack(target={"id": "nobody"})).startswith("not_found: target.id")


def test_a_full_attack_is_never_one_massive_hit():
    table = new_table()
    giant = creature(hp=120, dr=["5/-"], seq=0)
    outcomes = [table.receive(attack(total, giant, group="g")) for total in (25, 24, 23)]
    assert after(outcomes[-1]) == 63
    assert [outcome["result"]["massive"] for outcome in outcomes] == [None] * 3


@pytest.mark.parametrize("numbers", [{}, {"hp": 50, "max_hp": 50}])
def test_an_attacker_takes_the_keys_that_it_is_sent_with_even_at_their_default(numbers):
    table = new_table()
    table.receive(observe(creature("koth", size="large", dr=["5/-"], role="pc")))
    sent = {"id": "koth", "size": "medium", "dr": [], "role": "ordinary"}
    table.receive(attack(attacker=sent | numbers))
    koth = table.log.creature("koth")
    assert (koth.size, koth.dr, koth.role) == ("medium", (), "ordinary")


def test_a_snapshot_from_long_ago_gets_all_that_has_happened_since():
    table = new_table()
    first = table.receive(attack(9, creature(hp=150)))
    for _ in range(150):
        table.receive(attack(2, {"id": "ogre"}))
        table.receive(heal(2, {"id": "ogre"}))
    table.receive(command("undo", first))
    assert after(table.receive(attack(1, creature(hp=141, seq=1)))) == 149


@pytest.mark.parametrize(
    ("known", "shown"), [([observe(creature(name="Beggar"))], "Beggar"), ([], "ogre")]
)
def test_a_name_that_only_a_secret_hit_gave_stays_off_the_players_cards(known, shown):
    table, it = new_table(), {"id": "ogre"}
    for event in [*known, attack(1, creature(name="Vampire", hp=20), secret=True)]:
        table.receive(event)
    hit = table.receive(attack(1, creature("other")))
    public = [
        observe(it, changes={"ac": 9}),
        attack(attacker=it, target=creature("other")),
        attack(22, it),
    ]
    public += [command("amend", hit, target=it), command("undo", public[-1])]
    for outcome in list(map(table.receive, public))[1:]:
        assert (shown in card(outcome, "all"), "Vampire" in card(outcome, "all")) == (True, False)
        assert "Vampire" in card(outcome, "gm")
    assert "Vampire" in card(table.receive(attack(1, creature(name="Vampire"))), "all")


def test_neither_an_edit_nor_its_undo_gives_a_secret_name_away():
    table = new_table()
    table.receive(observe(creature(name="Stranger")))
    renamed = table.receive(observe(creature(name="Vex"), secret=True))
    table.receive(attack(1, creature(name="Vex the Lich"), secret=True))
    for edit in (command("undo", renamed), observe(creature(name="Vex the Lich", hp=50))):
        table.receive(edit)
        assert card(table.receive(attack(1, {"id": "ogre"})), "all").startswith("koth → Stranger")
