"""From each older format to this one. A backup of `formats/` serves as a journal too."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.in_process import call
from tests.support.messages import after, attack, card, message
from tests.support.tables import hit_points, query, scripted
from vtt_bridge.errors import BridgeError
from vtt_bridge.journal.database import FILE_NAME, open_journal, reading
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.transactions import sole_use
from vtt_bridge.table.queries import reply_to
from vtt_bridge.table.table import Table

COPY_NAME = "journal-format-1.sqlite3"
CREATURES = ("mira", "ogre", "orc", "tam", "zoe")
HIT_POINTS = [5, 37, 20, 8, 15]

# Dies as a killed process does, when the upgrade comes to a statement that begins so.
KILLED = """
import os, pathlib, sqlite3, sys
from vtt_bridge.journal.database import open_journal

def connect(*arguments, connect=sqlite3.connect, **keys):
    db = connect(*arguments, **keys)
    db.set_trace_callback(lambda sql: sql.strip().startswith(sys.argv[2]) and os._exit(9))
    return db

sqlite3.connect = connect
if sys.argv[2] == "the copy's renaming":
    pathlib.Path.replace = lambda *_: os._exit(9)
open_journal(pathlib.Path(sys.argv[1]))
"""


def dump(file):
    with closing(sqlite3.connect(file)) as db:
        return list(db.iterdump())


def stored(name, file):
    with closing(sqlite3.connect(file)) as db:
        db.executescript((Path(__file__).with_name("formats") / name).read_text("utf-8"))
    return file


@pytest.fixture
def old(tmp_path):
    return stored("1-backup.sql", tmp_path / FILE_NAME)


@pytest.fixture
def table(old):
    with closing(open_journal(old.parent)) as db:
        yield Table(Log(db, 1), scripted())


def test_an_upgrade_keeps_a_copy_and_changes_no_outcome_and_no_hit_points(old):
    before = dump(old)
    with closing(sqlite3.connect(old)) as db:
        sent = [json.loads(outcome) for (outcome,) in db.execute("SELECT outcome FROM entries")]
    with closing(open_journal(old.parent)) as db:
        table = Table(Log(db, 1))
        assert (query(table, "outcomes")["outcomes"], hit_points(table, *CREATURES)) == (
            sent,
            HIT_POINTS,
        )
        assert query(table, "sheet", of="stored")["sheet"]["ac"] == 19
        assert query(table, "sheet", of="edit")["before"]["ac"] == 15
    assert dump(old.with_name(COPY_NAME)) == before


def test_what_an_old_correction_got_wrong_counts_as_a_difference(table):
    assert after(table.receive(message("undo", of="cure"))) == -5


def test_old_events_are_amended_and_undone(table):
    assert after(table.receive(message("amend", of="moved", overrides={"half": True}))) == 41
    assert after(table.receive(message("undo", of="edit"))) == 46
    assert table.log.creature("ogre").ac == 15
    assert "Vampire" not in card(table.receive(attack(1, {"id": "spy"})), "all")


def test_old_holds_get_their_buttons_and_can_be_settled(table):
    previews = query(table, "table", previews=True)["previews"]
    last_buttons = [each["choices"][0]["buttons"][-1]["label"] for each in previews]
    assert last_buttons == ["Withdraw", "Drop"]
    assert after(table.receive(message("approve", of="amended"))) == -12
    assert after(table.receive(message("approve", of="big")), "state") == "dead"
    assert after(table.receive(message("undo", of="big"))) == 60


@pytest.mark.parametrize(
    "moment", ["the copy's renaming", "INSERT INTO entries", "DROP TABLE old_entries", "VACUUM"]
)
def test_an_upgrade_that_is_killed_is_finished_at_the_next_start(old, moment):
    before = dump(old)
    assert subprocess.run([sys.executable, "-c", KILLED, old.parent, moment]).returncode == 9
    with closing(open_journal(old.parent)) as db:
        assert hit_points(Table(Log(db, 1)), *CREATURES) == HIT_POINTS
    assert dump(old.with_name(COPY_NAME)) == before


def test_a_journal_that_an_older_bridge_is_serving_is_not_upgraded(old):
    before = dump(old)
    with sole_use(old.parent), pytest.raises(BridgeError, match="already running"):
        open_journal(old.parent)
    assert dump(old) == before


def test_an_old_backup_is_restored_and_an_old_journal_read_and_neither_is_changed(old, tmp_path):
    before, new = old.read_bytes(), tmp_path / "new"
    assert call("restore", old, "--data", new).returncode == 0
    recaps = [call("stats", "test", "--json", "--data", data).stdout for data in (new, old.parent)]
    assert (json.loads(recaps[0])["events"], recaps[0], old.read_bytes()) == (5, recaps[1], before)
    with closing(open_journal(new)) as db:
        assert after(Table(Log(db, 1)).receive(message("approve", of="amended"))) == -12


def test_a_damaged_entry_stops_the_upgrade_and_is_named(old):
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("UPDATE entries SET record = '{' WHERE seq = 7")
    before = dump(old)
    with pytest.raises(BridgeError, match="its entry 7 is damaged"):
        open_journal(old.parent)
    assert dump(old) == before


def test_half_a_restored_table_does_not_stop_the_upgrade(old):
    with closing(sqlite3.connect(old)) as db, db:
        db.execute("INSERT INTO tables VALUES (2, '.unfinished', '', 'unfinished')")
        db.execute("UPDATE entries SET table_id = 2 WHERE id = 'secret'")
    with closing(open_journal(old.parent)) as db:
        assert hit_points(Table(Log(db, 1)), *CREATURES) == HIT_POINTS


def idle_party_and_library(data, monkeypatch):
    monkeypatch.setattr("vtt_bridge.journal.log.RECENT_ENTRIES", 0)
    with closing(open_journal(data)) as db:
        table = Table(Log(db, 1))
        party = [each["id"] for each in query(table, "table")["creatures"]]
        return party, reply_to(message("library", put=[{"name": "Orc"}]), table)["count"]


@pytest.mark.parametrize("name", ["1.sql", "2.sql", "2-backup.sql"])
def test_an_upgrade_brings_idle_pcs_back_and_adds_a_library(tmp_path, monkeypatch, name):
    before = dump(stored(name, tmp_path / FILE_NAME))
    assert idle_party_and_library(tmp_path, monkeypatch) == (["mira"], 1)
    assert dump(tmp_path / f"journal-format-{name[0]}.sqlite3") == before


def test_a_backup_of_format_2_is_restored_and_left_as_it_is(tmp_path, monkeypatch):
    before = (file := stored("2-backup.sql", tmp_path / "backup")).read_bytes()
    assert call("restore", file, "--data", tmp_path).returncode == 0
    assert idle_party_and_library(tmp_path, monkeypatch) == (["mira"], 1)
    assert file.read_bytes() == before


def test_a_killed_upgrade_leaves_format_2_which_can_still_be_read(tmp_path):
    before = dump(file := stored("2.sql", tmp_path / FILE_NAME))
    killed = subprocess.run([sys.executable, "-c", KILLED, tmp_path, "INSERT INTO roster"])
    with reading(file) as db:
        assert Log(db, 1).last_seq() == 7
    assert (killed.returncode, dump(file)) == (9, before)


def test_format_5_gains_packs_of_a_tables_own(tmp_path):
    before = dump(stored("5.sql", tmp_path / FILE_NAME))
    with closing(open_journal(tmp_path)) as db:
        table = Table(Log(db, 3))
        saved = table.receive(message("set", pack={"name": "ours", "text": 'extends = "pf1"'}))
        assert query(table, "rules")["own"] == {"ours": saved["seq"]}
    assert dump(tmp_path / "journal-format-5.sqlite3") == before
