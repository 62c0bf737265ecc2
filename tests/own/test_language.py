"""What the manual says of a rule. An attack is at +5 against AC 15, and all have 40 hit points."""

import re

import pytest

from tests.support.messages import card, command, fireball, message, settings
from tests.support.own_fight import offers, own_pack, pack_file, rule, starred
from tests.support.rounds import warnings
from tests.support.tables import refusal
from vtt_bridge.engine.own.vocabulary import MOMENTS
from vtt_bridge.packs.handout import handout
from vtt_bridge.shipped import RULES

MANUAL = (RULES.parent / "docs/own-rules.md").read_text(encoding="utf-8")
EXAMPLES = {
    re.search('name = "(.*)"', text)[1]: text
    for text in re.findall("(?s)```toml\n(.*?)```", MANUAL)
}


@pytest.mark.parametrize(
    ("roll", "confirm", "moments"),
    [
        (1, None, "attack miss fumble"),
        (9, None, "attack miss"),
        (10, None, "attack hit before_damage damaged"),
        (20, 2, "attack hit threat before_damage damaged"),
        (20, 15, "attack hit threat critical before_damage damaged"),
    ],
)
def test_the_moments_of_an_attack_come_in_their_order(fight, roll, confirm, moments):
    backwards = reversed(MOMENTS)
    game = fight("".join(rule(f'when = "{each}" | say = "So"', each) for each in backwards))
    assert starred(game.swing(roll, confirm=confirm)) == [f"{m}: So" for m in moments.split()]


def test_a_rule_runs_once_and_sets_off_no_earlier_one(fight):
    game = fight(
        rule('when = "miss" | say = "Missed"', "First")
        + rule('when = "hit" | verdict = "miss"', "Second")
        + rule('when = ["attack", "hit"] | add.attack = 1', "Third")
    )
    assert [text.partition(":")[0] for text in starred(game.swing())] == ["Third", "Second"]
    assert game.stands("ogre", "hp") == 40


@pytest.mark.parametrize(
    ("lines", "damage"),
    [
        ('when = "attack" | add.damage = 3', 26),
        ('when = "hit" | add.damage = 3', 23),
        ('when = "critical" | set.multiplier = 3', 30),
        ('when = "critical" | dice = "roll_once"', 20),
        ('when = "critical" | verdict = "hit"', 10),
        ('when = "before_damage" | add.fire = 8', 23),
        ('when = "before_damage" | add.dr = 4 | set.damage_percent = 50', 6),
        ('when = "damaged" | set.damage = "min(damage, 7)"', 7),
        ('when = "hit" | if = "damage > 20" | add.damage = 1', 20),
        ('when = "hit" | attacker = "villain" | add.damage = 1', 20),
        ('when = "hit" | target = ["undead", "medium"] | add.damage = "attacker.hp / 7"', 25),
    ],
)
def test_what_a_critical_of_twice_ten_comes_to(fight, lines, damage):
    game = fight(rule(lines), ogre={"resistances": {"fire": 5}})
    assert game.swing(20, confirm=15)["result"]["damage"] == damage


def test_a_rule_can_change_the_attacker(fight):
    game = fight(rule('when = "damaged" | add.attacker.hp = "damage / 2"'), mira={"hp": 20})
    hit = game.swing(total=11)
    assert (game.stands("mira", "hp"), game.stands("ogre", "hp")) == (25, 29)
    game.about("undo", hit)
    assert (game.stands("mira", "hp"), game.stands("ogre", "hp")) == (20, 40)


@pytest.mark.parametrize("moment", ["hit", "before_damage", "damaged"])
def test_a_blocks_formulas_see_what_stood_before_it(fight, moment):
    lines = 'set.damage = 0 | add.pool = "damage" | check = "1d4" | dc = "damage" | fail.say = "Ow"'
    game = fight("counters.pool.min = 0\n" + rule(f'when = "{moment}" | {lines}'), 4)
    assert "fails DC 10; Ow" in starred(game.swing())[0]
    assert (game.stands("ogre", "hp"), game.counters("ogre")) == (40, {"pool": 10})


def test_a_check_has_the_numbers_of_the_one_who_rolls_it(fight):
    lines = 'when = "fumble" | check = "dex_mod" | dc = 15 | fail.effect = "prone"'
    game = fight(rule(lines), 10, mira={"dex": 20}, ogre={"dex": 6})
    assert starred(game.swing(1)) == ["Test: check 10 + 5 = 15 passes DC 15"]


def test_a_critical_can_be_rolled_once(fight):
    game = fight(rule('when = "critical" | dice = "roll_once"'), 7, 2)
    parts = [{"formula": "1d8+1"}, {"formula": "1d6", "precision": True, "on_crit": "once"}]
    hit = game.swing(20, confirm=15, damage=parts, multiplier=3)
    assert (hit["result"]["damage"], starred(hit)) == (26, ["Test: 1d8+1 is 8, ×3"])
    assert "★ Test" in card(hit, "all")


def test_damage_can_go_by_its_save(fight):
    game = fight(
        rule('when = "damaged" | set.damage = "if(saved, 0, damage * (1 + (save_roll = 1)))"')
    )
    for roll in (1, 2, 19):
        game.send(fireball(10, {"id": "ogre"}, rolls=(roll,)))
    assert game.stands("ogre", "hp") == 10


def test_healing_can_start_from_0(fight):
    game = fight(rule('when = "heal" | if = "hp < 0" | set.hp = 0'))
    hit, cure = game.hurt("mira", 48), game.do("heal", "mira", amount=3)
    assert (game.stands("mira"), cure["result"]["healed"]) == ((3, "up"), 11)
    game.about("amend", hit, overrides={"amount": 20})
    assert game.stands("mira", "hp") == 23


def test_a_state_moves_hit_points_unless_they_are_set(fight):
    for lines, hp in (("", 0), (' | set.hp = "hp"', -5)):
        game = fight(rule('when = "damaged" | if = "dying" | state = "disabled"' + lines))
        game.hurt("mira", 45)
        assert game.stands("mira") == (hp, "disabled")


def test_the_end_of_a_fight_comes_for_each_pc(fight):
    hurt = {"hp": 20}
    game = fight(
        rule('when = "breather" | add.healing = "(max_hp - hp) / 2"'), mira=hurt, ogre=hurt
    )
    game.order("begin", totals={"mira": 5, "ogre": 3})
    end = game.order("end")
    assert (game.stands("mira", "hp"), game.stands("ogre", "hp")) == (30, 20)
    game.about("undo", end)
    assert game.stands("mira", "hp") == 20


def test_a_secret_rule_shows_neither_its_counter_nor_its_save(fight):
    lines = 'add.curse = 1 | check = "will" | dc = "30 + curse" | fail.say = "Doomed"'
    game = fight(rule(f'when = "damaged" | secret = true | {lines}'), 5)
    game.send(settings(saves="ask_pcs"))
    hit = game.swing(by="ogre")
    assert (hit["pending"], game.counters("mira")) == (None, {"curse": 1})
    assert not re.search("(?i)curse|will|doom|★", card(hit, "all"))


def test_the_gms_call_wins(fight):
    game = fight(
        rule('when = "hit" | verdict = "miss"') + rule('when = "damaged" | set.damage = 1')
    )
    assert game.swing(overrides={"verdict": "hit", "amount": 8})["result"]["damage"] == 8


def test_a_missing_number_is_asked_for_and_a_missing_attacker_is_no_fault(fight):
    game = fight(rule('when = "before_damage" | if = "attacker.strength > 12" | add.damage = 1'))
    assert game.hurt("ogre", 5)["result"]["damage"] == 5
    sent = message("damage", target={"id": "ogre"}, attacker={"id": "mira"}, damage=[{"total": 5}])
    assert "(strength) is needed for the house rule Test" in refusal(game.table, sent)


def test_a_rule_that_cannot_be_worked_out_does_nothing_and_says_so(fight):
    game = fight(rule('when = "hit" | effect = "prone" | check = "1d6" | dc = "5 / temp_hp"'))
    assert "Test is left to you" in warnings(game.swing())
    assert (game.stands("ogre", "hp"), game.effects("ogre")) == (30, [])


def test_a_rule_is_replaced_or_switched_off_by_a_pack_that_extends_its_own(tmp_path, fight):
    both = rule('when = "hit" | add.damage = 1', "One") + rule(
        'when = "hit" | add.damage = 2', "Two"
    )
    extends = f"extends = '{pack_file(tmp_path, both)}'\n"
    ours = rule("enabled = false", "one") + rule('when = "hit" | add.damage = 20', "Two")
    assert fight(extends + ours).swing()["result"]["damage"] == 30


def test_the_manuals_check_is_rolled_by_the_bridge_or_by_its_player(fight):
    game = fight(EXAMPLES["Knockdown"], 1)
    game.swing(total=20)
    assert game.effects("ogre") == ["Prone"]

    game.send(settings(saves="ask_pcs"))
    hit = game.swing(total=20, by="ogre")
    assert (hit["pending"], hit["event"]["save"]["dc"]) == ("save", 15)
    assert game.stands("mira", "hp") == 40
    game.send(command("save", hit["event"], roll=2))
    assert (game.stands("mira", "hp"), game.effects("mira")) == (20, ["Prone"])
    game.about("amend", hit, overrides={"rule_check": "pass"})
    assert (game.stands("mira", "hp"), game.effects("mira")) == (20, [])


def test_the_manuals_table_has_its_own_dice(fight):
    game = fight(EXAMPLES["Mishaps"], 1, 2, 3)
    assert "3 on its table: Cuts itself" in card(game.swing(1), "all")
    assert game.stands("mira", "hp") == 37


def test_the_manuals_offer_is_made_once_a_round(fight):
    game = fight(EXAMPLES["Luck"], 15)
    assert game.press(game.swing(2), "roll again")["result"]["hit"]
    assert not offers(game.swing(2))
    game.turn("mira")
    assert offers(game.swing(2))
    assert game.counters("mira") == {"luck": 2, "luck_this_round": 1}


def test_corrections_carry_counters(fight):
    game = fight(EXAMPLES["Scars"])
    first, second = (game.swing(20, 2, by="ogre", confirm=15) for _ in range(2))
    game.do("effect", "mira", add_to_counters={"scars": 1})
    assert game.counters("mira") == {"scars": 3}
    game.about("undo", first)
    assert game.counters("mira") == {"scars": 2}
    game.about("amend", second, overrides={"verdict": "hit"})
    assert game.counters("mira") == {"scars": 1}


def test_a_point_is_given_back_and_never_spent_twice(fight):
    game = fight("Hero points")
    first, second = game.swing(7), game.swing(7)
    taken = game.press(second, "+4")
    assert (game.counters("mira"), game.stands("ogre", "hp")) == ({"hero_points": 0}, 30)
    [button] = [each for label, each in offers(first).items() if "+4" in label]
    late = message("amend", of=first["id"]) | button["send"]
    assert "mira has spent those hero points since" in refusal(game.table, late)
    game.press(taken, "+4")
    assert (game.counters("mira"), game.stands("ogre", "hp")) == ({"hero_points": 1}, 40)


@pytest.mark.parametrize(
    ("lines", "is_shown"),
    [
        ('when = "attack" | if = "attacker.hp > 5" | add.attack = 1', True),
        ('when = "attack" | if = "hp > 5" | add.attack = 1', False),
        ('when = "damaged" | if = "hp < 35" | say = "It reels"', True),
        ('when = "attack" | add.attack = 1 | say = "Aha" | secret = true', False),
        ('when = "hit" | on = "attacker" | add.temp_hp = 3 | secret = true', False),
        ('when = "hit" | effect = "prone" | secret = true', False),
    ],
)
def test_players_hear_of_a_rule_unless_that_tells_a_secret(fight, lines, is_shown):
    hit = fight(rule(lines)).swing()
    assert "★ House rule: Test" in card(hit, "gm")
    assert bool(re.search("Test|Prone", card(hit, "all"))) == is_shown


def test_each_target_of_an_area_meets_the_rule_by_itself(fight):
    game = fight(rule('when = "save" | target = "pc" | add.save = 10'))
    game.send(fireball(20, {"id": "mira"}, {"id": "ogre"}, rolls=(5, 5)))
    assert (game.stands("mira", "hp"), game.stands("ogre", "hp")) == (30, 20)


def test_a_fumble_table_goes_by_the_role_of_the_one_who_fumbles(fight):
    game = fight('tables.fumble.pc = ["Trips"]', 1)
    assert "Trips" not in card(game.swing(1, by="ogre"), "gm")
    assert "Trips" in card(game.swing(1), "gm")


def test_the_handout_stars_only_house_rules_and_says_whose_attacks_they_are(tmp_path):
    pack = own_pack(tmp_path, "critical.confirm.pc = false\ndeath.hp = -10\n")
    assert [line for line in handout(pack) if line.startswith("- ★")] == [
        "- ★ Against PCs, a threat needs no confirming."
    ]


def test_a_fumble_that_a_rule_has_let_stand_is_called_one(fight):
    game = fight(rule('when = "fumble" | check = "attack" | pass.verdict = "miss"'), 2, 15)
    verdicts = [card(game.swing(1), "all").split("\n")[0].split()[-1] for _ in range(2)]
    assert verdicts == ["Fumble", "Miss"]


def test_no_offer_is_left_whose_point_another_has_taken(fight):
    game = fight("Hero points")
    assert [each["on"] for each in offers(game.press(game.swing(7), "+4")).values()] == [True]


def test_a_rules_kill_that_is_cheated_costs_no_hit_points(fight):
    kill = rule('when = "turn" | if = "dying" | state = "dead"', "Doom")
    game = fight(kill + rule('when = "death" | state = "stable"'))
    game.hurt("mira", 43)
    game.turn("mira", 50)
    assert game.stands("mira") == (-4, "stable")


def test_the_ferocious_are_dying_and_stabilise_on_their_feet(fight):
    game = fight("Three failed saves kill", 1, 20, ogre={"ferocity": True})
    game.hurt("ogre", 43)
    assert [len(starred(game.turn("ogre"))) for _ in range(3)] == [1, 1, 0]
    assert game.stands("ogre") == (-4, "disabled")
