import sqlite3
from contextlib import closing

import pytest

from tests.support.in_process import call
from tests.support.messages import after, attack, card, command, message, settings
from tests.support.process import run
from tests.support.tables import new_table, query, refusal, scripted, ticking
from vtt_bridge.cli import backup as commands
from vtt_bridge.cli.replay import replay
from vtt_bridge.errors import BridgeError
from vtt_bridge.journal.backup import back_up, restore
from vtt_bridge.journal.catalogue import catalogue
from vtt_bridge.journal.database import open_journal
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.tables import all_tables, table_named
from vtt_bridge.table.queries import reply_to
from vtt_bridge.table.table import Table

ORC = {"name": "Orc", "attacks": ["falchion +4 (2d4+4)"]}


def quietly(*_):
    pass


async def test_a_campaign_is_backed_up_and_restored_while_the_server_runs(bridge, tmp_path):
    file = tmp_path / "campaign.backup"
    async with bridge.client() as client:
        hit = await client.ask(attack(12))
        await client.ask(message("library", put=[ORC], unread_each=[["Not read."]]))
        assert run("backup", "default", file, "--data", bridge.data).returncode == 0
        await client.ask(attack(1))
    assert "never overwrites" in call("backup", "default", file, "--data", bridge.data).stderr
    assert "--as" in call("restore", file, "--data", bridge.data).stderr
    assert [each.name for each in tmp_path.iterdir() if each.is_file()] == [file.name]

    name, key = run("restore", file, "--as", "old", "--data", bridge.data).stdout.split()
    async with bridge.client(name, key=key, since=0) as restored:
        assert await restored.receive() == hit
        assert after(await restored.ask(command("undo", hit))) == 200
        kept = await restored.ask(message("query", about="library"))
        assert (kept["creatures"], kept["unread_each"]) == ([ORC], [["Not read."]])
    assert restored.welcome["table"] != client.welcome["table"]


def test_a_backup_is_written_to_a_network_share_and_restored_from_it(network_share, tmp_path):
    file, data = network_share / "Zoë's #1 100%.backup", ("--data", tmp_path)
    call("table", "add", "first", *data)
    assert call("backup", "first", file, *data).returncode == 0
    assert call("restore", file, "--as", "second", *data).stdout.startswith("second ")


def altered(file):
    with closing(sqlite3.connect(file)) as db:
        [(body,)] = db.execute("SELECT body FROM entries WHERE seq = 1")
    file.write_bytes(file.read_bytes().replace(body[50:90], bytes(40)))


def altered_in_its_library(file):
    file.write_bytes(file.read_bytes().replace(b"falchion +4", b"falchion +9"))


def cut_short(file):
    file.write_bytes(file.read_bytes()[:20_000])


def from_a_newer_version(file):
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (altered, "damaged"),
        (altered_in_its_library, "damaged"),
        (cut_short, "damaged"),
        (from_a_newer_version, "a newer vtt-bridge"),
    ],
)
def test_a_spoiled_backup_is_refused_and_nothing_changes(evening, tmp_path, spoil, complaint):
    file, db = tmp_path / "campaign.backup", evening.table.log.db
    reply_to(message("library", put=[ORC]), evening.table)
    catalogue(db)
    back_up(db, table_named(db, "test"), file, quietly)
    spoil(file)
    before = file.read_bytes()
    with closing(open_journal(tmp_path / "elsewhere")) as elsewhere:
        with pytest.raises(BridgeError, match=complaint):
            restore(elsewhere, file, "test", quietly)
        assert (all_tables(elsewhere), file.read_bytes()) == ([], before)


def write_pack(file, dc):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f'extends = "srd35"\nmassive_damage.dc = {dc}\n')


def big_hit(table):
    outcome = table.receive(attack(50, rolled={"attack": 15, "save": 20}))
    return outcome["result"]["massive"]["dc"], card(outcome, "gm")


@pytest.fixture
def moved(tmp_path):
    """Restores into `new` a table whose pack, with DC 20, stays behind on the old computer."""
    with closing(open_journal(tmp_path / "new")) as db:

        def move(place):
            file = tmp_path / "old" / place
            write_pack(file, 20)
            new_table(file, folder=tmp_path / "old").log.db.close()
            commands.backup("test", tmp_path / "backup", tmp_path / "old")
            file.unlink()
            commands.restore(tmp_path / "backup", None, tmp_path / "new")
            return Table(Log(db, table_named(db, "test").id), scripted(), ticking())

        yield move


@pytest.mark.parametrize("place", ["packs/ours.toml", "desktop/ours.toml", "desktop/koth.toml"])
def test_a_table_plays_on_without_its_pack_file_and_says_so_once(moved, capsys, place):
    table = moved(place)
    assert "plays on the journal's copy" in capsys.readouterr().err
    assert "target.id" in refusal(table, attack(1, {"id": "nobody"}))
    (dc, told), (next_dc, next_told) = big_hit(table), big_hit(table)
    assert (dc, "journal's copy" in told, "Check:" in told) == (20, True, False)
    assert (next_dc, "pack" in next_told) == (20, False)


@pytest.mark.parametrize("place", ["packs/ours.toml", "desktop/ours.toml"])
def test_the_journals_copy_serves_until_the_file_is_brought_over(moved, tmp_path, capsys, place):
    table = moved(place)
    assert query(table, "rules")["packs"][-1]["name"] == "ours"
    table.receive(settings(book="modern"))
    assert (big_hit(table)[0], table.pack.title) == (20, "ours on modern")
    assert "choose a book" in refusal(table, settings(book=None))
    replay("test", "ours", data=tmp_path / "new")
    assert "Under ours on modern: None of 1" in capsys.readouterr().out
    assert "pack" not in big_hit(table)[1]
    write_pack(tmp_path / "new/packs/ours.toml", 21)
    assert big_hit(table)[0] == 21


@pytest.mark.parametrize(("dc", "words"), [(21, "differs from the backup's"), ("", "has a fault")])
def test_another_pack_of_the_same_name_is_named_and_left_alone(moved, tmp_path, capsys, dc, words):
    file = tmp_path / "new/packs/ours.toml"
    write_pack(file, dc)
    before = file.read_bytes()
    moved("packs/ours.toml")
    assert (words in capsys.readouterr().err, file.read_bytes()) == (True, before)


def test_a_tables_own_packs_come_back_with_it_and_can_be_replayed_under(tmp_path, capsys):
    table = new_table(folder=tmp_path / "old")
    texts = {"base": 'extends = "srd35"\nmassive_damage.dc = 20 # Zoë', "ours": 'extends = "base"'}
    with closing(table.log.db):
        for name, text in texts.items():
            table.receive(message("set", pack={"name": name, "text": text}))
        table.receive(settings(rules="ours"))
    commands.backup("test", tmp_path / "backup", tmp_path / "old")
    write_pack(tmp_path / "new/packs/ours.toml", 21)  # somebody else's
    commands.restore(tmp_path / "backup", None, tmp_path / "new")
    assert "pack" not in capsys.readouterr().err.partition("Console")[2].partition("\n")[2]
    with closing(open_journal(tmp_path / "new")) as db:
        table = Table(Log(db, 1), scripted())
        assert {name: query(table, "pack", name=name)["text"] for name in texts} == texts
        assert big_hit(table)[0] == 20
    replay("test", "base", data=tmp_path / "new")
    assert "Under base on srd35: None of 1" in capsys.readouterr().out
