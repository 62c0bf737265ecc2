import re

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import messages
from tests.support.messages import attack, creature, message
from tests.support.strategies import attacks
from tests.support.tables import new_table, scripted, seeded
from vtt_bridge.cli.replay import replay
from vtt_bridge.errors import InvalidError
from vtt_bridge.history.replay import Replay
from vtt_bridge.history.selection import select
from vtt_bridge.packs.files import SHIPPED
from vtt_bridge.packs.keys import read_settings
from vtt_bridge.packs.loading import load_pack
from vtt_bridge.protocol.queries import Filter


def replayed(table, rules):
    run = Replay(select(table.log, Filter()), load_pack(rules) if isinstance(rules, str) else rules)
    return [each["changes"] for each in run.differences(lambda *_: None)], run.summary()


def test_replay_says_what_would_have_changed_and_writes_nothing(evening):
    evening.table.log.catch_up()
    written = evening.table.log.db.total_changes
    answer = evening.ask("replay", rules="srd35")
    [difference] = answer["differences"]
    assert (difference["round"], difference["title"]) == (2, "Mira → Devil")
    assert difference["changes"] == [
        "no save",
        "Devil not down",
        "Devil not dead",
        "left at 15, not -11",
    ]
    assert answer["summary"] == (
        "Under srd35: 1 of 7 blows would have gone differently:"
        " 1 fewer save forced, 1 fewer fall, 1 fewer death."
    )
    assert evening.table.log.db.total_changes == written


@pytest.mark.parametrize(
    ("played", "other", "blow", "changes"),
    [
        # Fortitude +5 against DC 15 fails on 1 to 9.
        ("srd35", "koth", attack(45), ["a save forced", "45% chance of ogre down", "DC 15"]),
        (
            "srd35",
            "koth",
            attack(10, bonus=-5, rolled={"attack": 20, "confirm": 20}),
            ["no critical", "10 damage, not 20"],
        ),
        # Only a 20 would confirm, and the second d8 was never rolled.
        (
            "koth",
            "srd35",
            attack(bonus=-5, damage=[{"formula": "1d8", "total": 3}], rolled={"attack": 20}),
            ["5% chance of a critical", "3 to 11 damage, not 3"],
        ),
    ],
)
def test_a_die_that_was_never_rolled_is_a_chance_and_not_a_result(played, other, blow, changes):
    table = new_table(played)
    table.receive(blow)
    assert replayed(table, other)[0] == [changes]


FIREBALL = messages.damage(20, creature(role="pc", hp=15, ref=4), saving_throw=messages.saving())
DRAIN = [{"name": "Constitution drain", "amount": 14, "saving_throw": {"kind": "will", "dc": 15}}]


@pytest.mark.parametrize(
    ("played", "other", "event", "change"),
    [
        (
            "koth",
            "srd35",
            attack(49, creature(role="pc", hp=60)),
            "0% chance of ogre down, not 45%",
        ),
        ("srd35", "koth", attack(60, creature(role="pc")), "0% chance of ogre dead, not 45%"),
        ("srd35", {"saves.enabled": False}, FIREBALL, "100% chance of ogre down, not 50%"),
        (
            "srd35",
            {"drain.enabled": False},
            attack(1, creature(role="pc", will=4, hit_dice=2), inflicts=DRAIN),
            "0% chance of ogre dead, not 50%",
        ),
        (
            "srd35",
            {"dying.chance": 100},
            message("turn", target=creature(role="pc", hp=-3)),
            "100% chance of ogre stabilising, not 10%",
        ),
    ],
)
def test_an_open_die_is_a_chance_and_adds_nothing_to_the_totals(played, other, event, change):
    table = new_table(played)
    table.receive(messages.settings(saves="ask_pcs"))
    assert table.receive(event)["pending"] == "save"
    if isinstance(other, dict):
        other = evolve(load_pack(played), options=read_settings(other))
    [changes], summary = replayed(table, other)
    assert change in changes
    assert not re.search("fall|death|stabilise|throw", summary)
    assert summary.endswith("1 of them would have needed a die that was never rolled.")


def test_the_dice_that_the_bridge_rolled_are_kept():
    table = new_table("srd35", dice=scripted(6, 6, 9))
    table.receive(attack(damage=[{"formula": "2d6+40"}]))
    assert replayed(table, "modern")[0] == [["ogre not dead", "left at -1, not -10"]]


def test_a_blow_that_the_other_rules_cannot_judge_is_named():
    table = new_table()
    table.receive(attack(5, {"id": "x", "hp": 30, "max_hp": 30, "ac": 9}))
    [[complaint]], summary = replayed(table, "modern")
    assert "Constitution" in complaint
    assert summary.endswith("1 more could not be judged.")


@settings(max_examples=40)
@given(st.sampled_from(SHIPPED), st.lists(attacks(), min_size=1, max_size=6), st.integers(0, 99))
def test_the_rules_that_were_in_force_find_no_difference(rules, blows, seed):
    table = new_table(rules, dice=seeded(seed))
    table.receive(messages.settings(saves="ask_pcs"))
    outcomes = [table.receive(blow | {"id": str(n)}) for n, blow in enumerate(blows)]
    for outcome in outcomes[::2]:
        if outcome["pending"]:
            table.receive(message("save", of=outcome["id"]))
        table.receive(message("amend", of=outcome["id"], overrides={"verdict": "hit"}))
    assert replayed(table, rules)[0] == []


def test_old_rules_replay_after_the_table_has_changed_them():
    table = new_table("koth")
    table.receive(message("set", options={"massive_damage.threshold": 10}))
    table.receive(attack(12, creature(), rolled={"attack": 15, "save": 1}))
    table.receive(messages.settings(rules="pf1"))
    assert replayed(table, None) == (
        [],
        "Under the rules that were in force (koth on srd35):"
        " None of 1 blows would have gone differently.",
    )


def test_a_house_pack_keeps_the_book_that_each_blow_was_played_on(evening, capsys):
    for book in ("pf1", "srd35"):  # with Constitution 14, -12 is dead only under srd35
        evening.play(messages.settings(book=book))
        evening.play(attack(17, creature(book, hp=5)))
    same = "Under koth on srd35 and koth on pf1: None of 9 blows would have gone differently."
    assert evening.ask("replay", rules="koth")["summary"] == same
    replay("test", "koth", data=evening.folder)
    assert capsys.readouterr().out == f"{same}\n"

    other = "Under koth on srd35: 1 of 9 blows would have gone differently: 1 more death."
    assert evening.ask("replay", rules="koth", book="srd35")["summary"] == other
    replay("test", "koth", "srd35", data=evening.folder)
    assert capsys.readouterr().out.endswith(f"{other}\n")


def test_a_book_without_a_pack_is_refused(evening):
    with pytest.raises(InvalidError, match="goes with 'rules'"):
        evening.ask("replay", book="pf1")
