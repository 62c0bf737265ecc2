import pytest

from tests.support.messages import attack, creature, message
from vtt_bridge.errors import BridgeError
from vtt_bridge.table.table import Table


@pytest.mark.parametrize(
    ("keys", "ids"),
    [
        ({"kind": "critical"}, ["crit"]),
        ({"kind": "massive"}, ["kill"]),
        ({"kind": "death"}, ["kill"]),
        ({"encounter": "Crypt", "round": 2}, ["six", "stab", "kill"]),
        ({"creature": "devil2"}, ["fourteen", "kill"]),
        ({"creature": "assassin", "kind": "change"}, []),
        ({"from_date": "2026-03-15"}, ["heal", "edit"]),
        ({"to_date": "2026-03-14", "round": 1, "creature": "devil1"}, ["crit", "miss", "nine"]),
    ],
)
def test_history_is_narrowed(evening, keys, ids):
    assert evening.found(**keys) == ids


def test_a_timeline_has_each_change_with_its_rules_and_what_became_of_it(evening):
    evening.play(message("set", options={"critical.enabled": False}))
    evening.play(message("amend", id="moved", of="six", target={"id": "devil1"}))
    evening.play(message("undo", id="undo", of="fourteen"))
    evening.play(attack(1, {"id": "mira"}, id="new"))
    entries = evening.ask("history", creature="MIRA", kind="change")["entries"][::-1]
    assert [(entry["id"], entry["later"]) for entry in entries] == [
        *[("nine", None), ("fourteen", "undone"), ("six", "amended"), ("stab", None)],
        *[("heal", None), ("edit", None), ("moved", None), ("undo", None), ("new", None)],
    ]
    assert entries[5]["edit"] == {"creature": "mira", "from": 58, "to": 70}
    assert (entries[-2]["rules"], entries[-2]["encounter"]) == ("koth on srd35", "Crypt")
    assert "Critical hits: off" in entries[-1]["rules"]
    assert evening.found(kind="override")[1:] == ["moved", "undo"]


def test_pages_follow_on_from_each_other(evening):
    first = evening.ask("history", limit=5)
    rest = evening.ask("history", limit=5, before=first["entries"][-1]["seq"])
    assert [entry["seq"] for entry in first["entries"] + rest["entries"]] == list(range(9, 0, -1))
    assert (first["more"], rest["more"]) == (True, False)


def test_play_without_an_encounter_is_grouped_by_its_pauses_even_across_a_restart(evening):
    for minutes in (29, 29, 31, 1):
        evening.now += minutes * 60
        restarted = Table(evening.table.log, clock=lambda: evening.now)
        restarted.receive(attack(1, creature()))
    restarted.receive(attack(1, encounter="Crypt"))
    restarted.log.catch_up()
    fights = evening.ask("fights")["fights"]
    assert [(f["encounter"], f["outcomes"]) for f in fights] == [(None, 2), (None, 4), ("Crypt", 8)]


def test_creatures_are_found_by_part_of_a_name(evening):
    names = [each["name"] for each in evening.ask("creatures", name="dev")["creatures"]]
    assert names == ["Devil", "Devil (2)", "Devil (3)"]


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"creature": "Mria"}, "did you mean 'Mira'"),
        ({"creature": "Devil"}, "3 are named 'Devil'; give an id: 'devil1', 'devil2'"),
        ({"encounter": "crypts"}, "did you mean 'Crypt'"),
        ({"kind": "crits"}, "did you mean 'critical'"),
        ({"from_date": "01/02/2026"}, "write year-month-day"),
    ],
)
def test_what_is_unknown_or_ambiguous_is_refused_with_the_near_matches(evening, keys, complaint):
    with pytest.raises(BridgeError, match=complaint):
        evening.ask("history", **keys)


def test_a_late_undo_is_found_under_the_monster_that_struck(evening):
    evening.play(message("undo", id="undo", of="six"))
    assert evening.found(creature="devil3") == ["six", "undo"]


@pytest.mark.parametrize(
    ("overrides", "is_listed"),
    [({"amount": 0}, True), ({"miss_chance": 0}, True), ({"half": False, "ac_bonus": 0}, False)],
)
def test_a_call_of_nothing_is_an_override_but_a_default_is_not(evening, overrides, is_listed):
    evening.play(attack(3, creature(), id="called", name="Sap", overrides=overrides))
    assert ("called" in evening.found(kind="override")) == is_listed
    assert ("Sap" in evening.ask("export", format="md", kind="override")) == is_listed
