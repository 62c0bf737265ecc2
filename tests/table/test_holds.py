import pytest

from tests.support.messages import (
    after,
    attack,
    audiences,
    card,
    command,
    creature,
    damage,
    heal,
    message,
    observe,
    settings,
)
from tests.support.tables import hit_points, query, refusal

MIRA = creature("mira", role="pc", hp=8, max_hp=30)
TROLL = creature("troll", special=["regeneration 5"])


def holds(outcome):
    return [hold["kind"] for hold in outcome["event"]["holds"]]


def test_a_monster_dies_at_once(table):
    assert after(table.receive(attack(20, creature(hp=8))), "state") == "dead"


def test_a_pcs_death_waits_and_the_players_see_nothing(table):
    held = table.receive(attack(20, MIRA))
    assert (held["pending"], held["updates"], audiences(held)) == ("approval", [], ["gm"])
    assert (held["result"]["damage"], holds(held)) == (20, ["pc_death"])
    assert "If approved, mira: 8 → -12 hp, dead" in card(held, "gm")

    approved = table.receive(command("approve", held))
    assert (after(approved, "state"), audiences(approved)) == ("dead", ["all", "gm"])


def test_play_goes_on_and_approval_falls_on_the_creature_as_it_then_stands(table):
    held = table.receive(attack(20, MIRA))
    assert after(table.receive(heal(15, {"id": "mira"}))) == 23
    assert after(table.receive(command("approve", held))) == 3


@pytest.mark.parametrize(
    ("event", "kind", "reason"),
    [
        (damage(allows="Reflex half, DC 17"), "allows", "Reflex half, DC 17"),
        (attack(target=TROLL), "special", "regeneration 5"),
        (damage(target=creature(subtypes=["incorporeal"])), "special", "whether this is magical"),
    ],
)
def test_what_the_bridge_cannot_judge_waits_and_says_why(table, event, kind, reason):
    held = table.receive(event)
    assert (holds(held), reason in card(held, "gm")) == ([kind], True)

    table.receive(settings(approval="never"))
    warned = table.receive(event | {"id": "again"})
    assert (warned["pending"], reason in card(warned, "gm")) == (None, True)


def test_a_miss_on_a_troll_needs_no_ruling(table):
    assert table.receive(attack(target=TROLL, rolled={"attack": 1}))["pending"] is None


def test_the_rest_of_a_full_attack_waits_once_its_target_has_dropped(table):
    goblin = creature(hp=5, seq=0)
    first, second = (table.receive(attack(7, goblin, group="g")) for _ in range(2))
    assert (first["pending"], holds(second)) == (None, ["dropped"])
    assert table.receive(attack(1, goblin, group="another"))["pending"] is None

    table.receive(command("undo", first))
    assert table.receive(attack(1, goblin, group="g"))["pending"] is None


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ({}, [180, 50]),
        ({"overrides": {"half": True}}, [190, 50]),
        ({"overrides": {"amount": 0}}, [200, 50]),
        ({"overrides": {"amount": 7}}, [193, 50]),
        ({"target": {"id": "other"}}, [200, 30]),
    ],
)
def test_a_hold_is_settled_in_one_step(table, keys, left):
    table.receive(observe(creature("other", hp=50)))
    held = table.receive(damage(20, allows="Reflex half"))
    assert table.receive(command("approve", held, **keys))["pending"] is None
    assert hit_points(table, "ogre", "other") == left


def test_a_held_hit_moved_to_another_target_and_approved_twice_lands_once(table):
    table.receive(settings(approval="always"))
    held = table.receive(attack(15, creature("a", hp=30)))
    moved = table.receive(command("amend", held, target=creature("b", hp=20)))
    assert (moved["pending"], moved["updates"]) == ("approval", [])
    table.receive(command("approve", held))
    assert refusal(table, command("approve", held)).startswith("settled:")
    assert hit_points(table, "a", "b") == [30, 5]


def test_undo_drops_a_held_event_and_the_players_never_hear_of_it(table):
    held = table.receive(attack(20, MIRA))
    dropped = table.receive(command("undo", held))
    assert (dropped["updates"], audiences(dropped)) == ([], ["gm"])
    assert refusal(table, command("approve", held)).startswith("settled:")


@pytest.mark.parametrize(
    "silencer",
    [
        settings(never_ask=["special"]),
        message("set", creature="troll", traits={"never_ask": ["special"]}),
    ],
)
def test_the_gm_can_stop_being_asked_and_is_still_warned(table, silencer):
    table.receive(silencer)
    outcome = table.receive(attack(target=TROLL))
    assert (outcome["pending"], "regeneration 5" in card(outcome, "gm")) == (None, True)
    assert holds(table.receive(attack(20, TROLL | {"role": "pc", "hp": 1}))) == ["pc_death"]


def test_what_waits_is_listed_until_it_is_settled(table):
    first, second = (table.receive(attack(target=TROLL)) for _ in range(2))
    assert query(table, "table")["waiting"] == [first, second]
    amended = table.receive(command("amend", first, overrides={"half": True}))
    assert query(table, "table")["waiting"] == [second, amended]
    table.receive(command("approve", first))
    table.receive(command("undo", second))
    assert query(table, "table")["waiting"] == []


def test_approval_does_not_cover_a_pcs_death_that_the_card_never_showed(table):
    fireball = table.receive(damage(15, MIRA | {"hp": 30}, allows="Reflex half"))
    table.receive(attack(28, {"id": "mira"}))
    assert holds(table.receive(command("approve", fireball))) == ["pc_death"]
    assert after(table.receive(command("approve", fireball)), "state") == "dead"


def test_a_pc_who_attacks_with_half_a_sheet_is_still_a_pc(table):
    table.receive(observe(MIRA))
    table.receive(attack(attacker={"id": "mira", "hp": 7, "max_hp": 30}))
    assert holds(table.receive(attack(17, {"id": "mira"}))) == ["pc_death"]


@pytest.mark.parametrize("natural", [15, 2])
@pytest.mark.parametrize(
    ("orc", "state"),
    [
        (creature("orc", hp=-12), "dead"),
        (creature("orc", hp=-3), "dying"),
        (creature("orc", hp=-3, state="stable"), "unconscious"),
        (creature("orc", hp=5, nonlethal=6), "unconscious"),
        ({"id": "orc", "state": "dead"}, "dead"),
        ({"id": "orc", "hp": -3}, "dying"),
    ],
)
def test_an_attack_by_one_who_is_down_waits_hit_or_miss(table, orc, state, natural):
    held = table.receive(attack(attacker=orc, rolled={"attack": natural}))
    reason = {"kind": "cannot_act", "text": f"orc is {state}, and cannot attack"}
    assert (held["event"]["holds"], held["updates"], audiences(held)) == ([reason], [], ["gm"])


@pytest.mark.parametrize("keys", [{"hp": 0}, {"hp": -3, "fights_on": True}, {"nonlethal": 200}])
def test_the_disabled_and_the_staggered_can_attack(table, keys):
    assert after(table.receive(attack(attacker=creature("orc", **keys)))) == 190


def test_the_table_knows_that_an_attacker_has_fallen_before_its_vtt_does(table):
    orc = creature("orc", hp=5, seq=0)
    killed = table.receive(attack(20, orc))
    assert holds(table.receive(attack(attacker=orc))) == ["cannot_act"]
    assert holds(table.receive(attack(attacker={"id": "orc"}))) == ["cannot_act"]
    table.receive(command("undo", killed))
    assert holds(table.receive(attack(attacker={"id": "orc"}))) == []


def test_an_attack_by_the_dead_keeps_its_reason_when_amended_and_can_be_approved(table):
    held = table.receive(attack(attacker=creature("orc", hp=-12)))
    amended = table.receive(command("amend", held, overrides={"half": True}))
    assert "orc is dead, and cannot attack" in card(amended, "gm")
    assert after(table.receive(command("approve", held))) == 195


def test_the_spell_of_a_dead_caster_burns_on(table):
    assert after(table.receive(damage(attacker=creature("mage", hp=-12)))) == 190


def test_an_attacker_that_is_never_asked_about_only_gets_a_warning(table):
    table.receive(message("set", creature="orc", traits={"never_ask": ["cannot_act"]}))
    outcome = table.receive(attack(attacker=creature("orc", hp=-3)))
    assert (after(outcome), "orc is dying" in card(outcome, "gm")) == (190, True)
