"""Entries that were answered, but are not yet catalogued."""

from contextlib import closing

import pytest

from tests.support.in_process import call
from tests.support.messages import after, attack, command, creature
from tests.support.process import Bridge, until
from tests.support.tables import new_table, scripted
from vtt_bridge.journal.catalogue import catalogue, is_behind
from vtt_bridge.journal.database import FILE_NAME, open_journal, reading
from vtt_bridge.journal.log import Log
from vtt_bridge.settings.state import create_table
from vtt_bridge.table.table import Table

HIT = attack(12, creature("ogre"), id="hit")


@pytest.fixture
def stopped(tmp_path):
    table = new_table(folder=tmp_path)
    with closing(table.log.db):
        outcome = table.receive(HIT)
        assert is_behind(table.log.db)
    return outcome


def test_play_goes_on_from_them(stopped, tmp_path):
    with closing(open_journal(tmp_path)) as db:
        table = Table(Log(db, 1), scripted())
        assert table.receive(HIT) == stopped | {"repeat": True}
        assert after(table.receive(attack(1, {"id": "ogre"}))) == 187
        assert after(table.receive(command("undo", stopped))) == 199


def test_history_and_a_backup_hold_them(stopped, tmp_path):
    assert call("backup", "test", tmp_path / "backup", "--data", tmp_path).returncode == 0
    assert call("restore", tmp_path / "backup", "--data", tmp_path / "new").returncode == 0
    assert "200 → 188" in call("history", "test", "--data", tmp_path / "new").stdout


def test_a_repeat_is_known_on_both_sides_of_what_a_table_keeps_in_memory():
    table = new_table()
    events = [attack(1, creature(f"orc{number % 60}")) for number in range(300)]
    seqs = [table.receive(event)["seq"] for event in events]
    assert [table.receive(event)["seq"] for event in events] == seqs == list(range(1, 301))


def two_tables_taking_turns():
    first = new_table()
    second = Table(create_table(first.log.db, "second", "koth", None)[0], scripted())
    for number in range(3):
        for table in (first, second):
            table.receive(attack(5, creature("ogre") if number == 0 else {"id": "ogre"}))
    return first, second


def catalogued(*tables):
    return [Log(table.log.db, table.log.table_id).last_seq() for table in tables]


def test_a_question_at_one_table_does_not_wait_for_the_others():
    first, second = two_tables_taking_turns()
    assert second.log.last_seq() == 3
    assert (catalogued(first, second), is_behind(first.log.db)) == ([0, 3], True)
    first.log.catch_up()
    assert (catalogued(first, second), is_behind(first.log.db)) == ([3, 3], False)


def test_a_reader_finishes_what_is_left_and_the_writer_then_does_none_of_it_twice():
    first, second = two_tables_taking_turns()
    first.log.catch_up()
    catalogue(first.log.db)
    assert (catalogued(first, second), is_behind(first.log.db)) == ([3, 3], False)
    hit = second.receive(attack(5, {"id": "ogre"}))
    assert (after(hit), after(second.receive(command("undo", hit)))) == (180, 185)


@pytest.mark.parametrize("patch", [{"_PATIENCE": 3600}, {"_PATIENCE": 0, "_QUIET": 3600}])
async def test_a_server_catalogues_unasked_once_it_is_quiet_or_has_waited(tmp_path, patch):
    patches = {f"server.upkeep.{name}": value for name, value in patch.items()}
    with Bridge(tmp_path, patches=patches) as bridge, reading(tmp_path / FILE_NAME) as journal:
        async with bridge.client() as client:
            await client.ask(HIT)
            await until(lambda: not is_behind(journal))
            assert Log(journal, 1).creature("ogre").hp == 188
