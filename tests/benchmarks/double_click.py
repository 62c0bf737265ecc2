"""From a double-click on the app to a resolved roll: `python -m tests.benchmarks.double_click ZIP`.

It runs on Linux. ZIP is a built app, and one for Windows is started in a new Wine prefix. The app
has no arguments, no data folder yet and no Python on its path. A script that stands in for the
desktop's `xdg-open` hands its link to Chromium, which plays the sample fight's first attack. It
exits with 1 if that takes two minutes.
"""

import asyncio
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import expect

from tests.benchmarks.measuring import print_table
from tests.console.parts import button, creature_row, feed, press
from tests.support import chromium
from tests.support.built_app import NO_PYTHON, kill_with_children, unzipped

MOST_SECONDS = 120


def desktop(home, app):
    """The command of a double-click, and its environment."""
    opener = home / "xdg-open"
    opener.write_text(f'#!/bin/sh\necho "$1" > "{home}/link"\n')
    opener.chmod(0o700)
    variables = NO_PYTHON | {"HOME": str(home), "XDG_DATA_HOME": str(home), "PATH": str(home)}
    if app.suffix != ".exe":
        return [app], variables | {"BROWSER": str(opener)}
    # Wine needs the host's programs to start, and Windows programs never see this PATH.
    variables |= {"PATH": f"{home}:/usr/bin:/bin", "WINEDEBUG": "-all"}
    variables |= {"WINEPREFIX": str(home / "prefix"), "WINEDLLOVERRIDES": "mscoree,mshtml="}
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=variables, check=True)
    return [shutil.which("wine"), app], variables


async def first_roll(link, start):
    """The seconds at which each step was done."""
    while not (link.exists() and link.read_text()):  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    opened = time.monotonic() - start
    async with chromium.driver() as playwright, await chromium.launch(playwright) as browser:
        page = await browser.new_page()
        await page.goto(link.read_text().strip())
        await button(page, "Try a sample fight").click()
        await press(button(creature_row(page, "Raider chief"), "Attack Raider chief"))
        await expect(feed(page).first).to_contain_text("Brenna → Raider chief")
        return opened, time.monotonic() - start


def main(archive):
    with TemporaryDirectory() as folder:
        home = Path(folder)
        command, variables = desktop(home, unzipped(archive, home / "Downloads"))
        start, pipes = time.monotonic(), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(
            command, cwd=home, env=variables, stderr=subprocess.STDOUT, **pipes
        ) as app:
            try:
                steps = asyncio.run(
                    asyncio.wait_for(first_roll(home / "link", start), MOST_SECONDS)
                )
            finally:
                kill_with_children(app)
                if len(command) > 1:  # this ends the programs of our own prefix alone
                    subprocess.run(["wineserver", "--kill"], env=variables, check=False)
    row = [archive.name, *(f"{seconds:.1f} s" for seconds in steps)]
    print_table(["App", "The browser is opened", "The roll is resolved"], [row])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
