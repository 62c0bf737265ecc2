"""Who can read the files, and what is left when work on one is cut short."""

import subprocess
import sys
from contextlib import closing
from stat import S_IMODE

import psutil
import pytest

from tests.support.in_process import call
from tests.support.messages import after, attack
from tests.support.process import COMMAND, Bridge
from vtt_bridge.journal.backup import restore
from vtt_bridge.journal.database import open_journal
from vtt_bridge.safety.serving import back_up_at_the_end, served_journal

with_modes = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")

KILLED_RESTORE = """
import os, sys
from pathlib import Path
from vtt_bridge.journal.backup import restore
from vtt_bridge.journal.database import open_journal
db = open_journal(Path(sys.argv[1]))
die = lambda *_: db.execute("SELECT 1 FROM entries").fetchone() and os._exit(9)
restore(db, Path(sys.argv[2]), "copy", die)
"""


def open_to_others(*paths):
    return [path.name for path in paths if S_IMODE(path.stat().st_mode) & 0o077]


def rows_of_any_table(db):
    names = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {name for name in names if db.execute(f"SELECT 1 FROM {name}").fetchone()} - {
        "tables",
        "catalogued",
    }


@pytest.fixture
def backup(campaign, tmp_path):
    call("backup", "default", tmp_path / "campaign.backup", "--data", campaign.data)
    return tmp_path / "campaign.backup"


@with_modes
async def test_the_data_folder_and_backups_are_the_owners_alone(campaign, backup):
    back_up_at_the_end(campaign.data)
    for path in (campaign.data, campaign.journal):  # as an earlier release left them
        path.chmod(0o755)
    with Bridge(campaign.data) as bridge:
        async with bridge.client(key=campaign.key) as client:
            await client.ask(attack())
        assert open_to_others(backup, campaign.data, *campaign.data.rglob("*")) == []


@with_modes
def test_a_folder_that_has_other_uses_is_left_open_but_the_journal_in_it_is_not(tmp_path):
    (tmp_path / "letter.txt").touch()
    for path in (tmp_path, tmp_path / "letter.txt"):
        path.chmod(0o755)
    call("table", "add", "monday", "--data", tmp_path)
    assert open_to_others(tmp_path, *tmp_path.iterdir()) == [tmp_path.name, "letter.txt"]


def test_a_restore_that_is_interrupted_leaves_no_rows(backup, tmp_path):
    def interrupt(*_):
        if db.execute("SELECT 1 FROM entries").fetchone():
            raise KeyboardInterrupt

    with closing(open_journal(tmp_path / "new")) as db:
        with pytest.raises(KeyboardInterrupt):
            restore(db, backup, "copy", interrupt)
        assert rows_of_any_table(db) == set()


def test_the_rows_of_a_restore_that_was_killed_are_cleared_at_the_next_start(backup, tmp_path):
    data = tmp_path / "new"
    assert subprocess.call([sys.executable, "-c", KILLED_RESTORE, data, backup]) == 9
    with closing(open_journal(data)) as db:
        assert "entries" in rows_of_any_table(db)
    size = (data / "journal.sqlite3").stat().st_size
    with served_journal(data) as (db, _):
        assert rows_of_any_table(db) == set()
    assert (data / "journal.sqlite3").stat().st_size < size


async def test_a_table_is_removed_while_another_plays_and_its_place_is_not_reused(bridge, backup):
    async with bridge.client() as staying:
        await staying.ask(attack(10))
        name, key = call("restore", backup, "--as", "old", "--data", bridge.data).stdout.split()
        async with bridge.client(name, key=key) as leaving:
            await leaving.ask(attack(1))
            assert call("table", "remove", name, "--data", bridge.data, stdin="n\n").returncode == 1
            removed = call("table", "remove", name, "--yes", "--data", bridge.data)
            await leaving.socket.wait_closed()
        assert after(await staying.ask(attack(1, {"id": "ogre"}))) == 189
    async with bridge.client(name, key=bridge.add_table(name)) as newcomer:
        assert (await newcomer.ask(attack()))["seq"] == 1
    assert bridge.sql("SELECT count(*) FROM entries") == [(3,)]
    assert call("check", "--data", bridge.data).returncode == 0
    kept = removed.stdout.partition("backup is ")[2].strip()
    assert call("restore", kept, "--as", "back", "--data", bridge.data).returncode == 0


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs a limit on files' sizes")
@pytest.mark.parametrize("how", [["history", "default", "--output"], ["backup", "default"]])
def test_a_file_that_meets_a_full_disk_is_not_left_in_part(campaign, tmp_path, how):
    """A limit on the size of the command's files stands in for the disk."""
    (folder := tmp_path / "out").mkdir()
    done = subprocess.run(
        [*COMMAND, *how, folder / "all.jsonl", "--data", campaign.data],
        preexec_fn=lambda: psutil.Process().rlimit(psutil.RLIMIT_FSIZE, (40_000, 40_000)),
        capture_output=True,
        text=True,
    )
    [complaint] = done.stderr.splitlines()
    assert complaint.startswith(f"{folder / 'all.jsonl'} could not be written")
    assert (done.returncode, [*folder.iterdir()]) == (1, [])
