"""How long an effect lasts; bleeding, ongoing damage, pools and temporary hit points."""

import pytest

from tests.support.messages import after, card, creature, heal, message, of_parts, saving, settings
from tests.support.rounds import BOOKS, Fight, warnings
from tests.support.tables import refusal

FAILS = {"attack": 15, "save": 1}


def test_an_effect_ends_as_its_casters_turn_begins_for_the_last_time():
    fight = Fight(mira={}, koth={})
    fight.turn("mira", round=2)
    fight.effect("koth", "haste", "mira", rounds=3)
    for number in (2, 3, 4):
        fight.turn("koth", round=number)
        assert fight.effects("koth")
        last = fight.turn("mira", round=number + 1)
    assert (fight.effects("koth"), last["effects"]) == ([], [{"creature": "koth", "effects": []}])
    assert (card(last, "gm"), last["updates"]) == ("mira — Turn\nkoth: Haste ends\nsrd35", [])


def test_without_a_caster_its_bearers_turns_count_and_need_no_round():
    fight = Fight(koth={})
    fight.effect("koth", "shaken", rounds=2)
    assert fight.turn("koth")["cards"] == []
    assert fight.effects("koth") == ["Shaken (1 round)"]
    fight.turn("koth")
    assert fight.effects("koth") == []


@pytest.mark.parametrize("keys", [{"round": 2}, {}])
def test_if_the_casters_turn_never_comes_it_ends_with_that_round(keys):
    fight = Fight(mira={}, koth={}, ogre={})
    fight.turn("mira", round=2)
    fight.effect("koth", "haste", "mira", rounds=3, **keys)
    for number in (3, 4, 5):
        fight.turn("ogre", round=number)
    assert fight.effects("koth") == ["Haste (1 round)"]
    fight.turn("ogre", round=6)
    assert fight.effects("koth") == []


def test_a_new_fights_first_round_neither_ends_an_effect_nor_lengthens_it():
    fight = Fight(mira={}, koth={})
    fight.effect("koth", "haste", "mira", rounds=2, round=7)
    fight.turn("koth", round=7)
    lasts = [bool(fight.turn("koth", round=n) and fight.effects("koth")) for n in range(1, 5)]
    assert lasts == [True, True, True, False]


def test_a_caster_who_has_no_hit_points_here_still_has_turns():
    fight = Fight(koth={})
    fight.effect("koth", "bless", "priest", rounds=1)
    ended = fight.turn("priest")
    assert fight.effects("koth") == []
    fight.about("undo", ended)
    assert fight.effects("koth") == ["Bless (1 round)"]


def test_an_effect_without_rounds_lasts_until_it_is_ended_by_any_of_its_names():
    fight = Fight(koth={})
    fight.effect("koth", "Paralyzed")
    fight.turn("koth", round=90)
    assert "has no 'Prone' to end" in warnings(fight.effect("koth", "prone", ends=True))
    fight.effect("koth", "paralysed", ends=True)
    assert fight.effects("koth") == []


def test_effects_outlast_the_sheets_that_a_vtt_sends():
    fight = Fight(koth={})
    fight.effect("koth", "haste")
    fight.send(message("observe", target=creature("koth", hp=150)))
    fight.send(heal(5, creature("koth", hp=140)))
    assert (fight.stands("koth", "hp"), fight.effects("koth")) == (145, ["Haste"])


def test_an_unknown_name_is_a_label_and_a_near_miss_is_pointed_out():
    fight = Fight(koth={})
    assert warnings(fight.effect("koth", "Marked by the hunter")) == ""
    assert "did you mean 'haste'" in warnings(fight.effect("koth", "hast"))
    assert fight.effects("koth") == ["Marked by the hunter", "hast"]
    assert "did you mean 'fatigued'" in warnings(fight.effect("koth", "Frenzy", then="fatiged"))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({}, "needs its name"),
        ({"ends": True}, "say which effect ends"),
        ({"name": "bleed"}, "Bleed needs its 'amount'"),
        ({"name": "stoneskin"}, "or a 'caster_level'"),
        (
            {"name": "protection from energy", "amount": 5},
            "say what Protection from energy absorbs",
        ),
        ({"name": "haste", "amount": 5}, "Haste counts nothing"),
        ({"name": "x", "ongoing": [{"formula": "300d6"}] * 2}, "the limit is 500"),
        ({"name": "haste", "rounds": 0}, "rounds: expected a whole number from 1"),
        ({"name": "haste", "allows": "Will"}, "allows: this is no key of 'effect'"),
        ({"name": "x", "modifiers": [{"to": "atack", "amount": 1}]}, "did you mean 'attack'"),
        ({"name": "con damage", "amount": 2}, "number of hit dice"),
    ],
)
def test_an_effect_that_cannot_be_worked_out_is_refused_with_the_cause(keys, words):
    assert words in refusal(Fight(koth={}).table, message("effect", target={"id": "koth"}, **keys))


def test_each_of_several_targets_saves_against_an_effect():
    fight = Fight(orc={"will": 0}, ogre={"will": 0}, mira={"will": 0, "role": "pc"})
    fight.send(settings(saves="ask_pcs"))
    targets = [{"id": key} for key in ("orc", "ogre", "mira")]
    each = {"orc": {"rolled": {"saving_throw": 14}}, "ogre": {"rolled": {"saving_throw": 15}}}
    spell = {"name": "hold person", "saving_throw": saving("will", 15, "negates"), "each": each}
    cast = fight.send(message("effect", targets=targets, **spell))
    assert of_parts(cast, "status") == ["applied", "applied", "save"]
    fight.about("save", cast, roll=2)
    assert [fight.effects(each["id"]) for each in targets] == [["Paralyzed"], [], ["Paralyzed"]]


def test_in_modern_a_knock_out_runs_out():
    fight = Fight("modern", [1], koth={}, thug={})
    fight.hit("thug", 14, nonlethal=True, rolled=FAILS)
    fight.turn("koth")
    assert fight.stands("thug", "state") == "unconscious"
    assert card(fight.turn("koth"), "all") == "Time passes — Turn\nthug is back in the fight"


def test_in_modern_a_daze_costs_one_turn_but_only_at_a_table_that_keeps_turns():
    fight = Fight("modern", approval="pc_death", koth={}, thug={})
    fight.hit("thug", 14, nonlethal=True, rolled={"attack": 15, "save": 20})
    assert fight.hit("koth", by="thug")["pending"] is None
    fight.turn("thug")
    assert fight.hit("koth", by="thug")["pending"] == "approval"
    fight.turn("koth")
    assert fight.hit("koth", by="thug")["pending"] is None


@pytest.mark.parametrize(
    ("rules", "name", "lost"), [("pf1", "bleed", 5), ("modern", "bleed", 7), ("pf1", "wounding", 7)]
)
def test_only_the_worst_wound_bleeds_unless_they_add_up(rules, name, lost):
    fight = Fight(rules, koth={"dr": ["10/-"]})
    for amount in (2, 5):
        fight.effect("koth", name, amount=amount)
    assert after(fight.turn("koth")) == 200 - lost
    fight.send(heal(1, {"id": "koth"}))
    assert fight.effects("koth") == []


@pytest.mark.parametrize(
    "keys", [{"bleed": True, "ongoing": [{"total": 3}]}, {"ongoing": [{"total": 3, "bleed": True}]}]
)
def test_the_undead_do_not_bleed(keys):
    fight = Fight("pf1", ghoul={"type": "undead"})
    outcome = fight.effect("ghoul", "Gash", **keys)
    assert ("Immune to Gash" in card(outcome, "gm"), fight.effects("ghoul")) == (True, [])


def test_ongoing_damage_meets_resistance_and_forces_no_massive_damage_save():
    fight = Fight("modern", koth={"resistances": {"acid": 5}})
    fight.effect("koth", "Acid bath", ongoing=[{"total": 65, "type": "acid"}])
    outcome = fight.turn("koth")
    assert (after(outcome), outcome["result"]["massive"]) == (140, None)


def test_one_who_is_on_fire_burns_until_a_reflex_save():
    fight = Fight(dice=[12, 4, 13], koth={"ref": 2})
    fight.effect("koth", "on fire")
    assert after(fight.turn("koth")) == 196
    assert (fight.turn("koth")["updates"], fight.effects("koth")) == ([], [])


@pytest.mark.parametrize("rules", BOOKS)
def test_stoneskin_stops_10_a_hit_until_it_is_spent(rules):
    fight = Fight(rules, mira={})
    fight.effect("mira", "stoneskin", amount=14)
    assert [fight.hit("mira", 12)["result"]["damage"] for _ in range(3)] == [2, 8, 12]
    assert fight.effects("mira") == []


def test_stoneskin_is_not_spent_on_adamantine_or_spells_or_behind_better_reduction():
    fight = Fight(mira={}, golem={"dr": ["15/-"]})
    for key in ("mira", "golem"):
        fight.effect(key, "stoneskin", caster_level=20)
    fight.hit("mira", properties=["adamantine"])
    fight.hit("mira", source="spell")
    fight.hit("golem")
    assert fight.effects("mira") == fight.effects("golem") == ["Stoneskin 150"]


def test_protection_from_energy_absorbs_before_resistance():
    fight = Fight(mira={"resistances": {"fire": 10}})
    fight.effect("mira", "protection from energy", caster_level=5, absorbs="fire")
    taken = [fight.hurt("mira", 45, kind)["result"]["damage"] for kind in ("cold", "fire", "fire")]
    assert (taken, fight.effects("mira")) == ([45, 0, 20], [])


@pytest.mark.parametrize(("damage", "left"), [(0, 5), (7, 5), (12, 3)])
def test_temporary_hit_points_that_expire_take_only_what_is_left_of_them(damage, left):
    fight = Fight(mira={"temp_hp": 5})
    fight.effect("mira", "temporary hit points", amount=10, rounds=1)
    fight.hurt("mira", damage)
    fight.turn("mira")
    assert fight.stands("mira", "hp", "temp_hp") == (200, left)


def test_the_same_spell_twice_gives_its_temporary_hit_points_once():
    fight = Fight(dice=[8, 2], mira={})
    gains = [fight.effect("mira", "aid", caster_level=3) for _ in range(2)]
    assert (after(gains[0], "temp_hp"), gains[1]["updates"]) == (11, [])


def test_the_end_of_a_rage_takes_its_hit_points_and_can_wait_for_the_gm():
    fight = Fight(approval="pc_death", koth={"role": "pc", "hp": 10, "max_hp": 60, "hit_dice": 6})
    assert after(fight.effect("koth", "rage", rounds=1)) == 22
    fight.hurt("koth", 21)
    ended = fight.turn("koth")
    assert ended["pending"] == "approval"
    assert (after(fight.about("approve", ended)), fight.effects("koth")) == (-11, ["Fatigued"])


def test_an_effect_is_not_timed_from_another_encounters_round():
    fight = Fight(mira={}, koth={})
    fight.turn("mira", round=1, encounter="Yesterday")
    fight.effect("koth", "haste", "mira", rounds=2)
    fight.turn("koth", round=6, encounter="Today")
    assert fight.effects("koth") == ["Haste (2 rounds)"]


def test_the_gm_is_told_of_spell_resistance_that_was_not_checked():
    fight = Fight(imp={"spell_resistance": 15, "hit_dice": 3})
    drained = fight.effect("imp", "negative levels", "mira", caster_level=7)
    assert "Spell resistance 15 is not checked" in warnings(drained)


def test_an_effects_dice_are_rolled_once_for_all_its_targets():
    fight = Fight(dice=[4], mira={}, koth={})
    party = [{"id": "mira"}, {"id": "koth"}]
    fight.send(message("effect", name="aid", caster_level=3, targets=party))
    assert fight.stands("mira", "temp_hp") == fight.stands("koth", "temp_hp") == 7


def test_one_hit_can_both_bleed_and_burn():
    fight = Fight("pf1", mira={})
    acid = {"name": "Acid", "ongoing": [{"total": 3, "type": "acid"}]}
    fight.hit("mira", inflicts=[{"name": "bleed", "amount": 2}, acid])
    assert after(fight.turn("mira")) == 185


def test_two_like_wounds_from_one_hit_both_bleed():
    fight = Fight("pf1", mira={})
    fight.hit("mira", inflicts=[{"name": "wounding", "amount": 2}] * 2)
    assert after(fight.turn("mira")) == 186


@pytest.mark.parametrize("by", ["heal", "first_aid"])
def test_bleeding_that_is_stopped_ends_like_any_effect(by):
    fight = Fight("pf1", mira={"con": 14, "hit_dice": 5})
    weakens = [{"to": "con", "amount": -4}]
    fight.effect("mira", "Gash", bleed=True, amount=2, modifiers=weakens, then="fatigued")
    assert fight.stands("mira", "hp") == 190
    fight.send(heal(1, {"id": "mira"})) if by == "heal" else fight.do(by, "mira", total=20)
    assert (fight.stands("mira", "hp"), fight.effects("mira")) == (200, ["Fatigued"])


def test_a_name_of_only_dashes_is_a_label_like_any_other():
    fight = Fight(mira={})
    for keys in ({"name": "-\n-"}, {"name": "prone"}, {"name": "prone", "ends": True}):
        fight.effect("mira", **keys)
    assert len(fight.effects("mira")) == 1
