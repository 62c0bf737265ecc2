"""Clients that read late, slowly or never."""

import asyncio

import psutil

from tests.benchmarks import campaign
from tests.support.messages import attack, creature, message
from tests.support.process import Bridge, until
from vtt_bridge.journal.entry import Body

MEGABYTE = 1024 * 1024
IMPATIENT = {
    "server.client.SECONDS_BETWEEN_PINGS": 0.05,
    "server.client.SECONDS_WITHOUT_READING": 0.5,
}


def wordy_attack():
    """Its outcome is long, so that fewer of them fill the system's buffers."""
    name = "&" * 100
    return attack(target=creature(name=name), attacker={"id": "a", "name": name}, name=name)


def memory(bridge):
    return psutil.Process(bridge.process.pid).memory_info().rss


async def test_a_client_that_stops_reading_is_dropped_delays_nobody_and_catches_up(tmp_path):
    patches = {"server.client.MOST_UNSENT": MEGABYTE // 4}
    with Bridge(tmp_path, patches=patches, cold=True) as bridge:
        async with bridge.client() as sender, bridge.client() as sleeper:
            sleeper.socket.transport.pause_reading()
            at_first, played = memory(bridge), 0
            while "stopped reading" not in bridge.log():
                await sender.send_all(wordy_attack() for _ in range(100))
                played = [await sender.receive() for _ in range(100)][-1]["seq"]
                assert memory(bridge) - at_first < 20 * MEGABYTE
            sleeper.socket.transport.abort()

        async with bridge.client(since=0) as woken:
            seqs = [(await woken.receive())["seq"] for _ in range(played)]
        assert seqs == list(range(1, played + 1))


async def test_a_client_that_has_gone_silent_gives_up_its_seat(tmp_path):
    with Bridge(tmp_path, patches=IMPATIENT) as bridge:
        async with bridge.client(seat="world") as vanished:
            vanished.socket.transport.pause_reading()
            await until(lambda: "stopped reading" in bridge.log())
            async with bridge.client(seat="world") as successor:
                assert (await successor.ask(attack()))["seq"] == 1
            vanished.socket.transport.abort()


async def test_a_long_queue_is_not_refused_and_a_pong_behind_it_is_not_taken_for_silence(tmp_path):
    with Bridge(tmp_path, patches=IMPATIENT) as bridge:
        async with bridge.client() as client, asyncio.TaskGroup() as sending:
            # A slow computer takes longer to send them all than the bridge waits for a reader.
            sending.create_task(client.send_all(attack() for _ in range(2000)))
            assert [(await client.receive())["seq"] for _ in range(2000)] == list(range(1, 2001))


async def test_on_a_long_campaign_a_slow_reader_holds_bounded_memory_and_no_worker(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(campaign, "PLAYED", 1000)
    key = campaign.stored_campaign(tmp_path, 12_000)
    bodies = Bridge(tmp_path).sql("SELECT body FROM entries")
    size = sum(len(Body.unpacked(body).outcome) for (body,) in bodies)
    with Bridge(tmp_path, cold=True, patches={"server.workers.MOST_WORKERS": 1}) as bridge:
        at_first = memory(bridge)
        async with bridge.client(key=key, since=0) as reader:
            await asyncio.sleep(1)  # time for a server that doesn't wait to run ahead
            for seq in range(1, 12_001):
                if seq % 1000 == 1:
                    assert memory(bridge) - at_first < 16 * MEGABYTE < size / 2
                assert (await reader.receive())["seq"] == seq

            await reader.send_all(message("query", about="export") for _ in range(3))
            lines = (await reader.receive())["text"].count("\n")
            reader.socket.transport.pause_reading()
            async with bridge.client(key=key) as other:
                assert (await other.ask(message("query", about="fights")))["fights"]
            assert memory(bridge) - at_first < 24 * MEGABYTE < size
            reader.socket.transport.resume_reading()
            while (reply := await reader.receive())["type"] == "progress":
                lines += reply["text"].count("\n")
            assert lines + reply["text"].count("\n") == 12_000


async def test_a_worker_that_dies_has_its_own_code_and_the_query_can_be_asked_again(bridge):
    line = "Scythe +20/+15/+10/+5 (2d4+15/19-20/x4 plus 5d6 sneak attack)"
    slow = {"attack": {"line": line, "target": creature()}, "packs": ["koth"] * 6, "progress": True}
    async with bridge.client() as client:
        reply = await client.ask(message("query", about="odds", **slow))
        for worker in psutil.Process(bridge.process.pid).children():
            worker.kill()
        while reply["type"] == "progress":
            reply = await client.receive()
        assert (reply["code"], reply["text"].endswith("Try it again.")) == ("worker", True)
        assert (await client.ask(message("query", about="fights")))["fights"] == []
