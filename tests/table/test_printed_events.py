"""What a printed line leaves to the table: its attacker's sheet, and the dice of its healing."""

import pytest

from tests.support.messages import (
    after,
    attack,
    card,
    command,
    creature,
    house_rules,
    message,
    observe,
    settings,
)
from tests.support.tables import new_table, query, scripted
from vtt_bridge.table.table import Table

KOTH, IT = {"id": "koth"}, {"id": "ogre"}
HAMMER = {
    "damage": [{"formula": "1d12+7", "total": 14}],
    "weapon": {"name": "great hammer", "grip": "two_handed"},
}


@pytest.fixture
def table():
    table = new_table("koth", approval="pc_death")
    table.receive(observe(creature("koth", name="Koth", strength=21)))
    return table


@pytest.mark.parametrize(
    ("keys", "dealt"),
    [({}, 15), ({"weapon": None}, 14), ({"attacker": KOTH | {"name": "Koth"}}, 14)],
)
def test_only_an_id_alone_in_a_printed_line_is_the_whole_sheet(table, keys, dealt):
    hit = table.receive(attack(**HAMMER) | keys)
    assert (hit["result"]["damage"], bool(house_rules(hit))) == (dealt, dealt == 15)


def test_its_traits_count_too(table):
    table.receive(message("set", creature="koth", traits={"strength": 20}))
    assert table.receive(attack(**HAMMER))["result"]["damage"] == 14


def test_an_attacker_that_the_table_has_never_seen_still_attacks(table):
    assert after(table.receive(attack(attacker={"id": "stranger"}, **HAMMER))) == 186


def test_corrections_use_the_attacker_as_it_then_stood(table):
    held = table.receive(attack(allows="Reflex half", **HAMMER))
    table.receive(observe(KOTH, changes={"strength": 20}))
    table.receive(message("remove", creatures=["koth"]))
    table = Table(table.log, scripted())
    assert query(table, "event", of=held["id"])["result"]["damage"] == 15
    assert after(table.receive(command("approve", held))) == 185
    amended = table.receive(command("amend", held, overrides={"ac_bonus": 1}))
    assert (amended["result"]["damage"], amended["updates"]) == (15, [])


def test_rolled_healing_keeps_its_dice_through_a_hold_and_amendments():
    table = new_table(dice=scripted(3, 8))
    table.receive(settings(approval="always"))
    held = table.receive(message("heal", target=creature(hp=100), formula="2d8+3"))
    assert "2d8+3 rolls 14" in card(held, "gm")

    table = Table(table.log, scripted())
    [preview] = table.receive(observe(IT, changes={"hp": 195}))["previews"]
    assert preview["result"]["healed"] == 5
    table.receive(observe(IT, changes={"hp": 50}))
    approved = table.receive(command("approve", held))
    assert (after(approved), card(approved, "all")) == (64, "ogre — Healing\n14 healing")
    for overrides, hp in [({"half": True}, 57), ({"half": None, "amount": 1}, 51)]:
        assert after(table.receive(command("amend", held, overrides=overrides))) == hp
    moved = command("amend", held, overrides={"amount": None}, target=creature("mira", hp=1))
    assert [each["after"]["hp"] for each in table.receive(moved)["updates"]] == [50, 15]
