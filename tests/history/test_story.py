"""History tells the story as it now stands."""

import csv

import pytest

from tests.support.messages import attack, creature, heal, message, observe, settings
from vtt_bridge.errors import BridgeError

HER, OGRE = {"id": "mira"}, {"id": "ogre"}
BRIDGE = {"encounter": "Bridge"}


def recap(evening, **keys):
    return evening.ask("export", format="md", **keys)


def figures(evening, creature_id, **keys):
    [row] = [r for r in evening.ask("statistics", **keys)["creatures"] if r["id"] == creature_id]
    return row["downed"], row["deaths"]


def entry(evening, entry_id):
    return next(each for each in evening.ask("history")["entries"] if each["id"] == entry_id)


def test_the_players_recap_has_a_halved_hit_and_an_amended_killing_blow_as_they_stand(evening):
    evening.play(attack(20, HER, id="first", **BRIDGE))
    evening.play(attack(5, HER, **BRIDGE))
    evening.play(attack(30, creature(hp=15), id="last", **BRIDGE))
    evening.play(message("amend", of="first", overrides={"half": True}))
    evening.play(message("amend", of="last", overrides={"amount": 31}))
    endings = [line.split(". ")[-1] for line in recap(evening, players=True, **BRIDGE).splitlines()]
    assert endings[2:] == ["Mira: 70 → 60 hp.", "Mira: 60 → 55 hp.", "ogre is dead."]


@pytest.mark.parametrize(
    "keys", [{"kind": "death"}, {"creature": "Mira"}, {"creature": "Mira", "kind": "death"}]
)
def test_a_filtered_recap_has_a_death_that_was_approved(evening, keys):
    evening.play(settings(approval="pc_death"))
    evening.play(attack(90, HER, id="held"))
    evening.play(message("approve", of="held"))
    assert "Mira: 70 → -20 hp, dead" in recap(evening, **keys)


def test_a_held_hit_is_told_where_it_was_approved(evening):
    evening.play(settings(approval="pc_death"))
    evening.play(attack(10, HER, id="held", allows="Reflex half", round=1, **BRIDGE))
    evening.play(attack(5, HER, round=2, **BRIDGE))
    evening.play(message("approve", of="held"))
    told = recap(evening, players=True, **BRIDGE)
    assert (told.index("70 → 65") < told.index("65 → 55"), told.count("**Round")) == (True, 1)


def test_a_hit_whose_save_was_passed_later_is_told_without_what_came_between(evening):
    evening.play(settings(saves="ask_pcs"))
    evening.play(attack(55, HER, id="hit", **BRIDGE))
    evening.play(heal(30, HER, **BRIDGE))
    evening.play(message("save", of="hit", roll=20))
    endings = [line.split(". ")[-1] for line in recap(evening, **BRIDGE).splitlines()]
    assert endings[2:] == ["Mira: 70 → 15 hp.", "Mira: 15 → 45 hp."]


def test_a_moved_hit_is_filed_under_its_new_target(evening):
    evening.play(attack(7, creature(), id="moved", name="Sling"))
    evening.play(message("amend", of="moved", target=HER))
    assert ["Sling" in recap(evening, creature=each) for each in ("ogre", "mira")] == [False, True]


def test_a_death_that_an_undo_has_overturned_is_in_no_recap_or_figure(evening):
    evening.play(attack(15, creature(hp=20), id="first", encounter="Road"))
    evening.play(attack(18, OGRE, id="blow", **BRIDGE))
    assert figures(evening, "ogre", **BRIDGE) == (1, 1)
    evening.play(message("undo", of="first"))
    assert figures(evening, "ogre", **BRIDGE) == figures(evening, "ogre") == (0, 0)
    assert all("dead" not in recap(evening, players=each, **BRIDGE) for each in (True, False))
    assert "ogre" not in recap(evening, kind="death")
    assert entry(evening, "blow")["now"] == "After a correction: ogre: 20 → 2 hp"
    assert [hp for _, hp in evening.ask("statistics", **BRIDGE)["hit_points"]["ogre"]] == [20, 2]


def test_healing_counts_as_it_now_stands(evening):
    evening.play(attack(30, creature(), id="hit"))
    evening.play(heal(30, OGRE))
    evening.play(message("amend", of="hit", overrides={"half": True}))
    [ogre] = [row for row in evening.ask("statistics")["creatures"] if row["id"] == "ogre"]
    assert (ogre["taken"], ogre["healed"]) == (15, 15)
    assert "30 regained" not in recap(evening)


def test_a_death_by_hand_edit_is_a_death(evening):
    evening.play(observe({"id": "devil1"}, id="smite", changes={"hp": -12, "ac": 9}))
    assert evening.found(kind="death", creature="devil1") == ["smite"]
    assert (
        entry(evening, "smite")["edit_text"] == "Devil: set by hand, 38 → -12 hp, dead; AC 17 → 9"
    )
    assert figures(evening, "devil1") == (1, 1)
    assert recap(evening).endswith("- **Devil — Set by hand.** Devil: 38 → -12 hp, dead.\n")
    assert recap(evening, players=True, kind="death").endswith("- **Devil is dead.**\n")
    evening.play(message("undo", of="smite"))
    assert figures(evening, "devil1") == (0, 0)


def test_the_players_never_read_of_the_death_of_one_that_they_never_saw(evening):
    for hp in (20, -20):
        evening.play(observe(creature("assassin", name="Assassin", hp=hp)))
    assert [
        "ssassin is dead" in recap(evening, players=True),
        "dead" in recap(evening, creature="assassin"),
    ] == [False, True]


@pytest.mark.parametrize(
    ("then", "later"),
    [
        ([message("save", of="hit", roll=20)], "amended"),
        (
            [message("amend", of="hit", overrides={"amount": 99}), message("withdraw", of="hit")],
            "amended",
        ),
        ([message("undo", of="hit")], "undone"),
    ],
)
def test_an_amended_hit_stays_marked(evening, then, later):
    evening.play(settings(saves="ask_pcs", approval="pc_death"))
    evening.play(attack(40, HER, id="hit"))
    for each in [message("amend", of="hit", overrides={"amount": 41}), *then]:
        evening.play(each)
    assert entry(evening, "hit")["later"] == later


def test_an_amendment_that_was_withdrawn_leaves_its_event_unmarked(evening):
    evening.play(settings(approval="pc_death"))
    evening.play(message("amend", id="deadly", of="nine", overrides={"amount": 99}))
    evening.play(message("withdraw", of="nine"))
    assert [entry(evening, each)["later"] for each in ("nine", "deadly")] == [None, "withdrawn"]


def test_a_namesake_has_one_number_in_every_view(evening):
    listed = {each["id"]: each["name"] for each in evening.ask("creatures")["creatures"]}
    counted = {r["id"]: r["name"] for r in evening.ask("statistics", round=2)["creatures"]}
    assert (
        listed["devil3"]
        == counted["devil3"]
        == entry(evening, "six")["names"]["devil3"]
        == "Devil (3)"
    )
    assert evening.found(creature="devil (3)") == ["six"]


def test_one_whose_name_is_only_spelled_otherwise_keeps_its_number(evening):
    evening.play(observe({"id": "assassin"}, changes={"name": "ASSASSIN", "hp": 9, "max_hp": 9}))
    assert evening.ask("creatures", name="ass")["creatures"][0]["name"] == "ASSASSIN"


def test_dates_are_shown_and_filtered_by_the_clock_that_is_asked_for(evening):
    evening.now = 1_798_241_400  # 23:30 on Christmas Day 2026, UTC
    evening.play(attack(id="late"))
    for zone, day, time in [
        ("Asia/Calcutta", "2026-12-26", "05:00"),
        ("America/Chicago", "2026-12-25", "17:30"),
    ]:
        keys = {"time_zone": zone, "from_date": day, "to_date": day}
        [row] = csv.DictReader(evening.ask("export", format="csv", **keys).splitlines())
        assert (evening.found(**keys), row["time"]) == (["late"], f"{day} {time}:00")
        assert f"December 2026, {time}" in recap(evening, **keys)


@pytest.mark.parametrize("zone", ["Mars/Olympus", "../secret", "Europe", ""])
def test_an_unknown_time_zone_is_refused(evening, zone):
    with pytest.raises(BridgeError, match="is not a time zone"):
        evening.ask("history", time_zone=zone)


def test_the_recap_drops_what_was_said_of_hit_points_that_no_longer_stand(evening):
    events = [
        attack(39, HER, id="first"),
        attack(39, HER),
        attack(5, HER),
        heal(10, HER),
        attack(1, attacker=HER),
    ]
    for each in [*events, message("undo", of="first")]:
        evening.play(each)
    assert not any(
        words in recap(evening, creature="mira") for words in ("kills", "the dead", "cannot")
    )


def test_a_death_by_amendment_that_no_longer_stands_is_marked(evening):
    evening.play(attack(20, creature(hp=40), id="first"))
    evening.play(attack(5, OGRE, id="second"))
    evening.play(message("amend", id="deadly", of="second", overrides={"amount": 35}))
    evening.play(message("undo", of="first"))
    assert entry(evening, "deadly")["now"] == "After a correction: ogre: 5 hp"


def test_a_held_undo_is_later_approved(evening):
    evening.play(settings(approval="pc_death"))
    for each in [heal(10, HER, id="cure"), attack(39, HER), attack(39, HER), attack(5, HER)]:
        evening.play(each)
    evening.play(message("undo", id="held", of="cure"))
    evening.play(message("approve", of="cure"))
    assert [entry(evening, each)["later"] for each in ("held", "cure")] == ["approved", "undone"]


def test_a_rename_that_is_undone_gives_its_number_back(evening):
    evening.play(observe({"id": "devil1"}, id="rename", changes={"name": "Bob"}))
    evening.play(message("undo", of="rename"))
    assert evening.ask("creatures", name="devil")["creatures"][0] == {
        "id": "devil1",
        "name": "Devil",
    }
