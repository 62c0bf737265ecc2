"""Players roll their own saving throws, and the damage waits for them."""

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
    of_parts,
    saving,
    settings,
)
from tests.support.tables import hit_points, new_table, refusal, scripted
from vtt_bridge.table.table import Table

MIRA = creature("mira", name="Mira", role="pc", hp=90, max_hp=90, ref=2)
TOM, OGRE = MIRA | {"id": "tom", "name": "Tom"}, creature(ref=0)


def asking(*faces):
    table = new_table(dice=scripted(*faces), approval="pc_death")
    table.receive(settings(saves="ask_pcs"))
    return table


def test_each_player_rolls_in_their_own_time_and_the_gm_rolls_for_the_rest():
    table, zed = asking(2), MIRA | {"id": "zed"}
    first = table.receive(fireball(20, OGRE, MIRA, TOM, zed))
    assert (after(first), of_parts(first, "status")) == (180, ["applied", *["save"] * 3])
    assert first["parts"][1]["save"] == {"dc": 15, "bonus": 2, "kind": "reflex"}
    assert "Mira must roll" in card(first, "all")
    assert "say whose roll" in refusal(table, command("save", first, roll=15))

    table = Table(table.log, scripted(19, 3))
    answered = table.receive(command("save", first, part="tom", roll=15))
    assert (after(answered), answered["pending"]) == (80, "save")
    assert "amended" not in card(answered, "all")
    assert "settled" in refusal(table, command("save", first, part="tom", roll=20))
    assert table.receive(command("save", first))["pending"] is None
    assert hit_points(table, "mira", "tom", "zed") == [80, 80, 70]


def test_a_late_throw_counts_from_its_answer():
    table = asking()
    first = table.receive(fireball(20, MIRA | {"hp": 85}))
    table.receive(heal(30, {"id": "mira"}))
    assert after(table.receive(command("save", first, roll=2))) == 70
    assert after(table.receive(command("amend", first, overrides={"save_bonus": 11}))) == 80


def test_massive_damage_is_a_second_save_for_the_same_player():
    table = asking()
    first = table.receive(damage(60, MIRA, saving_throw=saving()))
    assert (first["updates"], first["result"]["saving_throw"]["saved"]) == ([], None)
    failed = table.receive(command("save", first, roll=2))
    assert (after(failed), failed["event"]["save"]) == (30, {"dc": 15, "bonus": 5})
    assert table.receive(command("save", first, roll=10))["event"]["status"] == "applied"


def test_a_throw_that_kills_waits_for_the_gm_and_gives_no_second_try():
    table = asking()
    first = table.receive(fireball(25, MIRA | {"hp": 10}))
    table.receive(damage(1, {"id": "mira"}))
    held = table.receive(command("save", first, roll=2))
    assert (held["pending"], held["event"]["amendment"]) == ("approval", False)
    assert "is held" in refusal(table, command("save", first, roll=20))
    table.receive(command("amend", first, overrides={"damage_bonus": 1}))
    assert table.receive(command("withdraw", first))["pending"] == "approval"
    assert after(table.receive(command("approve", first, overrides={"saving_throw": "pass"}))) == -3


def test_a_bonus_can_be_added_before_the_player_rolls():
    table = asking()
    first = table.receive(damage(20, MIRA, saving_throw=saving()))
    covered = table.receive(command("amend", first, overrides={"cover": "half"}))
    assert covered["event"]["save"]["bonus"] == 4
    assert after(table.receive(command("save", first, roll=11))) == 80


@pytest.mark.parametrize(("roll", "pending"), [(20, None), (2, "approval")])
def test_a_player_rolls_against_a_coup_de_grace(roll, pending):
    table = asking()
    first = table.receive(attack(5, MIRA, coup_de_grace=True))
    assert first["event"]["save"] == {"dc": 20, "bonus": 5, "kind": "fortitude"}
    assert table.receive(command("save", first, roll=roll))["pending"] == pending


def test_a_monsters_dc_is_not_shown_but_a_pcs_is():
    def seen(role):
        event = fireball(20, MIRA, attacker={"id": role, "role": role})
        return card(asking().receive(event), "all")

    assert ("DC 15" in seen("pc"), "DC" in seen("villain")) == (True, False)


@pytest.mark.parametrize("key", ["save", "saving_throw"])
def test_passing_a_save_that_came_as_text_is_refused_and_not_dealt_in_full(key):
    table = new_table(approval="pc_death")
    held = table.receive(damage(20, allows="Reflex half, DC 17"))
    assert "would deal full damage" in refusal(
        table, command("approve", held, overrides={key: "pass"})
    )
    assert (
        after(table.receive(command("approve", held, overrides={key: "pass", "half": True}))) == 190
    )


def test_a_line_from_a_client_that_sends_no_reflex_save_is_held_as_it_always_was():
    table = new_table(dice=scripted(6), approval="pc_death")
    held = table.receive(message("damage", line="1d6 fire, Reflex DC 15 half", target=creature()))
    assert [hold["kind"] for hold in held["event"]["holds"]] == ["allows"]
    assert after(table.receive(command("approve", held))) == 194


def test_a_spell_without_a_caster_level_waits_for_one_against_spell_resistance():
    table = new_table(dice=scripted(3), approval="pc_death")
    held = table.receive(fireball(20, OGRE | {"spell_resistance": 15}, rolls=[2]))
    checked = table.receive(command("approve", held, overrides={"caster_level": 9}))
    assert (checked["pending"], checked["result"]["resisted"]) == (None, True)


def test_a_button_drawn_before_a_players_failed_save_approves_no_death():
    table, drow = asking(), OGRE | {"spell_resistance": 9}
    first = table.receive(
        fireball(30, MIRA | {"hp": 10}, drow, drow | {"id": "b"}, rolls=[0, 2, 2])
    )
    table.receive(command("save", first, roll=2))
    approved = table.receive(command("approve", first) | first["choices"][0]["buttons"][0]["send"])
    assert of_parts(approved, "status") == ["held", "applied", "applied"]
    assert "must roll" not in card(approved, "all")


def test_one_who_has_fallen_since_the_blast_saves_as_she_then_stood():
    table, rogue = asking(), MIRA | {"hp": 20, "ref": 9, "dex": 18, "evasion": "evasion"}
    first = table.receive(fireball(24, rogue))
    table.receive(damage(21, {"id": "mira"}))
    assert of_parts(table.receive(command("save", first, roll=8)), "damage") == [0]
    assert of_parts(table.receive(command("amend", first, rolled={"damage": 9})), "damage") == [0]


def test_passing_the_text_of_a_save_is_refused_beside_a_massive_damage_save_that_was_made():
    table = new_table(approval="pc_death")
    held = table.receive(damage(60, allows="Reflex half", rolled={"save": 20}))
    assert "full damage" in refusal(table, command("approve", held, overrides={"save": "pass"}))
