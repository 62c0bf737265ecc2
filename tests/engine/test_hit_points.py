import pytest

from tests.support.messages import after, attack, card, creature, damage, heal
from tests.support.tables import new_table, play, refusal


@pytest.mark.parametrize(
    ("rules", "dr", "properties", "taken"),
    [
        ("srd35", "10/magic", ["+1"], 14),
        ("srd35", "10/+1", ["magic"], 4),
        ("srd35", "10/epic", ["+6"], 14),
        ("srd35", "10/silver", ["+5"], 4),
        ("modern", "10/silver", ["+1"], 14),
        ("modern", "10/silver", ["magic"], 4),
        ("pf1", "10/cold iron", ["+3"], 14),
        ("pf1", "10/adamantine", ["+3"], 4),
        ("srd35", "DR 10/Cold Iron and good", ["cold_iron", "Good"], 14),
        ("srd35", "10/–", ["+9"], 4),
        ("srd35", "20/-", [], 0),
    ],
)
def test_damage_reduction_yields_only_to_what_it_names(rules, dr, properties, taken):
    blow = attack(14, creature(dr=[dr]), properties=properties)
    assert play(blow, rules)["result"]["damage"] == taken


def test_damage_reduction_applies_once_and_only_to_weapons():
    parts = [{"type": "slashing", "total": 3}, {"type": "piercing", "total": 9}]
    tough = creature(dr=["5/-"])
    assert play(attack(target=tough, damage=parts))["result"]["damage"] == 7
    assert play(damage(12, tough))["result"]["damage"] == 12


def test_the_gm_is_told_when_damage_reduction_turns_on_an_unknown_weapon_type():
    blow = attack(target=creature(dr=["5/bludgeoning"]), damage=[{"total": 8}])
    assert "damage type is unknown" in card(play(blow), "gm")


def test_halving_comes_before_resistance_and_vulnerability_after():
    target = creature(resistances={"Fire": 10}, vulnerabilities=["fire"], immunities=["electric"])
    parts = [{"type": "fire", "total": 35}, {"type": "electricity", "total": 20}]
    outcome = play(damage(target=target, damage=parts, overrides={"half": True}))
    assert outcome["result"]["damage"] == 10


def test_a_penalty_sent_as_its_own_part_comes_off_the_weapon():
    parts = [{"type": "fire", "total": 4}, {"type": "slashing", "total": 5}, {"total": -2}]
    blow = attack(target=creature(immunities=["fire"]), damage=parts)
    assert play(blow)["result"]["damage"] == 3


def test_the_gms_amount_is_final_and_can_force_a_save():
    blow = attack(5, creature(dr=["10/-"]), overrides={"amount": 50, "save": "pass"})
    assert play(blow)["result"]["massive"] == {"threshold": 50, "dc": 15, "saved": True}


@pytest.mark.parametrize(
    ("target", "total", "state"),
    [
        ({"hp": 8}, 8, "disabled"),
        ({"hp": 8}, 9, "dying"),
        ({"hp": 8, "fights_on": True}, 17, "disabled"),
        ({"hp": 8, "fights_on": True}, 18, "dead"),
        ({"hp": -3, "state": "stable"}, 1, "dying"),
        ({"hp": 20, "nonlethal": 12}, 8, "staggered"),
        ({"hp": 20, "state": "unconscious"}, 8, "unconscious"),
        ({"hp": 20, "state": "dead"}, 8, "dead"),
    ],
)
def test_the_state_follows_the_wound(target, total, state):
    assert after(play(attack(total, creature(**target))), "state") == state


@pytest.mark.parametrize(("total", "state"), [(59, "up"), (60, "staggered"), (61, "unconscious")])
def test_nonlethal_damage_adds_up_and_is_never_massive(total, state):
    outcome = play(attack(total, creature(hp=60), nonlethal=True))
    assert (after(outcome), after(outcome, "nonlethal"), after(outcome, "state")) == (
        60,
        total,
        state,
    )
    assert outcome["result"]["massive"] is None


def test_in_pathfinder_nonlethal_damage_past_the_maximum_is_lethal():
    outcome = play(attack(9, creature(hp=20, max_hp=20, nonlethal=15), nonlethal=True), "pf1")
    assert (after(outcome), after(outcome, "nonlethal")) == (16, 20)


def test_in_pathfinder_a_feeble_hit_is_nonlethal():
    outcome = play(attack(-1), "pf1")
    assert (after(outcome), after(outcome, "nonlethal")) == (200, 1)


def test_undead_ignore_nonlethal_damage():
    assert play(attack(9, creature(type="undead"), nonlethal=True))["updates"] == []


@pytest.mark.parametrize("rules", ["modern", "alternity"])
def test_in_modern_a_punch_at_the_threshold_dazes_or_knocks_out(rules):
    def punch(total, save):
        rolled = {"attack": 15, "save": save, "unconscious_for": 3}
        return play(attack(total, creature(role="pc"), nonlethal=True, rolled=rolled), rules)

    assert punch(13, 1)["updates"] == []
    assert "Dazed" in card(punch(14, 10), "gm")
    knocked_out = punch(14, 9)
    assert knocked_out["updates"][0]["after"] == {
        "hp": 200, "temp_hp": 0, "nonlethal": 0, "state": "unconscious"
    }  # fmt: skip
    assert knocked_out["result"]["knockout"] == {"threshold": 14, "dc": 15, "saved": False}


@pytest.mark.parametrize(
    ("target", "amount", "expected"),
    [
        ({"hp": 195, "nonlethal": 30}, 20, (200, 10, "up")),
        ({"hp": -6}, 2, (-4, 0, "stable")),
        ({"hp": -6}, 6, (0, 0, "disabled")),
        ({"hp": -6, "state": "stable"}, 7, (1, 0, "up")),
    ],
)
def test_healing_stops_at_the_maximum_and_stabilises(target, amount, expected):
    outcome = play(heal(amount, creature(**target)))
    assert (after(outcome), after(outcome, "nonlethal"), after(outcome, "state")) == expected


def test_healing_does_nothing_for_the_dead():
    outcome = play(heal(50, creature(hp=-10)))
    assert outcome["updates"] == []
    assert "nothing for the dead" in card(outcome, "gm")


def test_pathfinder_asks_for_constitution_only_when_it_decides_a_death():
    target = {"id": "t", "hp": 8, "max_hp": 8, "ac": 10}
    assert after(play(attack(8, target), "pf1"), "state") == "disabled"
    assert "Constitution (con) is needed" in refusal(new_table("pf1"), attack(9, target))


def test_healing_the_undead_is_queried():
    assert "work on the undead?" in card(play(heal(5, creature(hp=9, type="undead"))), "gm")
