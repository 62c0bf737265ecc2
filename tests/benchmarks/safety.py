"""What keeping a campaign safe costs: `python -m tests.benchmarks.safety`."""

import asyncio
import subprocess
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.campaign import stored_campaign
from tests.benchmarks.workload import play
from tests.support.damaged import PAGE, zero_page
from tests.support.process import COMMAND, Bridge
from vtt_bridge.journal.database import FILE_NAME
from vtt_bridge.safety.automatic_backups import automatic_backups

SIZES = (10_000, 100_000)
IDLE_ROLLS = 300


async def rolls(client, events, goes_on):
    """Milliseconds for each, at twenty a second."""
    times = []
    while goes_on(times):
        start = time.perf_counter()
        assert (await client.ask(next(events)))["type"] == "outcome"
        times.append(1000 * (time.perf_counter() - start))
        await asyncio.sleep(0.05)
    return f"{median(times):.1f} ms, {sorted(times)[len(times) * 99 // 100]:.1f} ms"


def seconds(*command, exits=0):
    start = time.perf_counter()
    done = subprocess.run([*COMMAND, *map(str, command)], capture_output=True)
    assert done.returncode == exits, done
    return f"{time.perf_counter() - start:.0f} s"


async def measured(data, size):
    key, events, journal = stored_campaign(data, size), play("later"), data / FILE_NAME
    figures = {"The journal": f"{journal.stat().st_size / 1e6:.0f} MB"}
    with Bridge(data) as bridge:
        async with bridge.client(key=key) as client:
            busy = await rolls(client, events, lambda _: not automatic_backups(data))
            idle = await rolls(client, events, lambda times: len(times) < IDLE_ROLLS)
    figures["A roll during the check and the backup: median, 99th percentile"] = busy
    figures["A roll afterwards"] = idle
    figures["`check`"] = seconds("check", "--data", data)
    zero_page(data, journal.stat().st_size // PAGE // 2)
    figures["A repair, after a page is zeroed"] = seconds("check", "--repair", "--data", data)
    assert any(data.glob("journal-set-aside-*"))
    return figures


async def main():
    columns = []
    for size in SIZES:
        with TemporaryDirectory() as folder:
            columns.append(await measured(Path(folder), size))
    print("|  |", " | ".join(f"{size:,} events" for size in SIZES), "|\n| --- | --- | --- |")
    for label in columns[0]:
        print(f"| {label} |", " | ".join(column[label] for column in columns), "|")


if __name__ == "__main__":
    asyncio.run(main())
