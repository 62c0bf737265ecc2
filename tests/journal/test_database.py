import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.messages import attack
from tests.support.tables import new_table, scripted
from vtt_bridge.errors import StorageError
from vtt_bridge.journal.catalogue import is_behind
from vtt_bridge.journal.database import FILE_NAME, FORMAT, open_journal
from vtt_bridge.server.writer import Writer


def test_an_entry_keeps_every_die_and_the_rules_in_force():
    table = new_table("koth", dice=scripted(12, 3, 5))
    table.receive(attack(damage=[{"formula": "2d6"}], rolled={}, id="hit"))
    record = table.log.record_of("hit")
    assert record.dice == {"damage.0.0.0": (3, 5)}
    assert record.parts[0].standing.dice == {"attack": (12,)}
    [document] = table.log.db.execute(
        "SELECT document FROM packs WHERE digest = ?", (record.pack,)
    ).fetchone()
    assert ["massive_damage.threshold.medium", 40] in json.loads(document)["house"]


def test_commits_are_synced_to_the_disk(tmp_path):
    with closing(open_journal(tmp_path)) as db:
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def from_a_newer_version(folder):
    with closing(open_journal(folder)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")


def from_another_program(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.execute("CREATE TABLE recipes (name)")


def damaged(folder):
    (folder / FILE_NAME).write_bytes(b"not a database" * 100)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (from_a_newer_version, "a newer vtt-bridge wrote it"),
        (from_another_program, "not a vtt-bridge journal"),
        (damaged, "not a database"),
    ],
)
def test_a_journal_that_cannot_be_read_is_refused_and_left_untouched(tmp_path, spoil, complaint):
    spoil(tmp_path)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(StorageError, match=complaint):
        open_journal(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


async def test_commits_are_synced_again_after_the_catalogues_which_is_not(tmp_path):
    table = new_table(folder=tmp_path)
    with closing(table.log.db) as db:
        writer = Writer(db)
        await writer.submit(table.log.table_id, attack(), print)
        assert is_behind(db)
        writer.catch_up(table.log.table_id)
        assert (is_behind(db), db.execute("PRAGMA synchronous").fetchone()) == (False, (2,))
