"""A real server is killed again and again under load, and nothing may be lost or doubled.

python -m tests.benchmarks.soak [--events N] [--kills N] [--tables N] [--seed N]
"""

import argparse
import asyncio
import random
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import orjson
from websockets.exceptions import WebSocketException

from tests.benchmarks.measuring import print_table
from tests.benchmarks.soak_client import Heard, Vtt
from tests.support.process import COMMAND, Bridge
from vtt_bridge.journal.catalogue import catalogue
from vtt_bridge.journal.database import FILE_NAME, open_journal
from vtt_bridge.journal.entry import Body
from vtt_bridge.journal.log import Log

_LONGEST_DELAY = 0.02  # seconds from an answer to the kill: a few commits, to fall anywhere in one
_WAITING = (
    "import vtt_bridge.cli.serve, vtt_bridge.server.bridge; input(); import vtt_bridge.__main__"
)


class RelievedBridge(Bridge):
    """Its next process does its imports while this one serves, which halves the run's time."""

    relief = None

    def _spawn(self, arguments):
        process, self.relief = self.relief or _waiting(arguments), _waiting(arguments)
        print(file=process.stdin, flush=True)
        return process

    def __exit__(self, *_):
        self.kill()
        self.relief.kill()
        self.relief.communicate()


def _waiting(arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen([sys.executable, "-c", _WAITING, *arguments], encoding="utf-8", **pipes)


def answered(vtts):
    return sum(vtt.heard.seq for vtt in vtts)


async def play_until_killed(bridge, vtts, after_answers, delay):
    """The clients never run out of events, so every kill finds some in flight."""
    is_due, is_killed = asyncio.Event(), False

    def wants_more():
        if answered(vtts) >= after_answers:
            is_due.set()
        return True

    async def play(vtt):
        try:
            await vtt.play(bridge, wants_more)
        except (WebSocketException, ConnectionError):
            if not is_killed:
                raise

    async with asyncio.TaskGroup() as group:
        for vtt in vtts:
            group.create_task(play(vtt))
        await is_due.wait()
        await asyncio.sleep(delay)
        is_killed = True
        bridge.process.kill()


async def play(bridge, vtts, events, kills, chance):
    for number, moment in enumerate(sorted(chance.sample(range(events), kills)), start=1):
        await play_until_killed(bridge, vtts, moment, chance.uniform(0, _LONGEST_DELAY))
        bridge.restart()
        if number % 50 == 0:
            print(f"{number:,} kills, {answered(vtts):,} events", file=sys.stderr)
    await asyncio.gather(*(vtt.play(bridge, lambda: answered(vtts) < events) for vtt in vtts))


def check_journal(data, vtts):
    """It holds what the clients heard and no more, and the hit points that they added up."""
    with closing(open_journal(data)) as db:
        ids = dict(db.execute("SELECT name, id FROM tables"))
        stored = {table_id: Heard() for table_id in ids.values()}
        for table_id, body in db.execute("SELECT table_id, body FROM entries ORDER BY entry"):
            stored[table_id].add(orjson.loads(Body.unpacked(body).outcome))
        catalogue(db)
        for vtt in vtts:
            log = Log(db, ids[vtt.name])
            assert stored[log.table_id] == vtt.heard, (
                f"{vtt.name}: the journal isn't what was heard"
            )
            for key, hp in vtt.hit_points():
                assert log.creature(key).hp == hp, f"{key} should have {hp} hit points"


def soak(data, events, kills, tables, seed):
    began = time.monotonic()
    with ExitStack() as files:
        with RelievedBridge(data) as bridge:
            vtts = [
                Vtt(bridge.new_table("koth"), f"{seed}.{n}", files.enter_context(TemporaryFile()))
                for n in range(tables)
            ]
            asyncio.run(play(bridge, vtts, events, kills, random.Random(seed)))
        check_journal(data, vtts)
    subprocess.run([*COMMAND, "check", "--data", data], check=True)
    return {
        "Events answered, each stored once and unchanged": f"{answered(vtts):,}",
        "Kills": f"{kills:,}",
        "Events in flight at a kill, and sent again": f"{sum(v.resent for v in vtts):,}",
        "Of those, stored but not yet answered": f"{sum(v.caught_up for v in vtts):,}",
        "Journal": f"{(data / FILE_NAME).stat().st_size / 1e6:,.0f} MB",
        "Time": f"{(time.monotonic() - began) / 60:.1f} minutes",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name, default in {"events": 1_000_000, "kills": 1000, "tables": 12, "seed": 0}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    with TemporaryDirectory() as folder:
        figures = soak(Path(folder), **vars(parser.parse_args()))
    print_table(("Nothing was lost or doubled", ""), figures.items())


if __name__ == "__main__":
    main()
