"""History on a short and a long campaign: `python -m tests.benchmarks.history`."""

import asyncio
import subprocess
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.benchmarks.campaign import stored_campaign
from tests.benchmarks.measuring import in_turns, median_ms, megabytes, print_table
from tests.benchmarks.workload import play
from tests.support.process import COMMAND, Bridge

SIZES = (10_000, 100_000)
PAGES = {
    "the latest 50": {},
    "50 from the middle": {"before": 5000},
    "a PC's timeline": {"creature": "mira", "kind": "change"},
    "deaths": {"kind": "death"},
    "the first fight": {"fight": 1},
    "a monster of the first fight": {"creature": "monster-part0-0-0"},
    "the list of fights": {"about": "fights"},
}
COMMANDS = {
    "Export, jsonl": ["history", "--format", "jsonl"],
    "Export, csv": ["history", "--format", "csv"],
    "Export, md": ["history", "--format", "md"],
    "Statistics": ["stats"],
    "Replay under srd35": ["replay", "--rules", "srd35"],
}


def whole_campaign(data, command, *arguments):
    start, peak = time.perf_counter(), 0
    line = [*COMMAND, command, "default", "--data", str(data), *arguments]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, megabytes(process))
            time.sleep(0.05)
    assert process.returncode == 0
    return f"{time.perf_counter() - start:.1f} s, {peak:.0f} MB"


async def pages(data, key):
    events = play(seed=1)
    with Bridge(data) as bridge:
        async with bridge.client(key=key) as client, bridge.client(key=key) as reader:

            async def roll():
                assert (await client.ask(next(events)))["type"] == "outcome"

            async def page(keys):
                reply = await client.ask({"type": "query", "id": "q", "about": "history"} | keys)
                assert reply["type"] == "answer"

            actions = [(roll, 30), *((partial(page, keys), 5) for keys in PAGES.values())]
            one_roll, *costs = await in_turns(actions, lambda each: median_ms(*each), 15)
            cells = {"One roll": f"{one_roll:.1f} ms"}
            for name, cost in zip(PAGES, costs, strict=True):
                cells[f"A page: {name}"] = f"{cost:.1f} ms, {cost / one_roll:.1f} rolls"
            await reader.send({"type": "query", "id": "q", "about": "statistics"})
            cells["One roll, while statistics run"] = f"{await median_ms(roll, 200):.1f} ms"
    return cells


def main():
    columns = []
    for size in SIZES:
        with TemporaryDirectory() as folder:
            data = Path(folder)
            key = stored_campaign(data, size)
            cells = {name: whole_campaign(data, *command) for name, command in COMMANDS.items()}
            columns.append(asyncio.run(pages(data, key)) | cells)
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    print_table(["", *(f"{size:,} events" for size in SIZES)], rows)


if __name__ == "__main__":
    main()
