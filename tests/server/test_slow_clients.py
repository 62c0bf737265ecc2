"""Clients that read late, slowly or never."""

import asyncio

import psutil

from tests.benchmarks import campaign
from tests.support.messages import attack, creature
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
        async with bridge.client() as client:
            await client.send_all(attack() for _ in range(4000))
            assert [(await client.receive())["seq"] for _ in range(4000)] == list(range(1, 4001))


async def test_a_slow_catch_up_on_a_long_campaign_holds_bounded_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(campaign, "PLAYED", 1000)
    key = campaign.stored_campaign(tmp_path, 12_000)
    bodies = Bridge(tmp_path).sql("SELECT body FROM entries")
    size = sum(len(Body.unpacked(body).outcome) for (body,) in bodies)
    with Bridge(tmp_path, cold=True) as bridge:
        at_first = memory(bridge)
        async with bridge.client(key=key, since=0) as reader:
            await asyncio.sleep(1)  # time for a server that doesn't wait to run ahead
            for seq in range(1, 12_001):
                if seq % 1000 == 1:
                    assert memory(bridge) - at_first < 16 * MEGABYTE < size / 2
                assert (await reader.receive())["seq"] == seq
