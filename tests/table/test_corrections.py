"""After an undo or an amendment, a creature stands as if only what still stands had happened."""

import pytest

from tests.support.messages import (
    after,
    attack,
    audiences,
    card,
    command,
    creature,
    heal,
    message,
    observe,
    settings,
)
from tests.support.tables import hit_points, new_table, query, refusal, scripted
from vtt_bridge.table.table import Table

IT = {"id": "ogre"}
FAILS = {"attack": 15, "save": 1}
HALF = {"half": True}


@pytest.fixture
def table():
    return new_table("koth", approval="pc_death")


def stands(table):
    sheet = table.log.creature("ogre")
    return sheet.hp, sheet.temp_hp, sheet.state


def test_a_failed_save_still_kills_when_the_hits_before_it_are_lessened(table):
    eight = table.receive(attack(8, creature(hp=80, max_hp=80)))
    fourteen = table.receive(attack(14, IT))
    table.receive(attack(45, IT, rolled=FAILS))
    table.receive(command("amend", eight, overrides=HALF))
    table.receive(command("amend", fourteen, overrides={"verdict": "miss"}))
    assert stands(table) == (-11, 0, "dead")


def test_undoing_a_hit_and_then_its_healing_gives_the_start(table):
    hit = table.receive(attack(35, creature(role="pc", hp=30, max_hp=30)))
    healed = table.receive(heal(35, IT))
    assert table.receive(command("undo", hit))["updates"] == []
    assert table.receive(command("undo", healed))["updates"] == []
    assert stands(table) == (30, 0, "up")


def test_a_later_hit_takes_the_temporary_hit_points_that_an_undone_one_leaves(table):
    first = table.receive(attack(10, creature(hp=40, temp_hp=10)))
    table.receive(attack(44, IT, rolled={"attack": 15, "save": 20}))
    table.receive(command("undo", first))
    assert stands(table) == (6, 0, "up")


def test_undoing_a_knock_out_and_then_a_later_hit_wakes_it():
    table = new_table("modern", dice=scripted(2))
    punch = table.receive(attack(20, creature(hp=30), nonlethal=True, rolled=FAILS))
    shot = table.receive(attack(32, IT))
    for each in (punch, shot):
        table.receive(command("undo", each))
    assert stands(table) == (30, 0, "up")


def test_a_held_event_counts_from_its_approval(table):
    held = table.receive(attack(10, creature(hp=20, max_hp=20), allows="Reflex half"))
    table.receive(heal(10, IT))
    table.receive(command("approve", held))
    assert after(table.receive(command("amend", held, overrides=HALF))) == 15


def test_a_miss_that_becomes_a_hit_keeps_its_place(table):
    miss = table.receive(attack(10, creature(hp=20, max_hp=20), rolled={"attack": 2}))
    table.receive(heal(6, IT))
    assert after(table.receive(command("amend", miss, overrides={"verdict": "hit"}))) == 16


def test_a_vtts_difference_outlasts_the_event_that_carried_it(table):
    first = table.receive(attack(10, creature(hp=50)))
    second = table.receive(attack(5, creature(hp=33)))
    assert [after(table.receive(command("undo", each))) for each in (second, first)] == [33, 43]


@pytest.mark.parametrize(
    ("hp", "state", "then"),
    [
        (5, "dead", "dead"),
        (-10, "dead", "dead"),
        (5, "unconscious", "unconscious"),
        (-5, "stable", "up"),
    ],
)
def test_a_state_set_by_hand_stays_but_the_healthy_are_not_stable(table, hp, state, then):
    hit = table.receive(attack(20, creature(hp=25)))
    table.receive(observe(IT, changes={"hp": hp, "state": state}))
    assert after(table.receive(command("undo", hit)), "state") == then


def test_a_correction_takes_a_constitution_that_was_filled_in_since():
    table = new_table("pf1")
    healed = table.receive(heal(20, {"id": "ogre", "hp": 5, "max_hp": 30, "ac": 10}))
    table.receive(attack(10, IT))
    assert "Constitution" in refusal(table, command("undo", healed))
    table.receive(observe(IT, changes={"con": 12}))
    assert after(table.receive(command("undo", healed)), "state") == "dying"


def test_an_amendment_takes_an_armour_class_that_was_filled_in_since(table):
    miss = table.receive(attack(rolled={"attack": 3}))
    flat_footed = command("amend", miss, overrides={"against": "flat_footed"})
    assert "flat_footed_ac" in refusal(table, flat_footed)
    table.receive(observe(IT, changes={"flat_footed_ac": 12, "ac": 30}))
    assert after(table.receive(flat_footed)) == 190


@pytest.mark.parametrize(("slashing", "fire", "is_forced"), [(10, 45, False), (45, 1, True)])
def test_a_typed_amount_is_made_up_as_the_hit_was(table, slashing, fire, is_forced):
    table.receive(message("set", options={"massive_damage.ignores": ["energy"]}))
    parts = [{"type": "slashing", "total": slashing}, {"type": "fire", "total": fire}]
    hit = table.receive(attack(damage=parts, rolled={"attack": 15, "save": 20}))
    amended = table.receive(command("amend", hit, overrides={"amount": 50}))
    assert (amended["result"]["damage"], bool(amended["result"]["massive"])) == (50, is_forced)


def test_a_typed_amount_keeps_its_nonlethal_share(table):
    parts = [{"type": "nonlethal", "total": 15}, {"type": "fire", "total": 5}]
    hit = table.receive(attack(damage=parts, overrides={"amount": 8}))
    assert (after(hit), after(hit, "nonlethal")) == (198, 6)


@pytest.fixture
def deadly_undo(table):
    healed = table.receive(heal(12, creature(role="pc", hp=5)))
    table.receive(attack(20, IT))
    return table.receive(command("undo", healed))


def test_an_undo_that_kills_a_pc_is_held_however_often_it_is_sent(table, deadly_undo):
    for held in (deadly_undo, table.receive(command("undo", deadly_undo["event"]))):
        assert (held["pending"], held["updates"], audiences(held)) == ("approval", [], ["gm"])
        assert (held["event"]["status"], held["event"]["amendment"]) == ("held", True)
        assert "If approved, ogre: -3 → -15 hp, dead" in card(held, "gm")
    assert "as it is" in refusal(table, command("approve", held["event"], overrides=HALF))


@pytest.mark.parametrize(
    ("answer", "status", "left"),
    [("approve", "undone", -15), ("withdraw", "applied", -3), ("retract", "undone", -15)],
)
def test_a_held_undo_is_approved_or_withdrawn(table, deadly_undo, answer, status, left):
    settled = Table(table.log).receive(command(answer, deadly_undo["event"]))
    assert (settled["event"]["status"], hit_points(table, "ogre")) == (status, left)


@pytest.mark.parametrize(
    "keys",
    [
        {"type": "retract"},
        {"type": "undo", "id": "unwritten:1"},
        {"type": "undo", "id": "planarally:unwritten:1"},
    ],
)
def test_a_retraction_is_never_held_and_the_players_never_hear_of_it(table, keys):
    healed = table.receive(heal(12, creature(role="pc", hp=5)))
    table.receive(attack(20, IT))
    outcome = table.receive(command("undo", healed) | keys)
    assert (outcome["event"]["status"], audiences(outcome)) == ("undone", ["gm"])
    assert card(outcome, "gm").startswith("ogre — Not applied\n12 healing")


def test_a_later_card_that_no_longer_holds_is_restated_for_each_audience(table):
    first = table.receive(attack(15, creature(hp=20)))
    kill = table.receive(attack(18, IT))
    unseen = table.receive(attack(1, IT, secret=True))
    amended = table.receive(command("amend", first, overrides={"verdict": "miss"}))
    public, secret = amended["restated"]
    assert (public["id"], public["text"]) == (kill["id"], "After a correction: ogre: 20 → 2 hp")
    assert public["card"]["text"] == "koth → ogre — Hit\nAttack 25, 18 damage rolled"
    assert (secret["id"], secret["card"]) == (unseen["id"], None)
    assert card(query(table, "event", of=kill["id"]), "all") == public["card"]["text"]
    assert "is ogre really up?" in card(amended, "gm")


def test_an_amended_card_has_its_own_hit_points_and_the_correction(table):
    hit = table.receive(attack(20, creature(role="pc", hp=50)))
    table.receive(attack(5, IT))
    halved = table.receive(command("amend", hit, overrides=HALF))
    for audience in ("all", "gm"):
        assert "ogre: 50 → 40 hp\nWith this correction, ogre: 25 → 35 hp" in card(halved, audience)


def test_a_card_keeps_its_hit_points_when_a_command_changes_none(table):
    table.receive(settings(saves="ask_pcs"))
    hit = table.receive(attack(45, creature(role="pc", hp=50)))
    saved = table.receive(command("save", hit, roll=20))
    same = table.receive(command("amend", hit, overrides={"ac_bonus": 1}))
    table.receive(command("amend", hit, overrides={"verdict": "critical"}))
    for outcome in (saved, same, table.receive(command("withdraw", hit))):
        assert outcome["updates"] == []
        assert all("ogre: 50 → 5 hp" in card(outcome, audience) for audience in ("all", "gm"))


def test_a_hold_and_an_undo_from_before_watching_still_apply(table):
    hit = table.receive(attack(10))
    held = table.receive(attack(20, IT, allows="Reflex half"))
    table.receive(settings(apply=False))
    assert after(table.receive(command("approve", held))) == 170
    assert after(table.receive(command("undo", hit))) == 180


def test_a_watched_death_only_says_would(table):
    table.receive(settings(apply=False))
    held = table.receive(attack(35, creature(role="pc", hp=20, max_hp=20)))
    approved = table.receive(command("approve", held))
    assert (approved["updates"], stands(table)) == ([], (20, 0, "up"))
    for text in (card(held, "gm"), card(approved, "gm"), card(approved, "all")):
        assert "ogre would go 20 → -15 hp, dead" in text
        assert "ogre: 20" not in text


def test_an_outcome_that_has_been_sent_never_changes(table):
    events = [attack(15, creature(role="pc", hp=40)), attack(39, IT), heal(5, IT)]
    sent = [table.receive(event) for event in events]
    sent.append(table.receive(command("undo", events[0])))
    restarted = Table(table.log, scripted())
    assert query(restarted, "outcomes")["outcomes"] == sent
    assert query(restarted, "table")["waiting"] == [sent[1]]
    assert restarted.receive(events[2]) == sent[2] | {"repeat": True}


def test_a_correction_takes_a_constitution_that_only_an_earlier_sheet_had():
    table = new_table("pf1")
    table.receive(attack(10, creature(hp=40)))
    healed = table.receive(heal(5, IT))
    table.receive(attack(33, {"id": "ogre", "hp": 35, "max_hp": 200, "ac": 15}))
    assert after(table.receive(command("undo", healed)), "state") == "dying"


def test_the_players_are_not_told_of_a_save_when_the_damage_alone_now_kills(table):
    healed = table.receive(heal(50, creature(hp=30, max_hp=100)))
    table.receive(attack(45, IT, rolled=FAILS))
    [restated] = table.receive(command("undo", healed))["restated"]
    assert restated["card"]["text"].endswith("45 damage rolled\nogre is dead")
