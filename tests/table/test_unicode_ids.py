"""A creature's id in two Unicode forms is one creature, under the form that came first."""

from itertools import permutations

import pytest

from tests.support.messages import attack, command, creature, damage, fireball, message, observe
from tests.support.tables import hit_points, new_table, query, refusal, seeded
from vtt_bridge.history.answers import answer_from_history
from vtt_bridge.journal.spellings import Spellings
from vtt_bridge.odds.answers import answer_odds
from vtt_bridge.protocol.reading import read_query
from vtt_bridge.table.table import Table

NFC, NFD, MIXED = "Zo\xeb Ren\xe9", "Zoe\u0308 Rene\u0301", "Zoe\u0308 Ren\xe9"
FORMS = pytest.mark.parametrize(
    ("first", "other"), list(permutations((NFC, NFD, MIXED), 2)), ids=ascii
)


def evening(first, then):
    """All that is sent back, when every key that takes a creature's id has the form `then`."""
    table = Table(new_table(approval="pc_death").log, seeded(1), lambda: 0)
    her, orc = {"id": then}, {"id": "orc"}
    ball = fireball(8, creature(then, role="pc", ref=1), orc, rolls=[20, 1], id="ball")
    lethal = {"rolled": {"save": 20}, "targets": [her], "damage": [{"total": 900}]}
    messages = [
        observe(creature(first, role="pc")),
        observe(creature("orc", ref=0)),
        attack(5, her, id="hit"),
        attack(5, orc, attacker=her),
        ball,
        command("undo", ball, part=then),
        message("amend", of="hit", target=her, overrides={"half": True}),
        message("set", creature=then, traits={"dr": ["2/-"]}),
        message("set", stop_asking={"kind": "special", "creature": then}),
        message("batch", events=[attack(5, her, id="in a batch")]),
        message("act", attacker=then, targets=[then, "orc"], line="damage 1d6 fire"),
        message("initiative", do="begin", totals={then: 20, "orc": 9}),
        message("initiative", do="join", creatures=[then], rolled={then: 19}, modifier=0),
        message("initiative", do="join", totals={then: 20}, secret=[then]),
        message("initiative", do="next"),
        message("initiative", do="next", during=then),
        message("initiative", do="delay", after=then),
        message("damage", id="lethal", **lethal),
        message("approve", of="lethal", shown_hps={then: 1}),
        message("remove", creatures=[then, first]),
    ]
    for number, each in enumerate(messages):
        table.receive(each | {"id": str(number)} if each["id"].startswith("m") else each)
    return table.log.outcomes(0, table.seq), query(table, "table")


@FORMS
def test_every_message_gets_the_same_outcome_under_either_form(first, other):
    outcomes, listed = evening(first, other)
    assert (outcomes, listed) == evening(first, first)
    assert {each["creature"] for one in outcomes for each in one["updates"]} == {first, "orc"}


@FORMS
def test_the_first_form_outlasts_a_restart(first, other):
    table = new_table()
    table.receive(damage(5, creature(first)))
    [update] = Table(table.log).receive(damage(5, {"id": other}))["updates"]
    assert (update["creature"], update["after"]["hp"]) == (first, 190)


def test_a_new_creature_is_one_within_its_first_message():
    table = new_table()
    twice = fireball(8, creature(NFD, ref=0), creature(NFC, ref=0), rolls=[1, 1])
    assert "is given twice" in refusal(table, twice)
    assert "would be hit twice" in refusal(table, twice | {"each": {}})
    table.receive(message("batch", events=[damage(5, creature(key)) for key in (NFD, NFC)]))
    assert [(c["id"], c["hp"]) for c in query(table, "table")["creatures"]] == [(NFD, 190)]


def test_traits_that_came_before_their_creature_count_under_another_form():
    table = new_table()
    table.receive(message("set", creature=NFD, traits={"dr": ["2/-"]}))
    assert table.receive(attack(5, creature(NFC)))["result"]["damage"] == 3


def test_an_add_makes_no_creature_under_another_form_of_a_known_id():
    table = new_table()
    table.receive(observe(creature(f"{NFD}:1")))
    assert "already" in refusal(table, message("add", id=NFC, creature={"max_hp": 5}))


def test_two_creatures_that_an_earlier_release_made_of_two_forms_stay_two(monkeypatch):
    table = new_table()
    with monkeypatch.context() as earlier:
        earlier.setattr(Spellings, "known", lambda _, sent: sent)
        table.receive(damage(5, creature(NFC)))
        hit = table.receive(damage(7, creature(NFD, hp=50)))
    table = Table(table.log)
    assert hit_points(table, NFC, NFD) == [195, 43]
    table.receive(message("damage", targets=[{"id": NFC}, {"id": NFD}], damage=[{"total": 1}]))
    table.receive(command("undo", hit))
    assert hit_points(table, NFC, NFD) == [194, 49]


@FORMS
def test_history_finds_an_id_or_a_name_under_either_form(first, other):
    def ask(about, **keys):
        asked = read_query({"id": "q", "about": about, **keys})
        return answer_from_history(table.log, asked, print)

    table = new_table()
    table.receive(damage(5, creature(first, name="Mira"), id="by id"))
    for key in ("a", "b"):
        table.receive(damage(5, creature(key, name=f"Old {first}"), id=key))
    table.receive(damage(5, creature("c", name=f"Young {first}"), id="by name"))
    for words, found in (
        (other, "by id"),
        (f"young {other}", "by name"),
        (f"Old {other} (2)", "b"),
    ):
        assert [each["id"] for each in ask("history", creature=words)["entries"]] == [found]
    assert [each["id"] for each in ask("creatures", name=other)["creatures"]] == ["a", "b", "c"]


def test_counters_and_odds_know_a_creature_under_another_form(tmp_path):
    (pack := tmp_path / "luck.toml").write_text('extends = "srd35"\n[counters.luck]\nstart = 1')
    table = new_table(pack)
    table.receive(message("effect", target=creature(NFD), counters={"luck": 3}))
    table.receive(message("effect", target={"id": NFD}, name="prone"))
    assert query(table, "counters", target={"id": NFC})["counters"][0]["amount"] == 3

    def chance_to_hit(key):
        blow = {"line": "Bite +4 (1d6)", "target": creature(key)}
        asked = read_query({"id": "q", "about": "odds", "attack": blow})
        return answer_odds(table.log, asked)["results"][0]["hit"]

    assert (chance_to_hit(NFC), chance_to_hit("stranger")) == (0.7, 0.5)


@pytest.mark.parametrize("bad", ["\xe9\ud800", "\xe9" * 257, "\xe9\0", 7, ["\xe9"]], ids=range(5))
def test_an_id_that_is_not_sound_is_still_refused_by_its_key(bad):
    assert refusal(new_table(), damage(5, creature(bad))).startswith("invalid: target.id:")
