"""The journal is deleted or emptied, and the automatic backups that are there for it."""

import os
import re
import shutil
import sys
from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.in_process import call
from tests.support.messages import after, attack, message
from tests.support.process import Bridge, until
from vtt_bridge.journal.database import open_journal, reading
from vtt_bridge.journal.incidents import recent_incidents
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.transactions import LockedError, sole_use
from vtt_bridge.safety import automatic_backups as backups
from vtt_bridge.safety.automatic_backups import automatic_backups
from vtt_bridge.safety.serving import back_up_at_the_end, served_journal
from vtt_bridge.table.queries import reply_to
from vtt_bridge.table.table import Table

while_it_is_open = pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses this")


@while_it_is_open
@pytest.mark.parametrize("pattern", ["journal.sqlite3", "*-wal", "*"])
async def test_a_journal_that_is_deleted_during_play_is_put_back_whole(bridge, pattern):
    async with bridge.client() as client:
        await client.ask(attack(10))
        for file in bridge.data.glob(pattern):
            if file.name != "bridge.log":
                file.unlink()
        await client.socket.wait_closed()
    await until(lambda: bridge.log().count("Serving at") == 2)
    await until((bridge.data / "server.lock").exists)
    with pytest.raises(LockedError), sole_use(bridge.data):
        pass
    bridge.restart()
    assert "deleted or replaced while the bridge ran" in bridge.output
    async with bridge.client() as back:
        assert (back.welcome["table"], len(back.welcome["warnings"])) == (
            client.welcome["table"],
            1,
        )
        assert after(await back.ask(attack(1, {"id": "ogre"}))) == 189


async def test_a_journal_that_is_emptied_during_play_takes_no_roll_and_its_backup_is_offered(
    tmp_path,
):
    patches = {
        "server.safeguard.SECONDS_BEFORE_A_CHECK": 0.05,
        "server.safeguard.SECONDS_BETWEEN_LOOKS": 1,
    }
    with Bridge(tmp_path, patches=patches) as bridge:
        async with bridge.client() as client:
            await client.ask(attack(10))
            await until(lambda: automatic_backups(tmp_path))
            os.truncate(tmp_path / "journal.sqlite3", 0)
            await client.send(attack(1))
            assert all(["outcome" not in frame async for frame in until_closed(client.socket)])
        await until(lambda: bridge.log().count("Serving at") == 2)
    [backup] = automatic_backups(tmp_path)
    assert (backup.outcomes(), "Something emptied the journal" in bridge.output) == (1, True)


async def until_closed(socket):
    with suppress(ConnectionClosed):
        async for frame in socket:
            yield frame


@pytest.mark.parametrize(
    "lose", [os.remove, lambda file: os.truncate(file, 0)], ids=["deleted", "emptied"]
)
async def test_a_start_without_its_journal_says_so_and_offers_the_latest_backup(campaign, lose):
    back_up_at_the_end(campaign.data)
    lose(campaign.journal)
    checked = call("check", "--data", campaign.data)
    assert (checked.returncode, "latest automatic backup" in checked.stdout) == (1, True)
    call("table", "list", "--data", campaign.data)  # which makes a new journal, as any command does
    with Bridge(campaign.data) as bridge:
        assert ("deleted or emptied" in bridge.output, "has made" in bridge.output) == (True, False)
        offered = re.search(r'vtt-bridge restore "(.+?)"', bridge.output)[1]
        name, key = call("restore", offered, "--data", campaign.data).stdout.split()
        async with bridge.client(name, key=key) as client:
            assert (name, client.welcome["seq"]) == ("default", len(campaign.outcomes))


def test_without_a_backup_the_new_table_is_not_called_the_first(tmp_path):
    with Bridge(tmp_path) as bridge:
        bridge.kill()
        for file in tmp_path.glob("journal*"):
            file.unlink()
        bridge.start()
    assert ("deleted or emptied" in bridge.output, "first table" in bridge.output) == (True, False)


def change(data, sent):
    with closing(open_journal(data)) as db:
        table = Table(Log(db, 1))
        reply_to(sent, table)
        table.log.catch_up()


def test_a_table_keeps_its_latest_backup_of_each_of_three_days_and_gets_none_while_idle(campaign):
    def kept():
        return [
            each.outcomes() - len(campaign.outcomes) for each in automatic_backups(campaign.data)
        ]

    for day in range(1, 5):
        for _ in range(2):
            change(campaign.data, attack())
            back_up_at_the_end(campaign.data)
        file = automatic_backups(campaign.data)[0].file
        file.rename(
            file.with_name(re.sub(r"\d{4}-\d\d-\d\d", f"2020-01-0{day}", file.name, count=1))
        )
    before = automatic_backups(campaign.data)
    back_up_at_the_end(campaign.data)
    assert (kept(), automatic_backups(campaign.data)) == ([8, 6, 4], before)
    change(campaign.data, message("library", put=[{"name": "Elf"}]))
    back_up_at_the_end(campaign.data)
    assert kept() == [8, 8, 6]


@pytest.mark.parametrize("has_a_backup", [True, False])
def test_a_journal_that_has_gone_backwards_is_noticed_and_its_backup_kept(campaign, has_a_backup):
    older = campaign.journal.read_bytes()
    for _ in range(3):
        change(campaign.data, attack())
    back_up_at_the_end(campaign.data)
    if not has_a_backup:
        shutil.rmtree(campaign.data / "backups")
    campaign.journal.write_bytes(older)
    checked = call("check", "--data", campaign.data)
    assert (checked.returncode, "has lost the last 3 entries" in checked.stdout) == (1, True)
    for _ in range(2):
        with served_journal(campaign.data):
            [told] = recent_incidents(campaign.data)
        back_up_at_the_end(campaign.data)
    assert ("restore it" in told.text) == has_a_backup
    ahead = [each.outcomes() - len(campaign.outcomes) for each in automatic_backups(campaign.data)]
    assert ahead == [0, 3][: 1 + has_a_backup]


def test_a_damaged_automatic_backup_is_made_again(campaign):
    back_up_at_the_end(campaign.data)
    [backup] = automatic_backups(campaign.data)
    backup.file.write_bytes(backup.file.read_bytes().replace(b'"max_hp":9,', b'"max_hp":8,'))
    assert not backup.is_sound()
    with reading(campaign.journal) as db:
        backups.back_up_what_has_changed(db, lambda *_: None, renews_the_damaged=True)
    assert backup.is_sound()


def test_no_backup_takes_the_last_of_the_disk(campaign, monkeypatch, caplog):
    monkeypatch.setattr(backups, "ROOM_FOR_PLAY", shutil.disk_usage(campaign.data).total)
    back_up_at_the_end(campaign.data)
    assert (automatic_backups(campaign.data), "too little room" in caplog.text) == ([], True)
