"""One event on many targets: one roll, one card, and parts that are corrected alone or together."""

import pytest

from tests.support.messages import (
    after,
    attack,
    audiences,
    card,
    command,
    creature,
    damage,
    fireball,
    message,
    observe,
    of_parts,
    settings,
)
from tests.support.tables import hit_points, new_table, query, refusal, scripted, seeded
from vtt_bridge.table.table import Table

ORC, OGRE = creature("orc", name="Orc", hp=5, max_hp=5, ref=0), creature(name="Ogre", hp=40, ref=0)
MIRA = creature("mira", name="Mira", role="pc", hp=12, max_hp=30, ref=2)
WOLF = creature("wolf", name="Wolf", hp=30)  # without a Reflex save


def table_of(*faces):
    return new_table(dice=scripted(*faces), approval="pc_death")


def test_a_fireball_is_settled_in_one_message_and_undone_in_one():
    orcs = [ORC | {"id": f"orc{n}", "name": f"Orc {n}"} for n in range(6)]
    rogue = creature("rogue", role="pc", hp=30, ref=9, evasion="evasion")
    giant = creature("giant", hp=142, ref=4, immunities=["fire"])
    table = table_of(*[3] * 9, *[2] * 5, 17, 8, 1)
    line = "Fireball (9d6 fire, Reflex DC 17 half)"
    outcome = table.receive(message("damage", line=line, targets=[*orcs, rogue, giant]))
    assert (outcome["pending"], audiences(outcome)) == (None, ["all", "gm"])
    assert of_parts(outcome, "damage") == [27] * 5 + [13, 0, 0]
    assert [each["after"]["hp"] for each in outcome["updates"]] == [-22] * 5 + [-8]

    undone = table.receive(command("undo", outcome))
    assert of_parts(undone, "status") == ["undone"] * 8
    assert hit_points(table, "orc0", "orc5", "rogue", "giant") == [5, 5, 30, 142]
    assert (table.seq, undone["choices"]) == (2, [])


def test_the_card_has_the_roll_once_and_a_row_for_each_target():
    rogue = MIRA | {"evasion": "evasion"}
    event = fireball(0, OGRE, rogue, rolls=[15, 15], damage=[{"type": "fire", "formula": "4d8"}])
    outcome = table_of(7, 7, 7, 7).receive(event)
    assert card(outcome, "gm").splitlines() == [
        "2 targets: Fireball — Damage",
        "4d8 rolls 28",
        "Ogre: 40 → 26 hp · Reflex DC 15; saved with 15 (15 + 0)."
        " 28 rolled, fire halved to 14, 14 taken",
        "Mira: no change · Reflex DC 15; saved with 17 (15 + 2). Evasion."
        " 28 rolled, fire avoided, 0 taken",
        "srd35",
    ]
    assert card(outcome, "all").splitlines() == [
        "Several targets: Fireball — Damage",
        "28 damage rolled",
        "Ogre · Reflex save made",
        "Mira · Reflex save, saved with 17. 0 taken",
    ]


@pytest.mark.parametrize(
    "secret",
    [
        {"ref": 9},
        {"immunities": ["fire"]},
        {"resistances": {"fire": 10}},
        {"spell_resistance": 40},
        {"evasion": "improved"},
        {"subtypes": ["swarm"], "hp": 99},
    ],
)
def test_the_players_card_is_the_same_whatever_a_monsters_defences(secret):
    def seen(monster):
        event = fireball(20, monster, MIRA, rolls=[2, 20], caster_level=5)
        return card(table_of(10).receive(event), "all", "html")

    assert seen(OGRE | secret) == seen(OGRE)


def test_a_hidden_target_has_no_row_for_the_players():
    table, event = table_of(), fireball(4, ORC, OGRE, MIRA, rolls=[2, 2, 2])
    event["each"]["ogre"]["secret"] = True
    outcome = table.receive(event)
    assert "Ogre" not in card(outcome, "all")
    assert audiences(table.receive(command("undo", outcome, part="ogre"))) == ["gm"]
    hidden = table.receive(command("amend", outcome, part="orc", secret=True))
    assert "Orc" not in card(hidden, "all")


def test_one_targets_hold_does_not_delay_the_others():
    table = table_of()
    held = table.receive(fireball(25, OGRE, MIRA, WOLF, rolls=[2, 2, 19]))
    assert (held["pending"], of_parts(held, "status")) == ("approval", ["applied", "held", "held"])
    assert [(h["part"], h["kind"]) for h in held["event"]["holds"]] == [
        ("mira", "pc_death"),
        ("wolf", "missing"),
    ]
    assert (after(held), held["parts"][2]["missing"]["key"]) == (15, "ref")
    assert "Wolf's Reflex is needed" in card(held, "gm")
    assert "Mira" not in card(held, "all")

    table = Table(table.log, scripted())
    approved = table.receive(command("approve", held))
    assert (after(approved, "state"), of_parts(approved, "status")[1:]) == (
        "dead",
        ["applied", "held"],
    )
    assert "Reflex (ref) is needed" in refusal(table, command("approve", held))
    filled = table.receive(command("approve", held, part="wolf", numbers={"ref": 5}))
    assert (after(filled), filled["pending"], table.waiting()) == (18, None, [])
    assert table.log.creature("wolf").ref == 5
    assert all(name in card(filled, "all") for name in ("Ogre", "Mira", "Wolf"))


def test_a_missing_number_holds_its_part_even_at_a_table_that_never_asks():
    table = new_table(dice=scripted(19))
    held = table.receive(fireball(10, OGRE, WOLF, rolls=[2]))
    assert of_parts(held, "status") == ["applied", "held"]
    [preview] = table.receive(observe({"id": "wolf"}, changes={"ref": 1}))["previews"]
    assert "is needed" not in card(preview, "gm")
    assert after(table.receive(command("approve", held))) == 25


def test_a_target_without_hit_points_waits_for_them():
    table = table_of()
    held = table.receive(fireball(10, OGRE, {"id": "bat", "ref": 2}, rolls=[2, 2]))
    assert held["parts"][1]["missing"]["key"] == "hp"
    table.receive(observe({"id": "bat"}, changes={"hp": 30, "max_hp": 30}))
    assert after(table.receive(command("approve", held))) == 20


def test_a_target_whose_state_needs_a_number_keeps_the_hit_points_that_it_came_with():
    table = new_table("pf1")
    bat = {"id": "bat", "hp": -2, "max_hp": 9, "ref": 2}
    held = table.receive(fireball(3, OGRE, bat, rolls=[2, 2]))
    assert after(table.receive(command("approve", held, numbers={"con": 12}))) == -5


def test_a_part_is_amended_and_undone_by_itself():
    table = table_of()
    first = table.receive(fireball(20, ORC, OGRE, rolls=[2, 2]))
    saved = table.receive(command("amend", first, part="ogre", overrides={"saving_throw": "pass"}))
    assert (after(saved), of_parts(saved, "damage")) == (30, [20, 10])
    undone = table.receive(command("undo", first, part="orc"))
    assert (after(undone), of_parts(undone, "status")) == (5, ["undone", "applied"])
    assert "settled" in refusal(table, command("undo", first, part="orc"))
    assert "Orc: undone" in card(query(table, "event", of=first["id"]), "gm")
    assert after(table.receive(command("amend", first, overrides={"half": True}))) == 35
    assert after(table.receive(command("undo", first))) == 40


def test_a_part_can_be_moved_but_not_onto_another_target():
    table = table_of()
    first = table.receive(fireball(4, ORC, OGRE, rolls=[2, 2]))
    assert "hit twice" in refusal(table, command("amend", first, part="orc", target={"id": "ogre"}))
    assert "say which one" in refusal(table, command("amend", first, target=MIRA))
    moved = table.receive(command("amend", first, part="orc", target=MIRA))
    assert (of_parts(moved, "target"), hit_points(table, "orc", "mira")) == (
        ["mira", "ogre"],
        [5, 8],
    )


def test_damage_is_rerolled_for_all_and_a_part_whose_change_is_withdrawn_keeps_the_old_dice():
    table, dice = table_of(4, 25), [{"type": "fire", "formula": "1d30"}]
    first = table.receive(fireball(0, OGRE, MIRA, rolls=[2, 2], damage=dice))
    again = command("amend", first, rolled={"damage": None})
    assert "once for all" in refusal(table, again | {"part": "ogre"})
    assert of_parts(table.receive(again), "status") == ["applied", "held"]
    table.receive(command("withdraw", first))
    halved = table.receive(command("amend", first, overrides={"half": True}))
    assert of_parts(halved, "damage") == [12, 2]


def test_approving_all_kills_no_pc_whose_death_the_card_did_not_show():
    table, tom = table_of(), MIRA | {"id": "tom", "name": "Tom", "hp": 30, "special": ["blur"]}
    held = table.receive(fireball(25, MIRA, tom, rolls=[2, 2]))
    table.receive(damage(20, {"id": "tom"}, overrides={"amount": 20}))
    table.receive(observe({"id": "tom"}, changes={"hp": 10}))
    everyone = held["choices"][0]["buttons"][0]
    assert everyone["label"] == "Approve all"
    approved = table.receive(command("approve", held) | everyone["send"])
    assert of_parts(approved, "status") == ["applied", "held"]


def test_a_correction_restates_the_whole_card_of_a_later_fireball():
    table = table_of()
    hit = table.receive(attack(30, OGRE))
    later = table.receive(fireball(20, {"id": "ogre"}, ORC, rolls=[2, 2]))
    [restated] = table.receive(command("undo", hit))["restated"]
    assert (restated["id"], restated["text"]) == (
        later["id"],
        "After a correction: Ogre: 40 → 20 hp",
    )
    assert restated["card"]["text"].splitlines()[2:] == ["Ogre", "Orc is dead"]


def test_watching_applies_no_part():
    table = table_of()
    table.receive(settings(apply=False))
    outcome = table.receive(fireball(4, OGRE, MIRA, rolls=[2, 2]))
    assert (outcome["updates"], of_parts(outcome, "status")) == ([], ["watched"] * 2)
    assert card(outcome, "all").count("Watch only") == 1
    assert table.receive(command("undo", outcome, part="mira"))["updates"] == []


def test_two_areas_in_a_batch_both_land():
    table, events = table_of(), [fireball(9, OGRE, MIRA, rolls=[2, 20]) for _ in range(2)]
    table.receive(message("batch", events=events))
    assert hit_points(table, "ogre", "mira") == [22, 4]


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"targets": []}, "targets: name at least one"),
        ({"targets": [ORC, ORC]}, "'orc' is listed twice"),
        ({"targets": [ORC] * 101}, "the limit is 100"),
        ({"targets": [ORC, OGRE | {"ref": "x"}]}, "targets[1].ref"),
        ({"targets": [ORC, {"id": "nobody"}]}, "no hit points for 'nobody'"),
        ({"target": ORC}, "not both"),
        ({"each": {"orx": {}}}, "'orx' is none of the targets"),
        ({"each": {"orc": {"rolled": {"saving_throw": 21}}}}, "each.orc.rolled.saving_throw"),
        ({"saving_throw": {"kind": "dodge", "dc": 12}}, "saving_throw.kind"),
    ],
)
def test_a_faulty_event_is_refused_whole(keys, complaint):
    table = new_table(dice=seeded(1))
    assert complaint in refusal(table, fireball(4, ORC, OGRE) | keys)
    assert table.log.creature("orc") is None


def test_a_part_that_is_no_target_is_named():
    table = table_of()
    first = table.receive(fireball(4, ORC, OGRE, rolls=[2, 2]))
    assert "'ogr' is no target of this event" in refusal(table, command("undo", first, part="ogr"))


def test_a_part_that_lacks_two_numbers_is_asked_for_each_in_turn():
    table = new_table("pf1")
    held = table.receive(fireball(20, OGRE, {"id": "x", "hp": 8, "max_hp": 8}, rolls=[2, 2]))
    again = table.receive(command("approve", held, numbers={"ref": 0}))
    assert (again["parts"][1]["missing"]["key"], "Approved" in card(again, "gm")) == ("con", False)
    assert after(table.receive(command("approve", held, numbers={"con": 10})), "state") == "dead"


def test_healing_that_is_amended_for_one_is_told_row_by_row():
    table = table_of()
    first = table.receive(
        message("heal", amount=8, targets=[MIRA, MIRA | {"id": "b", "name": "B"}])
    )
    amended = table.receive(command("amend", first, part="b", overrides={"amount": 9}))
    assert card(amended, "all").splitlines()[1] == "Mira: 12 → 20 hp · 8 healing"


def test_the_players_card_loses_the_row_of_a_part_that_is_retracted():
    table = table_of()
    first = table.receive(fireball(9, ORC, OGRE, rolls=[2, 2]))
    seen = card(table.receive(command("retract", first, part="orc")), "all")
    assert seen == card(query(table, "event", of=first["id"]), "all")
    assert ("Ogre" in seen, "Orc" in seen) == (True, False)
