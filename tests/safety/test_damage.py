"""A page of the journal is zeroed, or a byte is changed."""

import json
import os
import sqlite3
from contextlib import closing

import pytest

from tests.journal.test_formats import opened
from tests.support.damaged import PAGE, change_a_byte, overwrite, place_of_an_outcome, zero_page
from tests.support.in_process import call
from tests.support.messages import after, attack, card, command, message
from tests.support.owning import as_owner, to_the_end
from tests.support.process import Bridge, until
from tests.support.tables import hit_points, query, refusal
from vtt_bridge.journal.database import FORMAT, open_journal
from vtt_bridge.journal.log import Log
from vtt_bridge.safety.damage import find_damage
from vtt_bridge.safety.repair import repair, what_is_sound
from vtt_bridge.safety.serving import back_up_at_the_end
from vtt_bridge.table.table import Table

FIRST_HIT = 3  # its seq. It is undone later
OGRE = 190  # its hit points at the end


def outcomes_in(journal):
    with closing(sqlite3.connect(journal)) as db:
        return Log(db, 1).outcomes(0, 1000)


def first_pages(campaign):
    with closing(sqlite3.connect(campaign.journal)) as db:
        return dict(db.execute("SELECT name, rootpage FROM sqlite_master"))


def test_whichever_page_is_zeroed_it_is_noticed_and_only_its_own_outcomes_are_lost(campaign):
    whole, lost = campaign.journal.read_bytes(), []
    for page in range(1, len(whole) // PAGE + 1):
        campaign.journal.write_bytes(whole)
        zero_page(campaign.data, page)
        assert find_damage(campaign.journal), page
        with what_is_sound(campaign.journal) as (copy, [losses]):
            assert not find_damage(copy), page
            pairs = list(zip(outcomes_in(copy), campaign.outcomes, strict=True))
            assert [old["seq"] for new, old in pairs if new != old] == [*losses.lost]
            assert all(new["id"] == old["id"] for new, old in pairs)
            with closing(sqlite3.connect(copy)) as db:
                assert Log(db, 1).creature("ogre").hp == OGRE
        lost += losses.lost
    assert sorted(set(lost)) == [each["seq"] for each in campaign.outcomes]
    assert len(lost) <= len(campaign.outcomes) + 2  # a long one has a second page


@pytest.mark.parametrize(
    "text",
    [b'"hp":190', b'massive_damage.dc":17},', b'"max_hp":9,', b'extends = "koth"', b"VTTB"],
    ids=["hit points", "a setting", "the library", "a pack", "the header"],
)
def test_a_changed_byte_that_sqlite_cannot_see_is_noticed_and_repaired(campaign, text):
    back_up_at_the_end(campaign.data)
    with closing(open_journal(campaign.data)) as db:
        before = [query(Table(Log(db, 1)), about, name="o") for about in ("table", "library")]
    content, at = campaign.journal.read_bytes(), -1
    while (at := content.find(text, at + 1)) >= 0 and not find_damage(campaign.journal):
        change_a_byte(campaign.data, at + len(text.rstrip(b'},"')) - 1)
    assert call("check", "--data", campaign.data).returncode == 1
    assert call("check", "--repair", "--data", campaign.data).returncode == 0
    with closing(open_journal(campaign.data)) as db:
        table = Table(Log(db, 1))
        assert [query(table, about, name="o") for about in ("table", "library")] == before
        assert query(table, "pack", name="ours")["text"] == 'extends = "koth"'


def test_check_says_what_is_hurt_and_exports_and_backups_go_on_around_it(campaign, tmp_path):
    assert call("check", "--data", campaign.data).stdout.endswith("is sound.\n")
    change_a_byte(campaign.data, place_of_an_outcome(campaign.data, FIRST_HIT))
    damaged = campaign.journal.read_bytes()
    checked = call("check", "--data", campaign.data)
    assert checked.returncode == 1
    assert "Table default: No copy is left of one entry (number 3)" in checked.stdout

    for form in ("md", "csv", "jsonl"):
        exported = call("history", "default", "--format", form, "--data", campaign.data)
        assert (exported.returncode, "destroyed 1 of" in exported.stderr) == (0, True)
    ids = [json.loads(line)["id"] for line in exported.stdout.splitlines()]
    assert ids == [outcome["id"] for outcome in campaign.outcomes]
    assert call("backup", "default", tmp_path / "saved", "--data", campaign.data).returncode == 0
    assert call("restore", tmp_path / "saved", "--data", tmp_path / "new").returncode == 0
    assert call("check", "--data", tmp_path / "new").returncode == 0
    assert campaign.journal.read_bytes() == damaged


@pytest.mark.parametrize("seq", [FIRST_HIT, -3, -1], ids=["a hit", "its undo", "the last"])
def test_a_lost_outcome_keeps_its_hit_points_and_is_never_played_or_undone_twice(campaign, seq):
    lost = campaign.outcomes[seq - (seq > 0)]
    change_a_byte(campaign.data, place_of_an_outcome(campaign.data, lost["seq"]))
    repair(campaign.data)
    with closing(open_journal(campaign.data)) as db:
        table = Table(Log(db, 1))
        again = table.receive(attack(id=lost["id"]))
        assert (again["repeat"], again["answers"], card(again, "all")) == (True, "lost", None)
        assert refusal(table, command("undo", lost["event"])).startswith(("not_found", "settled"))
        assert hit_points(table, "ogre") == OGRE
        assert after(table.receive(command("undo", campaign.outcomes[4]))) == OGRE + 9


@pytest.mark.parametrize("name", ["entries", "tables", "states", "packs", "library", "own_packs"])
def test_with_a_backup_a_repair_loses_nothing(campaign, name):
    back_up_at_the_end(campaign.data)
    with closing(open_journal(campaign.data)) as db:
        before = [query(Table(Log(db, 1)), about) for about in ("table", "rules", "library")]
    pages = first_pages(campaign)[name], place_of_an_outcome(campaign.data, FIRST_HIT) // PAGE + 1
    for page in pages:
        zero_page(campaign.data, page)
    repair(campaign.data)
    assert outcomes_in(campaign.journal) == campaign.outcomes
    with closing(open_journal(campaign.data)) as db:
        assert [
            query(Table(Log(db, 1)), about) for about in ("table", "rules", "library")
        ] == before


def test_a_table_that_has_lost_even_its_name_is_known_by_its_backup(campaign):
    back_up_at_the_end(campaign.data)
    overwrite(campaign.data, 0, bytes(16 * PAGE))
    with what_is_sound(campaign.journal) as (copy, [losses]):
        assert (losses.table.name, outcomes_in(copy)) == ("default", campaign.outcomes)
    assert "needs the table's new link" in str(losses)


@pytest.mark.parametrize("pages", [12, 24, 36, 44])
def test_a_journal_that_is_cut_short_is_never_said_to_have_lost_nothing(campaign, pages):
    os.truncate(campaign.journal, pages * PAGE)
    checked = call("check", "--data", campaign.data)
    assert (checked.returncode, "check the hit points" in checked.stdout) == (1, True)
    assert call("check", "--repair", "--data", campaign.data).returncode == 0
    assert not find_damage(campaign.journal)


async def test_a_start_repairs_warns_and_keeps_the_damaged_file(campaign):
    change_a_byte(campaign.data, place_of_an_outcome(campaign.data, FIRST_HIT))
    damaged = campaign.journal.read_bytes()
    with Bridge(campaign.data) as bridge:
        assert "left of one entry (number 3)" in bridge.output
        async with bridge.client(key=campaign.key, since=0) as client:
            repaired, lost = client.welcome["warnings"]
            assert ("has been repaired" in repaired["text"], "number 3" in lost["text"]) == (
                True,
                True,
            )
            heard = [await client.receive() for _ in campaign.outcomes]
            assert [each["seq"] for each in heard if each not in campaign.outcomes] == [FIRST_HIT]
            assert after(await client.ask(attack(5, {"id": "ogre"}))) == OGRE - 5
            reply = await client.ask(message("query", about="export"))
            while reply["type"] == "progress":
                reply = await client.receive()
            assert "destroyed 1 of" in reply["warning"]
        async with bridge.client(**bridge.new_table()) as neighbour:
            assert neighbour.welcome["warnings"] == [repaired]
    [kept] = campaign.data.glob("journal-set-aside-*.sqlite3")
    assert kept.read_bytes() == damaged


async def test_damage_during_play_shows_a_table_no_path_and_is_not_called_saved(campaign):
    with Bridge(campaign.data) as bridge:
        async with bridge.client(key=campaign.key) as client:
            await client.ask(attack())
            zero_page(campaign.data, first_pages(campaign)["own_packs"])
            refusal, _ = await to_the_end(client, message("query", about="backup"))
            assert refusal["text"].startswith("The journal is damaged. The bridge will repair it")
        await as_owner(bridge, "quit")
        bridge.wait()
    assert ("found damaged" in bridge.output, "is saved" in bridge.output) == (True, False)


def test_a_wrong_page_size_in_the_header_loses_nothing(campaign):
    overwrite(campaign.data, 16, b"\x04")
    repair(campaign.data)
    assert outcomes_in(campaign.journal) == campaign.outcomes


async def test_damage_in_a_journal_too_long_to_check_first_is_repaired_during_play(campaign):
    change_a_byte(campaign.data, place_of_an_outcome(campaign.data, FIRST_HIT))
    patches = {"safety.serving.LARGEST_CHECKED_FIRST": 0}
    patches["server.safeguard.SECONDS_BEFORE_A_CHECK"] = 0.05
    with Bridge(campaign.data, patches=patches) as bridge:
        async with bridge.client(key=campaign.key) as client:
            await client.socket.wait_closed()
        assert client.socket.close_code == 1012
        await until(lambda: bridge.log().count("Serving at") == 2)
        async with bridge.client(key=campaign.key, since=FIRST_HIT - 1) as client:
            missed = [await client.receive() for _ in campaign.outcomes[FIRST_HIT - 1 :]]
        assert [each["seq"] for each in missed if each["answers"] == "lost"] == [FIRST_HIT]


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_sound_journal_of_an_earlier_release_is_not_taken_for_a_damaged_one(tmp_path, version):
    with opened(tmp_path, version):
        assert call("check", "--data", tmp_path).returncode == 0
