"""An import of 5,000 stat blocks while rolls go on: `python -m tests.benchmarks.library`."""

import asyncio
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.measuring import median_ms, print_table, verdict
from tests.benchmarks.workload import play
from tests.support.bestiary import bestiary, imported
from tests.support.messages import message
from tests.support.process import Bridge, run

BLOCKS = 5000
MOST_SECONDS = 60
SECONDS_BETWEEN_ROLLS = 0.01


async def beside_rolls(work, roll):
    """The seconds that `work` took, and the median and the slowest of the rolls meanwhile."""
    start, task, spans = time.perf_counter(), asyncio.create_task(work), []
    while not task.done():
        spans.append(await median_ms(roll, 1))
        await asyncio.wait([task], timeout=SECONDS_BETWEEN_ROLLS)
    await task
    return time.perf_counter() - start, f"{median(spans):.1f} ms", f"{max(spans):.0f} ms"


async def measure(bridge, file):
    events, first, second = play(seed=1), bridge.new_table(), bridge.new_table()
    async with (
        bridge.client() as player,
        bridge.client(**first) as uploader,
        bridge.client(**second) as reader,
    ):

        async def roll():
            assert (await player.ask(next(events)))["type"] == "outcome"

        async def over_the_socket():
            _, answer = await imported(uploader, file.read_bytes())
            assert answer["added"] == BLOCKS

        async def search():
            answer = await reader.ask(message("query", about="library", name="lurker"))
            assert answer["count"] == BLOCKS

        command = "library", "import", file, "--table", second["table"], "--data", bridge.data
        _, *rolls = await beside_rolls(asyncio.sleep(10), roll)
        rows = [["No import", "", "", *rolls]]
        for way, work in [
            ("Over the socket", over_the_socket()),
            ("From the command line", asyncio.to_thread(run, *command)),
        ]:
            seconds, *rolls = await beside_rolls(work, roll)
            rows.append([way, f"{seconds:.1f} s", verdict(seconds < MOST_SECONDS), *rolls])
        print_table(["", "Import", "Under a minute", "Median roll", "Slowest roll"], rows)
        print(f"\nA search that every name fits: {await median_ms(search, 50):.1f} ms")


def main():
    with TemporaryDirectory() as folder, Bridge(Path(folder, "data")) as bridge:
        file = Path(folder, "bestiary.txt")
        file.write_text(bestiary(BLOCKS), encoding="utf-8")
        asyncio.run(measure(bridge, file))
        print(f"The file: {file.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
