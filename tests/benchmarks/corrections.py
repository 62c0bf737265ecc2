"""Corrections beside an earlier release: `python -m tests.benchmarks.corrections`.

It needs a clone with its history. Both run as real servers, and take turns on the same events. It
exits with 1 if a figure is worse than it must be.
"""

import asyncio
import gc
import io
import json
import subprocess
import sys
import time
from contextlib import AsyncExitStack
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tests.benchmarks.measuring import in_turns, median_ms, print_table, verdict
from tests.benchmarks.workload import play
from tests.support.messages import creature, damage, heal, message
from tests.support.process import Bridge, Client

RELEASE = "5a3981f"
SHORT, LONG = 10_000, 100_000
HERE = Path(__file__).parents[2]

_STORE = """
import sys, pathlib, tests.benchmarks.campaign as campaign
print(campaign.stored_campaign(pathlib.Path(sys.argv[1]), int(sys.argv[2])))
"""


class Campaign:
    """A journal that one version has made, and that version's server."""

    def __init__(self, checkout, data, events):
        command = [sys.executable, "-c", _STORE, str(data), str(events)]
        made = subprocess.run(command, cwd=checkout, capture_output=True, text=True, check=True)
        self.bytes_an_event = (data / "journal.sqlite3").stat().st_size / events
        self.bridge, self.key = Bridge(data, cwd=checkout), made.stdout.strip()
        self.events = play("benchmark")

    async def start(self, stack):
        stack.enter_context(self.bridge)
        socket = await stack.enter_async_context(
            self.bridge.socket(max_size=None, ping_interval=None)
        )
        self.client = Client(socket)
        await self.ask({"type": "hello", "protocol": 1, "key": self.key})

    async def ask(self, sent):
        await self.client.send(sent)
        reply = json.loads(await self.client.socket.recv())  # however long it takes
        assert reply["type"] != "error" or reply["code"] == "settled", reply
        return reply

    async def roll(self, **keys):
        """At a PC, who has been in the campaign from its start."""
        target = creature("koth", name="Koth", role="pc", hp=100, max_hp=104, **keys)
        await self.ask(heal(1, target))

    async def far_against_near(self):
        """They alternate, so that neither always meets the colder caches."""
        rolls = partial(self.roll, seq=50), self.roll
        far, near = await in_turns(rolls, lambda roll: median_ms(roll, 1), 21)
        return far / near

    async def any_roll(self):
        await self.ask(next(self.events))

    async def look_up(self):
        await self.ask(message("query", about="history", creature="Mira", limit=1))
        await self.ask(message("query", about="creatures", name="ogr"))

    async def statistics(self):
        await self.ask(message("query", about="statistics"))

    async def undo_after(self, hits, *, healed):
        """The time to undo a hit on a new creature, which has since taken `hits` more."""
        target = creature(f"giant{next(_giants)}", hp=100_000, max_hp=100_000)
        it, first = {"id": target["id"]}, await self.ask(damage(1, target))
        for sent in [heal(1, it)] * healed + [damage(1, it) for _ in range(hits)]:
            await self.ask(sent)
        await self.ask(message("query", about="table"))  # which waits for the catalogue
        return await median_ms(lambda: self.ask(message("undo", of=first["id"])), 1)


_giants = count()


async def measures(ours, theirs, our_short, their_short):
    """Each is its name, our figure and the release's, their unit, and what ours must not exceed."""
    both = ours, theirs
    yield "Journal, for an event", ours.bytes_an_event, theirs.bytes_an_event, "bytes", 3000

    everyone = (*both, our_short, their_short)
    long, their_long, short, their_s = await in_turns(
        everyone, lambda c: median_ms(c.look_up, 5), 3
    )
    yield (
        f"A look-up by name, {LONG:,} events against {SHORT:,}",
        long / short,
        their_long / their_s,
        "×",
        1.5,
    )

    fresh = await in_turns(both, lambda each: median_ms(each.statistics, 1), 3)
    yield "Statistics", *fresh, "ms", fresh[1] / 3
    for number in range(500):
        for each in both:
            await each.ask(message("undo", of=f"part{number % 10}-{number * 19}"))
    late = await in_turns(both, lambda each: median_ms(each.statistics, 1), 1)
    yield "Statistics, after 500 late undos", *late, "ms", fresh[1] / 3

    yield (
        "A roll",
        *await in_turns(both, lambda each: median_ms(each.any_roll, 100), 31),
        "ms",
        None,
    )
    far = await in_turns(both, Campaign.far_against_near, 5)
    yield "A roll whose `seq` is far behind, against another", *far, "×", 1.5

    for name, hits, healed in [
        ("the latest event", 0, False),
        ("a hit that 1,000 more followed", 1000, False),
        ("the same, if it was healed before them", 1000, True),
    ]:
        undos = await in_turns(both, partial(Campaign.undo_after, hits=hits, healed=healed), 3)
        yield f"Undoing {name}", *undos, "ms", None


def campaigns_in(folder):
    release, command = folder / "release", ["git", "archive", "--format=zip", RELEASE]
    archive = subprocess.run(command, cwd=HERE, capture_output=True, check=True)
    ZipFile(io.BytesIO(archive.stdout)).extractall(release)
    return [
        Campaign(checkout, folder / f"{checkout.name}-{events}", events)
        for events in (LONG, SHORT)
        for checkout in (HERE, release)
    ]


async def rows(campaigns):
    found = []
    async with AsyncExitStack() as stack:
        for each in campaigns:
            await each.start(stack)
        async for name, ours, theirs, unit, most in measures(*campaigns):
            cells = [f"{figure:,.{2 if figure < 100 else 0}f} {unit}" for figure in (ours, theirs)]
            bound = (
                [f"{most:,.{1 if most < 100 else 0}f} {unit} or less", verdict(ours <= most)]
                if most
                else ["", ""]
            )
            found.append([name, *cells, *bound])
    start = time.perf_counter()
    with Bridge(campaigns[1].bridge.data):
        found.append(
            ["Upgrading the release's journal", f"{time.perf_counter() - start:.0f} s", "", "", ""]
        )
    return found


def main():
    gc.disable()
    with TemporaryDirectory() as folder:
        found = asyncio.run(rows(campaigns_in(Path(folder))))
    print_table(["Measure", "Bridge", f"Release {RELEASE}", "Must be", "Holds"], found)
    return any(row[-1] == verdict(False) for row in found)


if __name__ == "__main__":
    sys.exit(main())
