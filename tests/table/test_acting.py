"""An `act`: a line, its switches and a player's own dice, in one message."""

import pytest

from tests.support.messages import message
from tests.support.rounds import Fight, warnings
from tests.support.tables import query, refusal
from vtt_bridge.table.batches import as_sent

HAMMER = "Great hammer +12/+7 (1d12+7/x3)"
FIREBALL = "Fireball (2d6 fire, Reflex DC 17 half)"


def fight(rules="srd35", dice=(), **ogre):
    return Fight(rules, dice, koth={"name": "Koth", "role": "pc"}, ogre={"name": "Ogre", **ogre})


def act(line=HAMMER, targets=("ogre",), **keys):
    return message("act", attacker="koth", line=line, targets=list(targets), **keys)


def played(table, sent):
    *outcomes, answer = as_sent(table.send(sent))
    return outcomes, answer


def answering(sent, question, number):
    question["called"][question["roll"]][question["key"]] = number
    return sent | {"called": question["called"]}


def test_a_full_attack_is_one_group_and_counts_once_however_often_it_is_sent():
    table, sent = fight(dice=[15, 3, 15, 5]), act()
    outcomes, answer = played(table, sent)
    again, _ = played(table, sent)
    assert [each["event"]["group"] for each in outcomes] == [sent["id"]] * 2
    assert [each["repeat"] for each in again] == [True, True]
    assert (table.stands("ogre", "hp"), answer["unplayed"]) == (178, [])


def test_what_is_left_of_a_full_attack_can_go_to_another_target():
    table = fight(dice=[15, 3, 15, 5], hp=5)
    assert played(table, act())[1]["unplayed"] == [1]
    [rest], _ = played(table, act(targets=["koth"], only=[1]))
    assert (rest["result"]["attack_total"], rest["result"]["damage"]) == (22, 12)


@pytest.mark.parametrize(
    ("line", "switches", "total", "damage"),
    [
        ("Greataxe +12 (1d12+7)", {"flanking": 1}, 29, 8),
        ("Greataxe +12 (1d12+7)", {"flanking": 1, "charge": 1}, 31, 8),
        ("Greataxe +12 (1d12+7)", {"power_attack": 3}, 24, 14),
        ("Javelin +12 ranged (1d12+7)", {"flanking": 1, "charge": 1, "power_attack": 3}, 27, 8),
    ],
)
def test_a_switch_changes_the_rolls_that_it_suits(line, switches, total, damage):
    [outcome], _ = played(fight(dice=[15, 1]), act(line, switches=switches))
    assert (outcome["result"]["attack_total"], outcome["result"]["damage"]) == (total, damage)


def test_in_a_fight_a_charge_costs_armour_class_until_the_next_turn():
    table = fight(dice=[15, 1])
    plain = table.armour_class("koth", by="ogre")
    table.order("begin", totals={"koth": 20})
    table.order("next")
    [attack, _], _ = played(table, act(only=[0], switches={"charge": 1}))
    assert attack["result"]["attack_total"] == 29
    assert table.armour_class("koth", by="ogre") == plain - 2
    assert table.bonuses("koth", "ogre") == (0, 0)  # as for an attack of opportunity
    table.order("next")
    assert table.armour_class("koth", by="ogre") == plain


@pytest.mark.parametrize(("switches", "forced"), [({"weapon": 1}, True), ({}, False)])
def test_typed_damage_forces_the_house_save_only_as_a_weapons(switches, forced):
    [outcome], _ = played(fight("koth", [20]), act("damage 45", ["koth"], switches=switches))
    assert bool(outcome["result"]["massive"]) == forced


def test_a_coup_de_grace_and_autofire_are_one_roll_of_a_full_attack():
    table = fight("modern", lambda sides: 2, ref=0)
    [coup], _ = played(table, act("Knife +6/+1 (1d4)", switches={"coup_de_grace": 1}))
    gun = act("+9/+4 ranged (2d8, M16A2)", ["ogre", "koth"], switches={"autofire": 1})
    [spray], _ = played(table, gun)
    assert coup["result"]["critical"]
    assert spray["event"]["targets"] == ["ogre", "koth"]


def test_a_hidden_creature_stays_off_the_players_cards_until_it_is_revealed():
    table = fight(dice=lambda sides: 2, ref=0)
    table.order("begin", totals={"koth": 20, "ogre": 10})
    table.order("hide", creatures=["ogre"])

    def seen(sent):
        cards = (card for each in played(table, sent)[0] for card in each["cards"])
        return " ".join(card["text"] for card in cards if card["audience"] == "all")

    prone = message(
        "act", attacker="ogre", targets=["koth"], event={"type": "effect", "name": "prone"}
    )
    assert seen(act()) == seen(prone) == ""
    assert "Ogre" not in seen(act("Rend 2d6", ["ogre", "koth"])) != ""
    table.order("reveal", creatures=["ogre"])
    assert "Ogre" in seen(act())


def test_a_players_dice_are_asked_for_as_they_are_needed_and_nothing_lands_early():
    table, sent, asked = fight(dice=lambda sides: 2), act(called=[{"attack": 20}]), []
    for number in (14, 41, 15, 9):
        question = played(table, sent)[1]["asks"]
        asked.append((question["label"], table.stands("ogre", "hp")))
        sent = answering(sent, question, number)
    assert played(table, sent)[1]["asks"] is None
    assert asked == [
        ("To confirm", 200),
        ("Damage rolled (1d12+7, 3 times in all)", 200),
        ("Their d20", 159),
        ("Damage rolled (1d12+7)", 159),
    ]
    assert table.stands("ogre", "hp") == 150


@pytest.mark.parametrize(
    ("called", "ogre", "text"),
    [
        ({"attack": 20, "confirm": 1, "damage": 41}, {}, "It hits Ogre, but is no critical."),
        (
            {"attack": 20, "confirm": 19, "damage": 41},
            {"type": "undead"},
            "It hits Ogre, but is no critical.",
        ),
        (
            {"attack": 20, "confirm": 19, "damage": 9, "critical": False},
            {},
            "A critical hit on Ogre, ×3.",
        ),
    ],
)
def test_damage_that_was_called_for_another_verdict_is_asked_again(called, ogre, text):
    table = fight(dice=lambda sides: 2, **ogre)
    question = played(table, act(only=[0], called=[called]))[1]["asks"]
    assert (question["key"], question["text"], table.stands("ogre", "hp")) == ("damage", text, 200)


def test_each_part_of_the_damage_is_asked_for_and_can_be_left_to_the_bridge():
    table = fight(dice=lambda sides: 2)
    sent = act("Rapier +10 (1d6+2 plus 4d6 sneak attack)", called=[{"attack": 15, "damage": 5}])
    question = played(table, sent)[1]["asks"]
    [outcome], _ = played(table, answering(sent, question, None))
    assert (question["label"], outcome["result"]["damage"]) == ("Precision damage rolled (4d6)", 13)


def test_a_question_is_no_second_chance_for_concealment():
    table = fight(dice=[90, 1])
    sent = act(only=[0], switches={"concealment": 1}, called=[{"attack": 15}])
    [outcome], _ = played(table, answering(sent, played(table, sent)[1]["asks"], 12))
    assert outcome["result"]["damage"] == 12


def test_a_called_amount_is_a_fireballs_or_a_cures():
    table = fight(dice=lambda sides: 1, ref=0)
    played(table, act(FIREBALL, called=[{"damage": 11}]))
    played(table, act("Cure light wounds (heals 1d8+5)", called=[{"damage": 7}]))
    assert table.stands("ogre", "hp") == 196


def test_a_line_says_how_it_can_be_used():
    table = fight().table
    [hammer] = query(table, "actions", line=HAMMER)["actions"]
    [fireball] = query(table, "actions", line=FIREBALL)["actions"]
    assert [roll["label"] for roll in hammer["rolls"]] == ["Great hammer +12", "Great hammer +7"]
    assert (hammer["several"], fireball["several"]) == ("never", "usually")
    assert fireball["switches"] == ["secret"]


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"line": "Bite +5 (1d6) or claw +5 (1d4)"}, "alternatives"),
        ({"choice": 1}, "this line has 1"),
        ({"only": [2]}, "this has 2 rolls"),
        ({"switches": {"flankng": 1}}, "did you mean 'flanking'"),
        ({"called": [{}, {}, {}]}, "more rolls"),
        ({"called": [{"attack": 21}]}, "1 to 20"),
        ({"called": [{"damage_3": 2}]}, "no such damage"),
        ({"targets": ["ogre", "koth"]}, "an attack has one"),
    ],
)
def test_an_act_that_cannot_be_played_says_why(keys, reason):
    assert reason in refusal(fight().table, act(**keys))


def test_two_devices_that_end_the_same_turn_skip_nobody():
    table = fight()
    table.order("begin", totals={"koth": 20, "ogre": 10})
    table.order("next")
    table.order("next", during="koth")
    late = message("initiative", do="next", during="koth")
    assert "no longer Koth's turn" in refusal(table.table, late)
    assert "not made" in refusal(table.table, message("initiative", do="next", follows=late["id"]))
    assert table.table.order()["current"] == "ogre"


def test_one_modifier_stands_in_for_those_that_the_sheets_lack():
    table = fight(dice=[10, 10], initiative=-1)
    order = table.order("begin", creatures=["koth", "ogre"], modifier=3)["order"]
    assert [place["initiative"] for place in order["places"]] == [13, 9]


def test_a_full_attack_stops_at_a_death_that_waits_for_the_gm():
    table = Fight(dice=[15, 12], approval="pc_death", koth={}, mira={"role": "pc", "hp": 2})
    [bite], answer = played(table, act(targets=["mira"]))
    assert (bite["pending"], answer["unplayed"], table.stands("mira", "hp")) == ("approval", [1], 2)


def test_a_charge_that_waits_for_a_die_has_done_nothing_yet():
    table = fight(dice=lambda sides: 2)
    table.order("begin", totals={"koth": 20})
    outcomes, answer = played(table, act(switches={"charge": 1}, called=[{"attack": 15}]))
    assert (outcomes, answer["unplayed"], table.effects("koth")) == ([], [0, 1], [])


@pytest.mark.parametrize(
    ("called", "question"),
    [
        ({"attack": 15, "damage": 91}, "1d12+7 comes to between 8 and 19. If you mean 91"),
        ({"attack": 20, "confirm": 19, "damage": 15}, "1d12+7, 3 times, comes to between 24 and"),
    ],
)
def test_a_total_that_the_dice_cannot_show_is_asked_about(called, question):
    table, sent = fight(dice=lambda sides: sides), act(only=[0], called=[called])
    asks, total = played(table, sent)[1]["asks"], called["damage"]
    assert (question in asks["text"], table.stands("ogre", "hp")) == (True, 200)
    assert played(table, answering(sent, asks, total))[0][0]["result"]["damage"] == total


def test_the_gm_is_told_when_a_hidden_creature_leaves_the_order():
    table = fight()
    table.order("begin", totals={"koth": 20, "ogre": 10}, secret=["ogre"])
    assert "Ogre is no longer hidden" in warnings(table.order("end"))
