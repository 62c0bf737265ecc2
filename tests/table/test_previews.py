"""What waits is shown on the present hit points, and offers its buttons."""

import pytest

from tests.support.messages import (
    after,
    attack,
    card,
    command,
    creature,
    damage,
    fireball,
    heal,
    message,
    observe,
    settings,
)
from tests.support.tables import new_table, query, scripted, seeded
from vtt_bridge.table.table import Table

MIRA, HER = creature("mira", role="pc", hp=19, max_hp=90), {"id": "mira"}
TOM, RESISTING = creature("tom", role="pc", ref=0), creature("drow", ref=0, spell_resistance=12)


@pytest.fixture
def table():
    return new_table("koth", approval="pc_death")


def buttons(told):
    return [button for group in told["choices"] for button in group["buttons"]]


def press(table, told, label):
    send = next(button["send"] for button in buttons(told) if button["label"] == label)
    return table.receive(message(send["type"], of=told["event"]["id"]) | send)


def test_a_waiting_card_shows_the_present_and_half_asks_again(table):
    held = table.receive(attack(31, MIRA))
    [preview] = table.receive(attack(16, HER))["previews"]
    assert (preview["id"], "If approved, mira: 3 → -28 hp" in card(preview, "gm")) == (
        held["id"],
        True,
    )
    assert query(Table(table.log), "table", previews=True)["previews"] == [preview]

    halved = press(table, preview, "Half")
    assert (halved["pending"], "mira: 3 → -12 hp, dead" in card(halved, "gm")) == ("approval", True)
    assert after(press(table, halved, "Half"), "state") == "dead"


def test_approving_the_death_that_a_preview_shows_takes_one_press(table):
    table.receive(damage(15, MIRA, allows="Reflex half"))
    [preview] = table.receive(attack(16, HER))["previews"]
    assert "This kills mira" in card(preview, "gm")
    assert after(press(table, preview, "Approve"), "state") == "dead"


def test_a_button_from_a_card_that_showed_other_hit_points_asks_again(table):
    held = table.receive(attack(31, MIRA))
    table.receive(attack(16, HER))
    assert press(table, held, "Approve")["pending"] == "approval"


def test_a_death_that_was_amended_away_is_not_approved_later_unseen(table):
    held = table.receive(attack(31, MIRA))
    table.receive(command("amend", held, overrides={"half": True}))
    table.receive(attack(16, HER))
    assert table.receive(command("approve", held))["pending"] == "approval"


def test_a_preview_rolls_no_die_and_a_save_that_then_kills_is_asked_about(table):
    held = table.receive(attack(50, MIRA))
    [preview] = table.receive(heal(60, HER))["previews"]
    assert preview["result"]["massive"]["saved"] is None
    assert "kills mira" not in card(preview, "gm")
    assert Table(table.log, scripted(1)).receive(command("approve", held))["pending"] == "approval"


@pytest.mark.parametrize(
    ("news", "is_previewed"),
    [
        (observe(HER, changes={"hp": 25}), True),
        (attack(attacker=MIRA | {"hp": 25}), True),
        (message("set", creature="mira", traits={"dr": ["5/-"]}), True),
        (attack(attacker=HER), False),
        (attack(target=HER, rolled={"attack": 1}), False),
        (attack(), False),
    ],
)
def test_only_what_bears_on_a_held_event_previews_it(table, news, is_previewed):
    table.receive(attack(31, MIRA))
    assert len(Table(table.log).receive(news)["previews"]) == is_previewed


def held_events():
    return [
        [attack(31, MIRA)],
        [attack(45, MIRA | {"hp": 50, "max_hp": 50}, rolled={"attack": 15, "save": 1})],
        [attack(target=creature(special=["regeneration 5"]))],
        [settings(saves="ask_pcs"), attack(45, MIRA | {"hp": 90})],
        [attack(45, overrides={"ac_bonus": 2, "save": "pass"})],
        [heal(5)],
        [observe(creature())],
        [attack(damage=[{"formula": "1d6"}, {"formula": "1d6", "type": "fire"}], threat=2)],
        [attack(20, MIRA, coup_de_grace=True, rolled={"coup_de_grace": 1}, multiplier=1)],
        [damage(target=creature(subtypes=["incorporeal"]))],
        [settings(saves="ask_pcs"), fireball(9, MIRA | {"ref": 1}, TOM, RESISTING, creature())],
    ]


@pytest.mark.parametrize("events", held_events())
def test_the_bridge_takes_every_button_that_it_offers(events):
    def played():
        table = new_table("koth", dice=seeded(1), approval="pc_death")
        table.receive(observe(creature("other", touch_ac=10, flat_footed_ac=10, ref=0)))
        for event in events:
            target = (
                {"target": event["target"] | {"touch_ac": 9, "flat_footed_ac": 9}}
                if "target" in event
                else {}
            )
            outcome = table.receive(event | target)
        return table, outcome

    offered = buttons(played()[1])
    assert offered
    for button in offered:
        table, outcome = played()
        sent = command(button["send"]["type"], outcome) | button["send"]
        if asks := button.get("asks"):
            value = 7 if asks["kind"] == "number" else {"id": "other"}
            *outer, key = asks["path"]
            sent |= {outer[0]: sent[outer[0]] | {key: value}} if outer else {key: value}
        assert table.receive(sent)["type"] == "outcome"
        if "then" in button:
            assert "t ask about" in card(table.receive(message("set") | button["then"]), "gm")


def test_a_pressed_toggle_clears_its_call_and_an_undone_event_offers_nothing(table):
    covered = press(table, table.receive(attack()), "Cover +4")
    assert [button["label"] for button in buttons(covered) if button.get("on")] == ["Cover +4"]
    assert press(table, covered, "Cover +4")["event"]["overrides"] == {}
    press(table, covered, "Undo")
    assert query(table, "event", of=covered["event"]["id"])["choices"] == []


def test_a_button_from_a_card_that_showed_no_death_approves_none(table):
    table.receive(attack(31, MIRA))
    [harmless] = table.receive(heal(20, HER))["previews"]
    table.receive(attack(25, HER))
    assert press(table, harmless, "Approve")["pending"] == "approval"
