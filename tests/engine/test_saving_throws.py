"""Saves for half or none, evasion, cover and spell resistance."""

import pytest

from tests.support.messages import attack, card, creature, house_rules, message, saving
from tests.support.tables import new_table, play, refusal
from vtt_bridge.protocol.labels import rule_title

BOOKS = ("srd35", "modern", "pf1")
PASS, FAIL = 15, 2


def burn(total, roll=None, *, rolled=(), **keys):
    """Fire with a Reflex save of DC 15, at +3. Keys that are no event's are the target's."""
    event = {
        key: keys.pop(key) for key in ("overrides", "saving_throw", "caster_level") if key in keys
    }
    dice = {"save": 20, **dict(rolled)} | ({"saving_throw": roll} if roll else {})
    return (
        message(
            "damage",
            target=creature(**{"ref": 3} | keys),
            damage=[{"type": "fire", "total": total}],
            source="spell",
            saving_throw=saving(),
            rolled=dice,
        )
        | event
    )


def taken(event, rules="srd35"):
    return play(event, rules)["result"]["damage"]


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize(
    ("roll", "evasion", "damage"),
    [
        (FAIL, "none", 27),
        (PASS, "none", 13),
        (FAIL, "evasion", 27),
        (PASS, "evasion", 0),
        (FAIL, "improved", 13),
        (PASS, "improved", 0),
    ],
)
def test_a_save_halves_and_evasion_does_better(book, roll, evasion, damage):
    result = play(burn(27, roll, evasion=evasion), book)["result"]
    assert result["damage"] == damage
    assert result["saving_throw"] == {"kind": "reflex", "dc": 15, "saved": roll == PASS}


@pytest.mark.parametrize("book", BOOKS)
def test_half_of_1_is_0(book):
    assert taken(burn(1, PASS), book) == 0


def test_a_natural_1_fails_and_a_natural_20_saves():
    assert (taken(burn(10, 1, ref=30)), taken(burn(10, 20, ref=-30))) == (10, 5)


def test_halving_comes_before_resistance_and_vulnerability():
    assert taken(burn(27, PASS, resistances={"fire": 10}, vulnerabilities=["fire"])) == 4


@pytest.mark.parametrize(("kind", "key"), [("fortitude", "fort"), ("will", "will")])
def test_evasion_is_only_for_reflex(kind, key):
    sheet = {key: 3, "evasion": "improved"}
    assert taken(burn(20, PASS, saving_throw=saving(kind), **sheet)) == 10
    assert taken(burn(20, PASS, saving_throw=saving(kind, success="negates"), **sheet)) == 0
    assert taken(burn(20, FAIL, saving_throw=saving(kind, success="negates"), **sheet)) == 20


@pytest.mark.parametrize("how", [{"state": "unconscious"}, {"overrides": {"helpless": True}}])
def test_a_helpless_rogue_saves_with_dexterity_0_and_has_no_evasion(how):
    outcome = play(burn(20, 14, ref=9, dex=18, evasion="improved", **how), "pf1")
    assert outcome["result"]["damage"] == 20
    assert "failed with 14 (14 + 0)" in card(outcome, "gm")


def test_the_helpless_without_a_known_dexterity_save_as_sent_with_a_warning():
    outcome = play(burn(20, 14, state="unconscious", evasion="evasion"))
    assert outcome["result"]["damage"] == 10
    assert "Check: Helpless, but its Dexterity is unknown" in card(outcome, "gm")


@pytest.mark.parametrize(
    ("cover", "least", "passed", "failed"),
    [
        ("partial", 11, 10, 20),
        ("half", 10, 10, 20),
        ("three_quarters", 9, 10, 20),
        ("improved", 8, 0, 10),
    ],
)
def test_cover_adds_to_a_reflex_save(cover, least, passed, failed):
    calls = {"cover": cover}
    assert [taken(burn(20, n, overrides=calls)) for n in (least, least - 1)] == [passed, failed]


@pytest.mark.parametrize(("book", "ac"), [("srd35", 23), ("modern", 25)])
def test_cover_adds_to_armour_class_too(book, ac):
    assert f"AC {ac}" in card(play(attack(overrides={"cover": "improved"}), book), "gm")


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize(
    ("level", "roll", "resisted"), [(17, 1, False), (9, 9, False), (9, 8, True), (0, 17, True)]
)
def test_spell_resistance_comes_first_and_knows_no_natural_1(book, level, roll, resisted):
    check = {"spell_resistance": roll}
    event = burn(9, FAIL, rolled=check, spell_resistance=18, caster_level=level)
    result = play(event, book)["result"]
    assert (result["resisted"], result["damage"]) == (resisted, 0 if resisted else 9)
    assert (result["saving_throw"] is None) == resisted


def test_a_natural_20_does_not_beat_spell_resistance():
    event = burn(9, rolled={"spell_resistance": 20}, spell_resistance=30, caster_level=5)
    assert play(event)["result"]["resisted"]


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("kind", ["undead", "construct"])
def test_the_unliving_ignore_what_allows_a_fortitude_save_unless_it_works_on_objects(book, kind):
    terms = saving("fortitude")
    assert taken(burn(20, saving_throw=terms, type=kind, fort=None), book) == 0
    assert taken(burn(20, FAIL, saving_throw=terms | {"objects": True}, type=kind), book) == 20


@pytest.mark.parametrize(
    ("roll", "evasion", "damage"), [(FAIL, "none", 28), (PASS, "none", 17), (PASS, "evasion", 7)]
)
def test_a_riders_save_leaves_the_weapons_own_damage_alone(roll, evasion, damage):
    bite = [{"type": "piercing", "total": 12}, {"type": "fire", "total": 21, "on_crit": "once"}]
    target, dice = (
        creature(ref=3, evasion=evasion, dr=["5/-"]),
        {"attack": 15, "saving_throw": roll},
    )
    assert taken(attack(target=target, damage=bite, saving_throw=saving(), rolled=dice)) == damage


def test_a_miss_needs_no_save():
    assert (
        play(attack(saving_throw=saving(), rolled={"attack": 2}))["result"]["saving_throw"] is None
    )


@pytest.mark.parametrize(("roll", "state"), [(FAIL, "dying"), (PASS, "up")])
def test_under_alternity_a_grenade_drops_only_the_ordinary_who_fails_the_reflex_save(roll, state):
    event = burn(18, roll, rolled={"save": 1}, hp=30, con=12) | {"source": "weapon"}
    assert play(event, "alternity")["updates"][0]["after"]["state"] == state


def test_a_missing_modifier_is_asked_for_unless_no_save_could_matter():
    assert "Reflex (ref) is needed" in refusal(new_table(), burn(9, ref=None))
    assert taken(burn(9, ref=None, immunities=["fire"])) == 0
    assert taken(burn(9, ref=None, state="dead")) == 9
    assert taken(burn(9, ref=None, overrides={"saving_throw": "pass"})) == 4


@pytest.mark.parametrize(
    ("option", "value", "event", "damage"),
    [
        ("saves.evasion", False, burn(20, PASS, evasion="evasion"), 10),
        ("saves.least_half", 1, burn(1, PASS), 1),
        ("saves.spell_resistance", False, burn(20, FAIL, spell_resistance=40, caster_level=1), 20),
        ("saves.helpless_dexterity", False, burn(20, 12, dex=10, state="unconscious"), 10),
        (
            "saves.helpless_lose_evasion",
            False,
            burn(8, 20, evasion="evasion", state="unconscious"),
            0,
        ),
        (
            "saves.fortitude_immune",
            [],
            burn(8, 2, saving_throw=saving("fortitude"), type="undead"),
            8,
        ),
        ("cover.enabled", False, burn(20, 10, overrides={"cover": "half"}), 20),
    ],
)
def test_each_rule_has_a_switch_which_the_card_names(option, value, event, damage):
    table = new_table()
    table.receive(message("set", options={option: value}))
    outcome = table.receive(event)
    assert outcome["result"]["damage"] == damage
    assert f"Table setting: {rule_title(option)}: " in card(outcome, "gm")
    assert house_rules(outcome)


def test_with_saves_switched_off_the_hit_waits_for_the_gm():
    table = new_table(approval="pc_death")
    table.receive(message("set", options={"saves.enabled": False}))
    holds = table.receive(burn(20))["event"]["holds"]
    assert holds == [{"kind": "allows", "text": "It allows Reflex DC 15 half"}]
