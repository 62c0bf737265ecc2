import pytest

from tests.support.messages import attack, creature, heal, message, observe, settings
from vtt_bridge.cli.stats import stats


def rows(figures):
    return {row["name"]: row for row in figures["creatures"]}


def test_each_figure_of_the_evening(evening):
    figures = evening.ask("statistics")
    faces = [0] * 20
    faces[2 - 1], faces[15 - 1], faces[20 - 1] = 1, 2, 1
    assert rows(figures)["Mira"] == {
        "id": "mira",
        "name": "Mira",
        "role": "pc",
        "dealt": 22 + 45,
        "taken": 9 + 14 + 6 + 3,
        "healed": 10,
        "attacks": 3,
        "hits": 2,
        "criticals": 1,
        "fumbles": 0,
        "hit_rate": 2 / 3,
        "critical_rate": 1 / 3,
        "saves_made": 0,
        "saves_failed": 0,
        "downed": 0,
        "deaths": 0,
        "kills": 1,
        "stabilised": 0,
        "d20s": faces,
    }
    slain = rows(figures)["Devil (2)"]
    assert (slain["saves_failed"], slain["downed"], slain["deaths"], slain["d20s"]) == (
        1,
        1,
        1,
        None,
    )
    assert (figures["events"], figures["damage"]) == (8, 22 + 45 + 32)
    assert (figures["biggest_hit"]["damage"], figures["biggest_hit"]["attacker"]) == (45, "mira")
    assert figures["house_rules"] == {"massive_damage.threshold": 1}


def test_monsters_that_share_a_name_stay_apart_and_an_undone_hit_does_not_count(evening):
    def devils_dealt():
        return [r["dealt"] for n, r in rows(evening.ask("statistics")).items() if "Devil" in n]

    assert devils_dealt() == [9, 14, 6]
    evening.play(message("undo", of="fourteen"))
    assert sum(devils_dealt()) == 15


def test_an_amended_event_counts_once_and_a_held_one_not_yet(evening):
    evening.play(message("amend", of="kill", rolled={"save": 19}))
    evening.play(settings(approval="always"))
    evening.play(attack(30, {"id": "devil1"}, attacker={"id": "mira"}))
    figures = rows(evening.ask("statistics"))
    assert (figures["Mira"]["dealt"], figures["Mira"]["kills"]) == (67, 0)
    assert (figures["Devil (2)"]["saves_made"], figures["Devil (2)"]["saves_failed"]) == (1, 0)


def test_one_fight_has_its_own_figures_and_its_hit_points_over_time(evening):
    figures = evening.ask("statistics", encounter="Crypt")
    assert (figures["events"], rows(figures)["Mira"]["healed"]) == (7, 0)
    assert [hp for _, hp in figures["hit_points"]["mira"]] == [80, 71, 57, 51, 48]
    assert figures["hit_points"]["devil2"] == [(6, 60), (7, -11)]


def test_a_watched_blow_downs_and_kills_nobody(evening, capsys):
    evening.play(settings(apply=False))
    for _ in range(2):
        evening.play(attack(30, creature(hp=5), encounter="Bridge"))
    figures = evening.ask("statistics", encounter="Bridge")
    ogre, koth = rows(figures)["ogre"], rows(figures)["koth"]
    assert (ogre["downed"], ogre["deaths"], koth["kills"]) == (0, 0, 0)
    assert (koth["hits"], figures["watched"]) == (2, 2)
    stats("test", data=evening.folder)
    assert "2 of them only watched" in capsys.readouterr().out


OGRE = {"id": "ogre"}
UNDO = message("undo", of="first")
HALVE = message("amend", of="first", overrides={"half": True})


def first(damage):
    return attack(damage, OGRE, id="first", attacker={"id": "other"})


def second(damage):
    return attack(damage, OGRE, id="second")


@pytest.mark.parametrize(
    ("messages", "state", "downed", "kills"),
    [
        ([first(15), second(18), UNDO], "up", 0, 0),
        ([first(15), second(25), UNDO], "dying", 1, 0),
        ([first(15), second(30), UNDO], "dead", 1, 1),
        ([first(21), second(25), UNDO], "dying", 1, 0),
        ([first(35), second(30), UNDO], "dead", 1, 1),
        ([first(15), UNDO, second(30)], "dead", 1, 1),
        ([first(16), second(16), HALVE], "dying", 1, 0),
        ([first(15), second(18), message("amend", of="first", target={"id": "mira"})], "up", 0, 0),
        ([heal(15, OGRE, id="first"), second(30), UNDO], "dead", 1, 1),
        ([observe(creature(hp=2), id="first"), second(15), UNDO], "up", 0, 0),
        ([first(15), second(10), heal(20, OGRE), UNDO], "up", 0, 0),
        (
            [
                *(settings(approval="always"), second(18), settings(approval="never")),
                *(first(15), message("approve", of="second"), UNDO),
            ],
            "up",
            0,
            0,
        ),
    ],
)
def test_downs_and_kills_follow_a_change_to_another_event(evening, messages, state, downed, kills):
    """The ogre begins with 20 hit points, and is dead at -10."""
    for each in [observe(creature(hp=20)), *messages]:
        evening.play(each)
    figures = rows(evening.ask("statistics"))
    assert evening.table.log.creature("ogre").state == state
    assert (figures["ogre"]["downed"], figures["ogre"]["deaths"]) == (downed, kills)
    assert figures["koth"]["kills"] == kills
