"""Finds a real browser for the tests, and sets one up where it can."""

import os
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from unittest.mock import patch

import pytest
from playwright.async_api import Error, async_playwright

# The headless shell is the same engine without the window, and opens a tab far sooner.
_COMMANDS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Fewer processes, and a tab keeps its frame from one page to the next, so a load takes less work.
_SHELL_FLAGS = [
    "--disable-gpu",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,RenderDocument:level/crashed-frame,"
    "FastMemoryCacheWithDevTools,CDPScreenshotNewSurface",  # the last is Playwright's own choice
]


def _ways_to_launch():
    """The system's browser first; Playwright's own is downloaded only as a last resort."""
    for path in filter(None, [os.environ.get("CHROMIUM"), *map(shutil.which, _COMMANDS)]):
        yield {"executable_path": path}
    yield from ({"channel": "chrome"}, {"channel": "msedge"}, {})
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    yield {}


@asynccontextmanager
async def driver():
    hook = Path(__file__).with_name("unwatched.cjs").as_posix()
    with patch.dict(os.environ, NODE_OPTIONS=f'--require "{hook}"'):
        playwright = await async_playwright().start()
    try:
        yield playwright
    finally:
        await playwright.stop()


async def unwatch_network(page):
    """Stops the tab's request and websocket events, which are a third of the cost of a load.

    Playwright has no switch for them, so `unwatched.cjs` turns this call into one. If it ever
    doesn't, the tab only sends an idle header.
    """
    await page.set_extra_http_headers({"x-unwatched": "1"})


async def launch(playwright):
    for way in _ways_to_launch():
        flags = _FLAGS + _SHELL_FLAGS * ("headless-shell" in way.get("executable_path", ""))
        try:
            return await playwright.chromium.launch(args=flags, **way)
        except Error:
            continue
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    give_up("no browser: install Chromium, Chrome or Edge, or set CHROMIUM to one's path")
