import asyncio
import os
import platform
import time
from statistics import median

import psutil


async def median_ms(action, times):
    spans = []
    for _ in range(times):
        start = time.perf_counter()
        await action()
        spans.append(time.perf_counter() - start)
    return median(spans) * 1000


async def until_idle(process):
    server, used = psutil.Process(process.pid), None
    while used != (used := server.cpu_times()[:2]):  # noqa: ASYNC110
        await asyncio.sleep(0.05)


def megabytes(process):
    return psutil.Process(process.pid).memory_info().rss / 1e6


def print_table(heading, rows):
    """As Markdown, to go into the docs as it is."""
    print(f"\n{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}\n")
    for row in (heading, ["---"] * len(heading), *rows):
        print(f"| {' | '.join(map(str, row))} |")


def verdict(is_met):
    return "yes" if is_met else "NO"
