import asyncio
import os
import platform
import time
from statistics import median

import psutil

from tests.support.process import until
from vtt_bridge.journal.catalogue import is_behind
from vtt_bridge.journal.database import FILE_NAME, reading


async def median_ms(action, times):
    spans = []
    for _ in range(times):
        start = time.perf_counter()
        await action()
        spans.append(time.perf_counter() - start)
    return median(spans) * 1000


async def in_turns(sides, measure, turns):
    figures = [[await measure(each) for each in sides] for _ in range(turns)]
    return [median(column) for column in zip(*figures, strict=True)]


async def until_idle(bridge):
    with reading(bridge.data / FILE_NAME) as journal:
        await until(lambda: not is_behind(journal))
    await asyncio.sleep(0.02)  # for its last checkpoint


def megabytes(process):
    return psutil.Process(process.pid).memory_info().rss / 1e6


def print_table(heading, rows):
    """As Markdown, to go into the docs as it is."""
    print(f"\n{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}\n")
    for row in (heading, ["---"] * len(heading), *rows):
        print(f"| {' | '.join(map(str, row))} |")


def verdict(is_met):
    return "yes" if is_met else "NO"
