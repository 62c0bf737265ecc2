"""The bridge beside the floor, and at two lengths of campaign: `python -m tests.benchmarks.speed`.

The clients run here, and each server in a process of its own. The two take turns, several times
over, so that whatever else the machine is doing falls on both. Give the names of some of the
measures to run only those. It exits with 1 if a figure is worse than it must be.
"""

import asyncio
import gc
import random
import subprocess
import sys
import time
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import msgpack
from websockets.asyncio.client import connect

from tests.benchmarks.campaign import stored_campaign
from tests.benchmarks.measuring import (
    in_turns,
    median_ms,
    megabytes,
    print_table,
    until_idle,
    verdict,
)
from tests.benchmarks.workload import fireballs, play
from tests.support.process import Bridge
from vtt_bridge.journal.database import FILE_NAME, reading


class Player:
    """One table's VTT. Like a real one, it says which outcome its numbers are from."""

    def __init__(self, socket, name, seq):
        self._socket, self._events, self._seq, self._frames = socket, play(name), seq, []

    def prepare(self, events, source=None):
        for event in islice(source or self._events, events):
            for target in event.get("targets") or [event["target"]]:
                target["seq"] = self._seq
            self._seq += 1
            self._frames.insert(0, msgpack.packb(event))

    async def roll(self):
        start = time.perf_counter()
        await self._socket.send(self._frames.pop())
        reply = await self._socket.recv()
        assert b"\xa4type\xa5error" not in reply, reply
        return time.perf_counter() - start


async def seated(stack, port, table):
    url = f"ws://127.0.0.1:{port}/tables/{table['table']}"
    socket = await stack.enter_async_context(connect(url, proxy=None, ping_interval=None))
    await socket.send(msgpack.packb({"type": "hello", "protocol": 1, "key": table["key"]}))
    welcome = msgpack.unpackb(await socket.recv())
    return Player(socket, f"{table['table']}-{time.time_ns()}", welcome.get("seq", 0))


@contextmanager
def both_servers(folder):
    command = [sys.executable, "-m", "tests.benchmarks.floor", str(folder / "floor.sqlite3")]
    with (
        Bridge(folder / "data") as bridge,
        subprocess.Popen(command, stdout=subprocess.PIPE) as floor,
    ):
        try:
            yield bridge, int(floor.stdout.readline())
        finally:
            floor.kill()


async def beside_the_floor(folder, tables, events, turns, measure):
    """The median of `measure` for the bridge and for the floor, and the bridge's memory."""
    with both_servers(folder) as (bridge, floor_port):
        keys = [bridge.new_table("koth") for _ in range(tables)]
        async with AsyncExitStack() as stack:
            ports = (bridge.port, floor_port)
            sides = [[await seated(stack, port, key) for key in keys] for port in ports]

            async def turn(players):
                for player in players:
                    player.prepare(events)
                figure = await measure(players, events)
                await until_idle(bridge)  # or its upkeep would slow the floor's turn
                return figure

            return *await in_turns(sides, turn, turns), megabytes(bridge.process)


async def latency(folder):
    async def measure(players, events):
        return median([await players[0].roll() for _ in range(events)]) * 1000

    ours, floor, _ = await beside_the_floor(folder, 1, 100, 61, measure)
    return [_row("Median roll to outcome, one table", ours, floor, "{:.2f} ms", most=2)]


async def area(folder):
    with Bridge(folder / "data") as bridge:
        async with AsyncExitStack() as stack:
            player = await seated(stack, bridge.port, bridge.new_table("koth"))

            async def turn(source):
                player.prepare(20, source)
                figure = median([await player.roll() for _ in range(20)]) * 1000
                await until_idle(bridge)
                return figure

            many, one = await in_turns([fireballs("area"), None], turn, 41)
        with reading(bridge.data / FILE_NAME) as journal:
            [entries] = journal.execute("SELECT count(*) FROM entries WHERE id LIKE '%fireball%'")
    name, each = "A fireball on 20 targets", entries[0] / (20 * 41)
    return [
        _row(f"{name}, against one roll", many, one, "{:.2f} ms", most=8),
        [f"{name}: entries, each one commit", f"{each:g}", "", "", "1", verdict(each == 1)],
    ]


async def throughput(folder):
    async def measure(players, events):
        async def busy(player):
            for _ in range(events):
                await player.roll()

        start = time.perf_counter()
        await asyncio.gather(*map(busy, players))
        return len(players) * events / (time.perf_counter() - start)

    ours, floor, _ = await beside_the_floor(folder, 100, 20, 15, measure)
    return [_row("Events a second, 100 busy tables", ours, floor, "{:,.0f}", least=0.2)]


async def club(folder):
    async def measure(players, events):
        async def leisurely(player, dice):
            await asyncio.sleep(dice.uniform(0, 4))
            spans = [await player.roll()]
            while len(spans) < events:
                await asyncio.sleep(dice.uniform(2, 6))
                spans.append(await player.roll())
            return spans

        tables = (leisurely(player, random.Random(n)) for n, player in enumerate(players))
        spans = [span for each in await asyncio.gather(*tables) for span in each]
        return quantiles(spans, n=100)[-1] * 1000

    # Eight rolls make a turn long enough for upkeep.
    ours, floor, memory = await beside_the_floor(folder, 1000, 8, 3, measure)
    name = "1,000 tables, each rolling every 2 to 6 s"
    return [
        _row(f"{name}: 99th percentile", ours, floor, "{:.1f} ms", most=3),
        [f"{name}: memory", f"{memory:.0f} MB", "", "", "under 300 MB", verdict(memory < 300)],
    ]


async def length(folder):
    sizes = (1_000_000, 100_000)
    keys = {size: stored_campaign(folder / str(size), size) for size in sizes}
    turns = [
        [await _on_a_campaign(folder / str(size), keys[size], turn) for size in sizes]
        for turn in range(5)
    ]
    rows = []
    for name in turns[0][0]:
        long, short = (median(turn[side][name] for turn in turns) for side in (0, 1))
        unit = "{:.0f} MB" if name == "memory" else "{:.2f} ms"
        rows.append(_row(f"1,000,000 events against 100,000: {name}", long, short, unit, most=1.5))
    return rows


async def _on_a_campaign(data, key, turn):
    old_events = (f"part3-{number}" for number in range(turn * 1000, 9000, 7))

    async def join():
        async with bridge.client(key=key):
            pass

    async def undo(client):
        event = next(old_events)
        reply = await client.ask({"type": "undo", "id": f"late-undo-{event}", "of": event})
        assert reply["type"] == "outcome" or reply["code"] == "settled"

    start = time.perf_counter()
    with Bridge(data) as bridge:
        await join()
        figures = {"start-up": (time.perf_counter() - start) * 1000}
        figures["joining"] = await median_ms(join, 30)
        async with AsyncExitStack() as stack:
            player = await seated(stack, bridge.port, {"table": "default", "key": key})
            player.prepare(300)
            figures["a roll"] = await median_ms(player.roll, 300)
        async with bridge.client(key=key) as client:
            figures["undoing an old event"] = await median_ms(partial(undo, client), 100)
        return figures | {"memory": megabytes(bridge.process)}


def _row(name, ours, theirs, unit, *, least=0.0, most=float("inf")):
    ratio = ours / theirs
    bound = f"{least} × or more" if least else f"{most} × or less"
    cells = [unit.format(ours), unit.format(theirs), f"{ratio:.{3 if least else 2}f} ×"]
    return [name, *cells, bound, verdict(least <= ratio <= most)]


def main(wanted):
    gc.disable()  # the clients' own pauses would be counted against both servers
    rows = []
    for measure in (latency, area, throughput, club, length):
        if not wanted or measure.__name__ in wanted:
            with TemporaryDirectory() as folder:
                rows += asyncio.run(measure(Path(folder)))
    print_table(["Measure", "Bridge", "Against", "Ratio", "Must be", "Holds"], rows)
    return any(row[-1] != verdict(True) for row in rows)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
