"""A journal of every format so far opens whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.messages import after, attack, message, of_parts
from tests.support.tables import hit_points, query, scripted
from vtt_bridge.history.replay import Replay
from vtt_bridge.history.selection import select
from vtt_bridge.journal.database import FILE_NAME, FORMAT, open_journal
from vtt_bridge.journal.log import Log
from vtt_bridge.protocol.queries import Filter
from vtt_bridge.table.table import Table


def opened(folder, version):
    dump = Path(__file__).with_name("formats") / f"{version}.sql"
    with closing(sqlite3.connect(folder / FILE_NAME)) as old:
        old.executescript(dump.read_text(encoding="utf-8"))
    return closing(open_journal(folder))


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_an_old_evening_can_be_replayed_and_played_on(tmp_path, version):
    with opened(tmp_path, version) as db:
        table = Table(Log(db, 1), scripted())
        replay = Replay(select(table.log, Filter()), None)
        assert (list(replay.differences(lambda *_: None)), replay.events) == ([], 2)
        assert [outcome["id"] for outcome in table.waiting()] == ["held", "big"]

        assert after(table.receive(message("undo", of="hit"))) == 200
        assert after(table.receive(message("approve", of="held"))) == 190
        assert after(table.receive(message("save", of="big", roll=10))) == -1
        assert after(table.receive(attack(5, {"id": "mira"}))) == -4


def test_format_3_keeps_its_library_and_who_was_added_and_removed(tmp_path):
    with opened(tmp_path, 3) as db:
        table = Table(Log(db, 1))
        kept = query(table, "library", name="orc")
        assert kept["creatures"][0]["attacks"] == ["falchion +4 (2d4+4/18-20)"]
        assert kept["unread_each"] == [["Its war cry was not read."]]
        assert [table.log.creature(f"orc:{n}").removed for n in (1, 2)] == [True, False]
        table.receive(message("undo", of="remove"))
        assert {"orc:1", "orc:2"} < {each["id"] for each in query(table, "table")["creatures"]}


def test_format_4_keeps_each_part_of_a_fireball(tmp_path):
    with opened(tmp_path, 4) as db:
        table = Table(Log(db, 2), scripted())
        [waiting] = table.waiting()
        assert of_parts(waiting, "status") == ["undone", "applied", "save", "held"]
        assert after(table.receive(message("save", of="fireball", roll=20))) == 194
        ruled = {"part": "wolf", "overrides": {"saving_throw": "fail"}}
        assert after(table.receive(message("approve", of="fireball", **ruled))) == 188
        table.receive(message("undo", of="fireball"))
        assert hit_points(table, "orc", "ogre", "mira", "wolf") == [200] * 4


def test_format_5_keeps_the_order_the_effects_and_an_open_roll(tmp_path):
    with opened(tmp_path, 5) as db:
        table = Table(Log(db, 3), scripted())
        now = query(table, "table")
        assert (now["order"]["current"], now["order"]["round"]) == ("mira", 2)
        effects = [each["text"] for each in now["effects"]["mira"]]
        assert effects == ["Stoneskin 20 (1 round)", "Negative levels 1"]
        assert after(table.receive(message("save", of=now["waiting"][0]["id"], roll=2))) == -8
        table.receive(message("undo", of="claw"))
        assert (hit_points(table, "mira", "troll"), table.log.creature("troll").temp_hp) == (
            *([27, 59], 0),
        )


def test_format_6_keeps_a_tables_own_packs(tmp_path):
    with opened(tmp_path, 6) as db:
        table = Table(Log(db, 4), scripted())
        assert query(table, "rules")["own"] == {"base": 1, "ours": 2}
        assert "# Zoë’s" in query(table, "pack", name="base")["text"]
        hit = table.receive(attack(50, rolled={"attack": 15, "save": 20}))
        assert hit["result"]["massive"]["dc"] == 20
