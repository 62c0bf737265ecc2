"""The server is killed, or its disk fails, and no hit is lost or doubled."""

import asyncio
import random
from contextlib import suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.messages import after, attack, creature
from tests.support.process import run

FULL_HEALTH = 9000


def scratch():
    """Its sheet is always the first one, so only the bridge's own count can lower it."""
    return attack(1, creature(hp=FULL_HEALTH, max_hp=FULL_HEALTH, seq=0))


class Player:
    """Keeps several events in flight, and resends whatever got no answer."""

    def __init__(self, bridge):
        self.bridge, self.table = bridge, bridge.new_table()
        self.sent, self.answers = [], []

    async def play(self, new_events, on_answer=lambda: None):
        async with self.bridge.client(**self.table) as client:
            await client.send_all(self.sent[len(self.answers) :])
            goal = len(self.sent) + new_events
            while len(self.answers) < goal:
                while len(self.sent) < min(goal, len(self.answers) + 5):
                    self.sent.append(scratch())
                    await client.send(self.sent[-1])
                self.answers.append(await client.receive())
                on_answer()


async def play_until_killed(bridge, players, chance):
    answers_left = chance.randrange(20, 200)

    def count_down():
        nonlocal answers_left
        answers_left -= 1
        if answers_left == 0:
            asyncio.get_running_loop().call_later(chance.uniform(0, 0.01), bridge.process.kill)

    async def play(player):
        with suppress(ConnectionClosed):
            await player.play(FULL_HEALTH, count_down)

    await asyncio.gather(*map(play, players))


async def test_killed_under_load_it_keeps_each_answered_event_and_applies_resent_ones_once(bridge):
    chance, players = random.Random(7), [Player(bridge) for _ in range(4)]
    for _ in range(5):
        await play_until_killed(bridge, players, chance)
        bridge.restart()

    for player in players:
        await player.play(1)
        assert bridge.stored_ids(player.table["table"]) == [event["id"] for event in player.sent]
        hit_points = [after(outcome) for outcome in player.answers]
        assert hit_points == [FULL_HEALTH - hits - 1 for hits in range(len(player.sent))]
    assert bridge.sql("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs another process's rlimit")
@pytest.mark.parametrize("room", [50_000, 0], ids=["fills up", "refuses every write"])
async def test_a_failing_disk_refuses_rolls_and_play_resumes_when_it_clears(bridge, room):
    """A limit on the size of the server's files stands in for the disk."""
    server = psutil.Process(bridge.process.pid)
    unlimited = server.rlimit(psutil.RLIMIT_FSIZE)
    events = [scratch() for _ in range(60)]
    async with bridge.client() as client, bridge.client() as listener:
        used = (bridge.data / "journal.sqlite3-wal").stat().st_size
        server.rlimit(psutil.RLIMIT_FSIZE, (room and used + room, unlimited[1]))
        replies = [await client.ask(event) for event in events]
        kept = [reply["id"] for reply in replies if reply["type"] == "outcome"]
        assert {reply["code"] for reply in replies if reply["id"] not in kept} == {"storage"}
        assert bool(kept) == bool(room)
        assert bridge.stored_ids() == kept
        async with bridge.client() as latecomer:
            assert latecomer.welcome["seq"] == len(kept)

        server.rlimit(psutil.RLIMIT_FSIZE, unlimited)
        repeats = [await client.ask(event) for event in events]
        assert [reply["id"] for reply in repeats if "repeat" in reply] == kept
        heard = [after(await listener.receive()) for _ in events]
        assert heard == [FULL_HEALTH - hits - 1 for hits in range(len(events))]
    assert "The journal can be written again" in bridge.log()
    bridge.kill()
    assert "Rolls are refused until this is put right" in bridge.output


async def test_a_second_server_on_a_folder_is_refused_and_a_killed_one_leaves_no_lock(bridge):
    second = run("serve", "--data", bridge.data, "--port", 0)
    [complaint] = second.stderr.splitlines()
    assert second.returncode == 1
    assert complaint.startswith("Another vtt-bridge is already running")
    bridge.restart()
    async with bridge.client() as client:
        assert (await client.ask(attack()))["seq"] == 1
